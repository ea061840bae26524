package measure

import (
	"math/big"
	"slices"
	"sync"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/compute/stats"
)

// Weights say how often each row counts. With nil Codes, every row counts once.
// These come from the setting weight; a survey's weights are in Input.Design.
type Weights struct{ rowexpr.Vector[int64] }

// Unweighted returns the weights of rows that each count once.
func Unweighted() Weights { return Weights{rowexpr.Vector[int64]{Values: []int64{1}}} }

// Count is how many rows a selection stands for.
func (w Weights) Count(rows rowexpr.Selection) (n int64) {
	if w.Codes == nil {
		return int64(rows.Len())
	}
	for row := range rows.Rows() {
		n += w.At(row)
	}
	return n
}

// weigh returns the total weight of rows that stand for n.
func (in *Input) weigh(rows stats.Rows, n int64) *big.Rat {
	if in.Figure.Weighted {
		return in.Design.Total(rows)
	}
	return big.NewRat(n, 1)
}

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
