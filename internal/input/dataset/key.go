package dataset

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
)

// A keySet finds repeated keys from their hashes, at eight bytes a row. The
// hashes are spread over buckets that each fit in cache when checked.
type keySet [256][]uint64

func (s *keySet) reserve(rows int) {
	for i := range s {
		s[i] = make([]uint64, 0, rows/len(s)+8)
	}
}

func (s *keySet) add(hashes []uint64) {
	for _, hash := range hashes {
		s[hash>>56] = append(s[hash>>56], hash)
	}
}

// repeats returns some of the hashes that occur twice, as those of equal keys do: a bounded number, which includes the
// first few in the file. It also counts all repetitions.
func (s *keySet) repeats() (repeats map[uint64]bool, count int) {
	const perBucket = 4
	repeats = map[uint64]bool{}
	var slots []uint64
	for _, bucket := range s {
		size, enough := 2<<bits.Len(uint(len(bucket))), len(repeats)+perBucket
		slots = append(slots[:0], make([]uint64, size)...)
		for _, hash := range bucket {
			marked := hash | 1<<63 // zero marks a free slot
			i := int(hash) & (size - 1)
			for slots[i] != 0 && slots[i] != marked {
				i = (i + 1) & (size - 1)
			}
			if slots[i] == marked {
				count++
				if len(repeats) < enough {
					repeats[hash] = true
				}
			}
			slots[i] = marked
		}
	}
	return repeats, count
}

// CheckKey reports the first row whose cell in one of some kept columns is empty, or else
// the first that repeats an earlier one.
func (t *Table) CheckKey(names ...string) error {
	for _, column := range t.kept(names) {
		if row := column.Codes.First(0); row >= 0 {
			return diag.At(t.Pos(row), "the key %s is empty; fill it in", diag.Quote(column.Name))
		}
	}
	_, err := t.rowsByKey(t.kept(names), t.kept(names))
	return err
}

// kept returns the named columns, without any that were not kept.
func (t *Table) kept(names []string) (columns []*Column) {
	for _, name := range names {
		if column := t.Column(name); column != nil {
			columns = append(columns, column)
		}
	}
	return columns
}

// KeyAt writes a row's cells in some columns, with a space between them.
func (t *Table) KeyAt(names []string, row int) string {
	return strings.Join(cellsAt(t.kept(names), row), " ")
}

func namesOf(columns []*Column) (names []string) {
	for _, column := range columns {
		names = append(names, column.Name)
	}
	return names
}

func cellsAt(columns []*Column, row int) []string {
	cells := make([]string, len(columns))
	for i, column := range columns {
		cells[i] = column.Cell(row)
	}
	return cells
}

// rowKey is equal for rows with the same cells in some columns, and "" if a cell is empty. The cell of columns[i] is
// compared by the match_case of like[i].
func rowKey(columns, like []*Column, row int) string {
	cells := cellsAt(columns, row)
	if slices.Contains(cells, "") {
		return ""
	}
	for i, cell := range cells {
		cells[i] = like[i].Key(cell)
	}
	return strings.Join(cells, "\x00")
}

// rowsByKey finds the rows by their rowKey, and reports the first that repeats an earlier one.
func (t *Table) rowsByKey(columns, like []*Column) (map[string]int32, error) {
	rows := map[string]int32{}
	for row := range t.Rows {
		key := rowKey(columns, like, row)
		if key == "" {
			continue
		}
		if first, seen := rows[key]; seen {
			remedy := "remove one of the rows, or choose another key"
			if !slices.Equal(cellsAt(columns, row), cellsAt(columns, int(first))) {
				remedy += ", or give the dataset's column match_case = true under [columns] if capitals tell keys apart"
			}
			earlier := fmt.Sprint("line ", t.Pos(int(first)).Line)
			if t.Pos(int(first)).File != t.Pos(row).File {
				earlier, remedy = t.Pos(int(first)).String(), remedy+", or add the file_column to the key"
			}
			return nil, diag.At(t.Pos(row), "the key %s repeats %s from %s; %s",
				diag.QuoteSome(namesOf(columns)), diag.QuoteSome(cellsAt(columns, row)), earlier, remedy)
		}
		rows[key] = int32(row)
	}
	return rows, nil
}
