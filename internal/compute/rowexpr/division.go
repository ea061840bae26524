package rowexpr

import (
	"sync"
	"sync/atomic"
)

// A division is some rows, divided by some partitions into parts. What is asked of one part will be asked of all. So
// it is worked out for all in one pass, in the order of the rows, and the rows are sorted by part only if need be.
type division struct {
	rows    Selection // a set or a list
	by      []*partition
	parts   int
	answers sync.Map // see answer

	sorting  sync.Once
	lists    [][]int32   // the rows of each part, once they are sorted
	isSorted atomic.Bool // or about to be
}

// outside is how many parts a partition has besides its members: those of ToNone and ToUnknown, which come first.
const outside = -ToNone

// answer works out something about a division once for each question, whichever goroutine asks first.
func answer[T any](d *division, question any, work func() T) T {
	once, known := d.answers.Load(question)
	if !known {
		once, _ = d.answers.LoadOrStore(question, sync.OnceValue(work))
	}
	return once.(func() T)()
}

// inDivision returns the division that the rows are a part of, which may have no other part.
func (s Selection) inDivision() *division {
	if s.division == nil {
		return &division{rows: s, parts: 1}
	}
	return s.division
}

// batches yields the rows with the part of each, some at a time.
func (d *division) batches(yield func(rows []int32, parts []uint32) bool) {
	parts, codes := d.rows.batchRoom(), d.rows.batchRoom()
	for rows := range d.rows.batches() {
		clear(parts)
		for _, g := range d.by {
			places, size := g.places.Values, uint32(outside+len(g.members))
			for i, code := range g.places.Gather(codes, rows) {
				parts[i] = parts[i]*size + uint32(outside+places[code])
			}
		}
		if !yield(rows, parts[:len(rows)]) {
			return
		}
	}
}

// Total adds up a quantity, which key names, over some rows. Add must add each of rows to totals[parts[i]]. For a part
// of a division, the first call totals all parts, and later calls with that key share the result: do not change it.
func Total[T any](s Selection, key any, add func(totals []T, rows []int32, parts []uint32)) *T {
	d := s.inDivision()
	return &answer(d, key, func() []T {
		totals := make([]T, d.parts)
		for rows, parts := range d.batches {
			add(totals, rows, parts)
		}
		return totals
	})[s.part]
}

// size counts the rows of one part.
func (d *division) size(part int) int {
	return *Total(Selection{division: d, part: part}, "size", func(sizes []int, _ []int32, parts []uint32) {
		for _, part := range parts {
			sizes[part]++
		}
	})
}

// listed returns the same rows as a set or a list.
func (s Selection) listed() Selection {
	if s.division == nil {
		return s
	}
	s.division.sorting.Do(s.division.sort)
	return Selection{list: s.division.lists[s.part]}
}

func (d *division) sort() {
	d.isSorted.Store(true)
	room := make([]int32, d.rows.Len())
	for part := range d.parts {
		d.lists, room = append(d.lists, room[:0]), room[d.size(part):]
	}
	for rows, parts := range d.batches {
		for i, part := range parts {
			d.lists[part] = append(d.lists[part], rows[i])
		}
	}
}

// narrowed applies a filter to a part. Until the rows are sorted, it filters the whole division, once for each key.
func (s Selection) narrowed(key [2]*uint64, filter func(Selection) Selection) Selection {
	d := s.division
	if d.isSorted.Load() {
		return filter(s.listed())
	}
	s.division = answer(d, key, func() *division { return &division{rows: filter(d.rows), by: d.by, parts: d.parts} })
	return s
}
