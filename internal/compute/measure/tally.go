package measure

import (
	"math/big"
	"slices"

	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/compute/stats"
)

// Weights say how often each row counts. With nil Codes, every row counts once.
// These come from the setting weight; a survey's weights are in Input.Design.
type Weights struct{ rowexpr.Vector[int64] }

// Unweighted returns the weights of rows that each count once.
func Unweighted() Weights { return Weights{rowexpr.Vector[int64]{Values: []int64{1}}} }

// Count is how many rows a selection stands for.
func (w Weights) Count(rows rowexpr.Selection) int64 {
	if w.Codes == nil {
		return int64(rows.Len())
	}
	return *rowexpr.Total(rows, w.Codes, func(totals []int64, rows []int32, parts []uint32) {
		for i, row := range rows {
			totals[parts[i]] += w.At(int(row))
		}
	})
}

// weigh returns the total weight of rows that stand for n.
func (in *Input) weigh(rows stats.Rows, n int64) *big.Rat {
	if in.Figure.Weighted {
		return in.Design.Total(rows)
	}
	return big.NewRat(n, 1)
}

// An Occurrence is one of a vector's values, taken so many times.
type Occurrence struct {
	Code  uint32
	Times int64
}

// Tally counts how often each of a vector's values occurs in some rows, whose weights must not be 0.
//
// It costs only as much as its rows, however many values there are: with
// fewer rows than values, each row is an entry, so a value may have several.
func Tally[T any](v rowexpr.Vector[T], w Weights, rows rowexpr.Selection) []Occurrence {
	size := rows.Len()
	terms, next := make([]Occurrence, min(size, len(v.Values))), 0
	for batch, codes := range v.Batches(rows) {
		for i, code := range codes {
			if times := w.At(int(batch[i])); size < len(v.Values) {
				terms[next], next = Occurrence{code, times}, next+1
			} else {
				terms[code] = Occurrence{code, terms[code].Times + times}
			}
		}
	}
	return slices.DeleteFunc(terms, func(term Occurrence) bool { return term.Times == 0 })
}
