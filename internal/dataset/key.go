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

// repeats returns hashes that occur twice, as those of equal keys do. They
// include the first few in the file, and their number is bounded.
func (s *keySet) repeats() map[uint64]bool {
	const perBucket = 4
	repeats := map[uint64]bool{}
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
			if slots[i] == marked && len(repeats) < enough {
				repeats[hash] = true
			}
			slots[i] = marked
		}
	}
	return repeats
}

// CheckKey reports the first row whose cell in a kept column is empty, or else
// the first that repeats an earlier one.
func (t *Table) CheckKey(name string) error {
	column := t.Column(name)
	if row := column.Codes.First(0); row >= 0 {
		return diag.At(t.Pos(row), "the key %s is empty; fill it in", diag.Quote(column.Name))
	}
	return t.checkUnique(column)
}

// checkUnique reports the first filled cell that repeats an earlier one.
func (t *Table) checkUnique(column *Column) error {
	rows := map[string]int{}
	for row := range t.Rows {
		key := fold.Key(column.Cell(row))
		if key == "" {
			continue
		}
		if first, seen := rows[key]; seen {
			return diag.At(t.Pos(row), "the key %s repeats %s from line %d; remove one of the rows, or choose another key",
				diag.Quote(column.Name), diag.Quote(column.Cell(row)), t.Pos(first).Line)
		}
		rows[key] = row
	}
	return nil
}
