package dataset

import (
	"cmp"
	"iter"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
)

// This file joins a side table's columns to the rows of the dataset.

// What a row is matched with, if not a row of the side table.
const (
	emptyKey   = -1
	lackingKey = -2
)

// A Match pairs each of a table's rows with at most one of a side table's.
type Match struct {
	table, side *Table
	keys        *Codes  // the number of each row's key
	rows        []int32 // the side table's row for each key, by its number
}

// Match pairs the rows whose cells in the columns own equal, as text, those of a side table in the columns theirs. It
// refuses a key that the side table repeats.
func (t *Table) Match(own []string, side *Table, theirs []string) (*Match, error) {
	columns := t.kept(own)
	partners, err := side.rowsByKey(side.kept(theirs), columns)
	if err != nil {
		return nil, err
	}
	keys, count := &columns[0].Codes, len(columns[0].Values)
	for _, column := range columns[1:] {
		var pairs [][2]uint32
		keys, pairs = Pair(keys, &column.Codes)
		count = len(pairs)
	}
	m := &Match{t, side, keys, slices.Repeat([]int32{emptyKey}, count)}
	for row, next := 0, uint32(0); row < t.Rows && int(next) < count; row++ {
		code := keys.At(row)
		if code < next { // its first row has been passed, or it is a column's empty cell
			continue
		}
		key := rowKey(columns, columns, row)
		if partner, found := partners[key]; found {
			m.rows[code] = partner
		} else if key != "" {
			m.rows[code] = lackingKey
		}
		next = code + 1
	}
	return m, nil
}

// Partner returns the side table's row that a row is paired with, or a negative number.
func (m *Match) Partner(row int) int { return int(m.rows[m.keys.At(row)]) }

// Partners yields the side table's row for each of some rows that has one.
func (m *Match) Partners(rows iter.Seq[int]) iter.Seq[int] {
	return func(yield func(int) bool) {
		for row := range rows {
			if partner := m.Partner(row); partner >= 0 && !yield(partner) {
				return
			}
		}
	}
}

// IsLacking reports whether a row's key is filled and not in the side table.
func (m *Match) IsLacking(row int) bool { return m.Partner(row) == lackingKey }

// Lacking counts the given rows whose key is filled and not in the side table. Firsts has the first row of each key.
func (m *Match) Lacking(rows iter.Seq[int]) (count int, firsts []int) {
	if !slices.Contains(m.rows, lackingKey) {
		return 0, nil
	}
	seen := make([]bool, len(m.rows))
	for row := range rows {
		code := m.keys.At(row)
		if m.rows[code] != lackingKey {
			continue
		}
		count++
		if !seen[code] {
			seen[code], firsts = true, append(firsts, row)
		}
	}
	return count, firsts
}

// AddColumn adds one of the side table's columns to the table, under a name. Like any column, the new one has only the
// values that some row holds, in the order of the rows.
func (m *Match) AddColumn(column *Column, name string) {
	joined := &Column{Name: name, Values: []string{""}, Codes: NewCodes(m.table.Rows), Reading: column.Reading}
	joined.plainSplit, joined.sideTable, joined.sideColumn = column.plainSplit, m.side, column
	recoded, byKey := make([]uint32, len(column.Values)), make([]uint32, len(m.rows))
	for key, partner := range m.rows { // keys are numbered in the order of the rows
		if partner < 0 {
			continue
		}
		code := column.Codes.At(int(partner))
		if code != 0 && recoded[code] == 0 {
			recoded[code], joined.Values = uint32(len(joined.Values)), append(joined.Values, column.Values[code])
		}
		byKey[key] = recoded[code]
	}
	for row := range m.table.Rows {
		joined.Codes.Append(byKey[m.keys.At(row)])
	}
	m.table.columns[fold.Key(name)] = joined
}

// owner returns the table in whose file a column is written.
func (t *Table) owner(column *Column) *Table { return cmp.Or(column.sideTable, t) }

// posOf is the place where one of a column's values is first written.
func (t *Table) posOf(column *Column, code int) diag.Pos {
	if side := column.sideColumn; side != nil {
		return column.sideTable.posOf(side, slices.Index(side.Values, column.Values[code]))
	}
	return t.Pos(column.Codes.First(uint32(code)))
}
