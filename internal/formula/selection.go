package formula

import (
	"iter"
	"math/bits"
	"slices"
)

// A Selection is some of a table's rows, in order. It is a Set or, for one of
// many small parts of the table, a list: a set takes room, and time to go
// through, for the rows that it leaves out too.
type Selection struct {
	set  Set // nil for a list
	list []int32
}

// Select returns the rows of a set.
func Select(s Set) Selection { return Selection{set: s} }

// SelectRows returns some rows, which must be in order.
func SelectRows(rows []int32) Selection { return Selection{list: rows} }

// And returns those of the rows that are in a set.
func (s Selection) And(t Set) Selection { return s.AndEither(t, t) }

// AndEither returns those of the rows that are in one of two sets, or in both.
func (s Selection) AndEither(t, u Set) Selection {
	if s.set != nil {
		kept := make(Set, len(s.set))
		for i, word := range s.set {
			kept[i] = word & (t[i] | u[i])
		}
		return Select(kept)
	}
	var kept []int32
	for _, row := range s.list {
		if t.Has(int(row)) || u.Has(int(row)) {
			kept = append(kept, row)
		}
	}
	return Selection{list: kept}
}

// Has reports whether a row is selected.
func (s Selection) Has(row int) bool {
	if s.set != nil {
		return s.set.Has(row)
	}
	_, found := slices.BinarySearch(s.list, int32(row))
	return found
}

// Len counts the rows.
func (s Selection) Len() int { return s.set.Len() + len(s.list) }

// Rows yields the rows in order.
func (s Selection) Rows() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range s.set {
			for ; word != 0; word &= word - 1 {
				if !yield(i*64 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
		for _, row := range s.list {
			if !yield(int(row)) {
				return
			}
		}
	}
}

// First returns the first row, or -1.
func (s Selection) First() int {
	for row := range s.Rows() {
		return row
	}
	return -1
}

// AddTo puts the rows into a set that is still being built.
func (s Selection) AddTo(t Set) {
	for i, word := range s.set {
		t[i] |= word
	}
	for _, row := range s.list {
		t.Add(int(row))
	}
}
