package measure

import (
	"math/big"

	"github.com/imprint/imprint/internal/formula"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/stats"
)

// share is the percentage of rows that meet a condition.
var share = &Measure{
	Name: "share", Type: metrics.Type{Kind: metrics.Percent, Rows: metrics.MatchingRows}, decimals: 1, number: unroundedShare,
	read: readExpression, Expression: formula.Condition, settings: []string{"among", "by", "blanks", "interval", "percent"},
	Prepare: matchingCondition(shareOf),
}

func shareOf(in *Input, n, of int64) Result {
	r := Result{N: &n, Of: &of}
	if of == 0 {
		return r
	}
	r.Value = percentage(n, of)
	if in.Figure.Definition.Interval {
		r.Low, r.High = stats.Wilson(n, of)
	}
	return r
}

func percentage(n, of int64) *big.Rat { return big.NewRat(100*n, of) }

// unroundedShare lets two shares that look equal still sort rightly, and tells a small one from none.
func unroundedShare(cell metrics.Cell) *big.Rat {
	if cell.Value == nil {
		return nil
	}
	return percentage(*cell.N, *cell.Of)
}
