package measure

import (
	"github.com/imprint/imprint/internal/decimal"
	"github.com/imprint/imprint/internal/formula"
)

// Weights say how often each row counts. With nil Codes, every row counts once.
type Weights struct{ formula.Vector[int64] }

// Unweighted returns the weights of rows that each count once.
func Unweighted() Weights { return Weights{formula.Vector[int64]{Values: []int64{1}}} }

// Count is how many rows a selection stands for.
func (w Weights) Count(rows formula.Selection) (n int64) {
	if w.Codes == nil {
		return int64(rows.Len())
	}
	for row := range rows.Rows() {
		n += w.At(row)
	}
	return n
}

// Tally returns a function that counts how often each of a vector's values occurs
// in some rows, whose weights must not be 0. A call costs only as much as its rows,
// however many values there are, and its result lasts until the next call.
func Tally[T any](v formula.Vector[T], w Weights) func(formula.Selection) []decimal.Term {
	counts := make([]int64, len(v.Values)) // all 0 between calls
	var found []decimal.Term
	return func(rows formula.Selection) []decimal.Term {
		found = found[:0]
		for row := range rows.Rows() {
			code := v.Code(row)
			if counts[code] == 0 {
				found = append(found, decimal.Term{Place: code})
			}
			counts[code] += w.At(row)
		}
		for i, f := range found {
			found[i].Times, counts[f.Place] = counts[f.Place], 0
		}
		return found
	}
}
