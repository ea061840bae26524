package dataset

import (
	"iter"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
)

// This file lends a side table's columns to the rows of the dataset.

// What a row is matched with, if not a row of the side table.
const (
	emptyKey   = -1
	lackingKey = -2
)

// A Match pairs each of a table's rows with at most one of a side table's.
type Match struct {
	table, side *Table
	keys        *Codes  // numbers the table's different keys
	rows        []int32 // the side table's, for each of those
}

// A loan is where a lent column's values are written.
type loan struct {
	table  *Table
	column *Column
}

// Match compares some of the table's kept columns, as text, with as many of a side
// table's. It refuses a key that the side table repeats.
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

// Partner returns the side table's row for one of the table's. It is negative if there is none.
func (m *Match) Partner(row int) int { return int(m.rows[m.keys.At(row)]) }

// Lacking counts those of some rows whose key is filled and not in the side
// table, and returns the first with each such key.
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

// Lend adds one of the side table's columns to the table, under a name. Like any
// other, it has only the values that some row holds, in the order of the rows.
func (m *Match) Lend(column *Column, name string) {
	lent := &Column{Name: name, Values: []string{""}, Codes: NewCodes(m.table.Rows), Reading: column.Reading, plainSplit: column.plainSplit, lent: &loan{m.side, column}}
	recoded, byKey := make([]uint32, len(column.Values)), make([]uint32, len(m.rows))
	for key, partner := range m.rows { // keys are numbered in the order of the rows
		if partner < 0 {
			continue
		}
		code := column.Codes.At(int(partner))
		if code != 0 && recoded[code] == 0 {
			recoded[code], lent.Values = uint32(len(lent.Values)), append(lent.Values, column.Values[code])
		}
		byKey[key] = recoded[code]
	}
	for row := range m.table.Rows {
		lent.Codes.Append(byKey[m.keys.At(row)])
	}
	m.table.columns[fold.Key(name)] = lent
}

// owner returns the table in whose file a column is written.
func (t *Table) owner(column *Column) *Table {
	if column.lent != nil {
		return column.lent.table
	}
	return t
}

// posOf is the place where one of a column's values is first written.
func (t *Table) posOf(column *Column, code int) diag.Pos {
	if loan := column.lent; loan != nil {
		return loan.table.posOf(loan.column, slices.Index(loan.column.Values, column.Values[code]))
	}
	return t.Pos(column.Codes.First(uint32(code)))
}
