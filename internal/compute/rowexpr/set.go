package rowexpr

import (
	"iter"
	"math"
	"math/bits"
	"slices"
	"unsafe"
)

// A Set holds rows, one bit each. Its operations return new sets, so sets may
// be shared.
type Set []uint64

// NoRows returns an empty set with room for n rows.
func NoRows(n int) Set { return make(Set, (n+63)/64) }

// allRows returns the set of n rows.
func allRows(n int) Set {
	s := slices.Repeat(Set{math.MaxUint64}, (n+63)/64)
	if n%64 != 0 {
		s[len(s)-1] = 1<<(n%64) - 1
	}
	return s
}

// ID identifies a set by where its rows are stored, for use as a key.
func (s Set) ID() *uint64 { return unsafe.SliceData(s) }

// Add puts a row into a set that is still being built.
func (s Set) Add(row int) { s[row/64] |= 1 << (row % 64) }

// Has reports whether a row is in the set.
func (s Set) Has(row int) bool { return s[row/64]&(1<<(row%64)) != 0 }

// And returns the rows in both sets.
func (s Set) And(t Set) Set {
	result := make(Set, len(s))
	for i, word := range s {
		result[i] = word & t[i]
	}
	return result
}

// Or returns the rows in either set.
func (s Set) Or(t Set) Set {
	result := make(Set, len(s))
	for i, word := range s {
		result[i] = word | t[i]
	}
	return result
}

// Without returns the rows that are not in t.
func (s Set) Without(t Set) Set {
	result := make(Set, len(s))
	for i, word := range s {
		result[i] = word &^ t[i]
	}
	return result
}

// Slice returns the set as it is for a table of n of the rows, from the first.
func (s Set) Slice(first, n int) Set {
	part := NoRows(n)
	for row := range n {
		if s.Has(first + row) {
			part.Add(row)
		}
	}
	return part
}

// Len counts the rows.
func (s Set) Len() int {
	n := 0
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}

// First returns the first row, or -1.
func (s Set) First() int { return Select(s).First() }

// Rows yields the rows in order.
func (s Set) Rows() iter.Seq[int] { return Select(s).Rows() }

// Truth is a condition's value in every row. The two sets have no row in
// common, and a row in neither is false.
type Truth struct{ True, Unknown Set }

// Not returns the opposite among all rows; unknown stays unknown.
func (t Truth) Not(all Set) Truth { return Truth{all.Without(t.True).Without(t.Unknown), t.Unknown} }

func (t Truth) or(u Truth) Truth {
	either := t.True.Or(u.True)
	return Truth{either, t.Unknown.Or(u.Unknown).Without(either)}
}

func (t Truth) and(u Truth) Truth {
	result := Truth{t.True.And(u.True), make(Set, len(t.True))}
	for i := range result.Unknown {
		result.Unknown[i] = (t.True[i] | t.Unknown[i]) & (u.True[i] | u.Unknown[i]) &^ result.True[i]
	}
	return result
}
