package measure

import (
	"sync"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/compute/rowexpr"
)

// A Tally counts how often each of a vector's values occurs in some rows. A count costs only as
// much as its rows, however many values there are. Several may be under way at once.
type Tally struct {
	codes   rowexpr.Vector[struct{}]
	weights Weights
	spare   sync.Pool // of *tallySheet
}

type tallySheet struct {
	counts []int64 // all 0 between counts
	found  []decimal.Term
}

// NewTally returns the tally of a vector.
func NewTally[T any](v rowexpr.Vector[T], w Weights) *Tally {
	t := &Tally{codes: rowexpr.Vector[struct{}]{Codes: v.Codes}, weights: w}
	t.spare.New = func() any { return &tallySheet{counts: make([]int64, len(v.Values))} }
	return t
}

// Count counts some rows, whose weights must not be 0. The terms last until done is called.
func (t *Tally) Count(rows rowexpr.Selection) (terms []decimal.Term, done func()) {
	sheet := t.spare.Get().(*tallySheet)
	counts, found, w := sheet.counts, sheet.found[:0], t.weights
	for batch, codes := range t.codes.Batches(rows) {
		for i, code := range codes {
			if counts[code] == 0 {
				found = append(found, decimal.Term{Place: code})
			}
			counts[code] += w.At(int(batch[i]))
		}
	}
	for i, f := range found {
		found[i].Times, counts[f.Place] = counts[f.Place], 0
	}
	sheet.found = found
	return found, func() { t.spare.Put(sheet) }
}
