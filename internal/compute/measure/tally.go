package measure

import (
	"slices"
	"sync"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/compute/rowexpr"
)

// A Tally counts how often each of a vector's values occurs in some rows. Several counts may be under way at once.
type Tally struct {
	codes   rowexpr.Vector[struct{}]
	weights Weights
}

// NewTally returns the tally of a vector.
func NewTally[T any](v rowexpr.Vector[T], w Weights) Tally {
	return Tally{rowexpr.Vector[struct{}]{Values: make([]struct{}, len(v.Values)), Codes: v.Codes}, w}
}

// Count counts some rows, whose weights must not be 0. The terms last until done is called.
//
// A count costs only as much as its rows, however many values there are: with
// fewer rows than values, each row is a term, so a value may have several.
func (t Tally) Count(rows rowexpr.Selection) (terms []decimal.Term, done func()) {
	spare, values := spareTerms.Get().(*[]decimal.Term), len(t.codes.Values)
	byRow := rows.Len() < values
	terms = (*spare)[:0]
	if !byRow {
		terms = append(terms, make([]decimal.Term, values)...)
	}
	for batch, codes := range t.codes.Batches(rows) {
		for i, code := range codes {
			if times := t.weights.At(int(batch[i])); byRow {
				terms = append(terms, decimal.Term{Place: code, Times: times})
			} else {
				terms[code] = decimal.Term{Place: code, Times: terms[code].Times + times}
			}
		}
	}
	*spare = slices.DeleteFunc(terms, func(term decimal.Term) bool { return term.Times == 0 })
	return *spare, func() { spareTerms.Put(spare) }
}

var spareTerms = sync.Pool{New: func() any { return new([]decimal.Term) }}
