package rowexpr

import (
	"iter"
	"math/bits"
	"slices"
	"sync/atomic"
)

// A Selection is some of a table's rows, in order. It is a Set or, for one of many small parts of the table, a list or
// a part of a division: a set takes room, and time to go through, for the rows that it leaves out too.
type Selection struct {
	set      Set
	list     []int32
	division *division
	part     int
}

// Select returns the rows of a set.
func Select(s Set) Selection { return Selection{set: s} }

// SelectRows returns some rows, which must be in order.
func SelectRows(rows []int32) Selection { return Selection{list: rows} }

// And returns those of the rows that are in a set.
func (s Selection) And(t Set) Selection { return s.AndEither(t, t) }

// AndEither returns those of the rows that are in one of two sets, or in both.
func (s Selection) AndEither(t, u Set) Selection {
	if s.division != nil {
		return s.narrowed([2]*uint64{t.ID(), u.ID()}, func(all Selection) Selection { return all.AndEither(t, u) })
	} else if s.set != nil {
		kept := make(Set, len(s.set))
		for i, word := range s.set {
			kept[i] = word & (t[i] | u[i])
		}
		return Select(kept)
	}
	kept := make([]int32, 0, len(s.list))
	for _, row := range s.list {
		if t.Has(int(row)) || u.Has(int(row)) {
			kept = append(kept, row)
		}
	}
	return Selection{list: kept}
}

// Without returns those of the rows that are not in a set.
func (s Selection) Without(t Set) Selection {
	if s.division != nil {
		return s.narrowed([2]*uint64{t.ID()}, func(all Selection) Selection { return all.Without(t) })
	} else if s.set != nil {
		return Select(s.set.Without(t))
	}
	var kept []int32
	for _, row := range s.list {
		if !t.Has(int(row)) {
			kept = append(kept, row)
		}
	}
	return Selection{list: kept}
}

// Membership returns the test of whether a row is selected.
func (s Selection) Membership() func(row int) bool {
	if s.set != nil {
		return s.set.Has
	}
	list := s.listed().list
	return func(row int) bool {
		_, found := slices.BinarySearch(list, int32(row))
		return found
	}
}

// Len counts the rows.
func (s Selection) Len() int {
	if s.division != nil {
		return s.division.size(s.part)
	}
	return s.set.Len() + len(s.list)
}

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
		for _, row := range s.listed().list {
			if !yield(int(row)) {
				return
			}
		}
	}
}

// List returns the rows in order. The caller must not change the list.
func (s Selection) List() []int32 {
	if s.set == nil {
		return s.listed().list
	}
	list := make([]int32, 0, s.Len())
	for batch := range s.batches() {
		list = append(list, batch...)
	}
	return list
}

// batchSize keeps a batch's rows and codes in the nearest cache.
const batchSize = 512

// batches yields the rows in order, some at a time. A batch lasts until the next.
func (s Selection) batches() iter.Seq[[]int32] {
	if s.set == nil {
		return slices.Chunk(s.listed().list, batchSize)
	}
	return func(yield func([]int32) bool) {
		batch := make([]int32, 0, batchSize)
		for i, word := range s.set {
			for ; word != 0; word &= word - 1 {
				batch = append(batch, int32(i*64+bits.TrailingZeros64(word)))
			}
			if len(batch) > batchSize-64 || i == len(s.set)-1 {
				if !yield(batch) {
					return
				}
				batch = batch[:0]
			}
		}
	}
}

// batchRoom returns room for a number for each row of any batch.
func (s Selection) batchRoom() []uint32 {
	return make([]uint32, min(batchSize, 64*len(s.set)+len(s.listed().list)))
}

// Batches yields some rows with their codes, a batch at a time.
func (v Vector[T]) Batches(rows Selection) iter.Seq2[[]int32, []uint32] {
	return func(yield func([]int32, []uint32) bool) {
		codes := rows.batchRoom()
		for batch := range rows.batches() {
			if !yield(batch, v.Gather(codes, batch)) {
				return
			}
		}
	}
}

// Gather returns the codes of some rows, in room if they fit. The rows of a member lie
// all over a table, and fetching many codes in one loop lets their waits for memory overlap.
func (v Vector[T]) Gather(room []uint32, rows []int32) []uint32 {
	codes := slices.Grow(room[:0], len(rows))[:len(rows)]
	switch {
	case v.Codes == nil:
		clear(codes)
	case v.Codes.Wide != nil:
		gather(codes, v.Codes.Wide, rows)
	default:
		gather(codes, v.Codes.Narrow, rows)
	}
	return codes
}

func gather[T uint8 | uint32](into []uint32, codes []T, rows []int32) {
	for i, row := range rows {
		into[i] = uint32(codes[row])
	}
}

// First returns the first row, or -1.
func (s Selection) First() int {
	for row := range s.Rows() {
		return row
	}
	return -1
}

// AddTo puts the rows into a set that is still being built, safely beside other goroutines that do.
func (s Selection) AddTo(t Set) {
	for i, word := range s.set {
		if word != 0 {
			atomic.OrUint64(&t[i], word)
		}
	}
	for _, row := range s.listed().list {
		atomic.OrUint64(&t[row/64], 1<<(row%64))
	}
}
