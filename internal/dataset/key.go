package dataset

import (
	"math/bits"

	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/fold"
)

// A keySet finds repeated keys from their hashes, at eight bytes a row. The
// hashes are spread over buckets that each fit in cache when checked.
type keySet [256][]uint64

func (s *keySet) reserve(rows int) {
	for i := range s {
		s[i] = make([]uint64, 0, rows/len(s)*21/20+8)
	}
}

func (s *keySet) add(hashes []uint64) {
	for _, hash := range hashes {
		s[hash>>56] = append(s[hash>>56], hash)
	}
}

// repeated reports whether two hashes are equal, which equal keys always are.
func (s *keySet) repeated() bool {
	var slots []uint64
	for _, bucket := range s {
		size := 2 << bits.Len(uint(len(bucket)))
		slots = append(slots[:0], make([]uint64, size)...)
		for _, hash := range bucket {
			hash |= 1 << 63 // zero marks a free slot
			i := int(hash) & (size - 1)
			for ; slots[i] != 0; i = (i + 1) & (size - 1) {
				if slots[i] == hash {
					return true
				}
			}
			slots[i] = hash
		}
	}
	return false
}

// CheckKey reports the first row whose cell in a kept column is empty or
// repeats an earlier one.
func (t *Table) CheckKey(name string) error {
	column := t.Column(name)
	rows := map[string]int{}
	for row := range t.Rows {
		key := fold.Key(column.Cell(row))
		if key == "" {
			return diag.At(t.Pos(row), "the key %s is empty; fill it in", diag.Quote(column.Name))
		}
		if first, seen := rows[key]; seen {
			return diag.At(t.Pos(row), "the key %s repeats %s from line %d; remove one of the rows, or choose another key",
				diag.Quote(column.Name), diag.Quote(column.Cell(row)), t.Pos(first).Line)
		}
		rows[key] = row
	}
	return nil
}
