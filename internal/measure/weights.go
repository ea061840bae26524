package measure

import (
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
