package measure

import (
	"math/big"

	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/compute/stats"
)

// Weights say how often each row counts. With nil Codes, every row counts once.
// A survey's weights are no such thing: they are in Input.Design.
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

// rowsWith returns those of some rows that pass a test.
func rowsWith(rows rowexpr.Selection, test func(row int) bool) stats.Rows {
	return func(yield func(int) bool) {
		for row := range rows.Rows() {
			if test(row) && !yield(row) {
				return
			}
		}
	}
}
