package measure

import (
	"math/big"

	"github.com/imprint/imprint/internal/decimal"
	"github.com/imprint/imprint/internal/formula"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/stats"
)

// share is the percentage of rows that meet a condition.
var share = &Measure{
	Name: "share", Type: metrics.Type{Kind: metrics.Percent, Rows: metrics.MatchingRows}, decimals: 1, number: unroundedShare,
	read: readExpression, Expression: formula.Condition, settings: []string{"among", "by", "blanks", "interval", "percent"},
	Prepare: matchingCondition(shareOf), Weighs: true,
}

// noOrYes holds the values whose mean is a share.
var noOrYes = decimal.NewList([]*big.Rat{new(big.Rat), big.NewRat(100, 1)})

func shareOf(in *Input, matching formula.Selection, d denominator) Result {
	n := in.Weights.Count(matching)
	r := Result{N: &n, Of: new(d.of)}
	if d.of == 0 {
		return r
	}
	r.Value = in.weigh(matching.Rows(), n)
	r.Value.Quo(r.Value, d.weight).Mul(r.Value, big.NewRat(100, 1))
	mean := &stats.Mean{Design: in.Design, Rows: d.rows, Value: r.Value, Weight: d.weight, Of: stats.Variable{List: noOrYes, Place: func(row int) uint32 {
		if matching.Has(row) {
			return 1
		}
		return 0
	}}}
	if in.Figure.Definition.Interval && in.Figure.Weighted {
		r.Low, r.High = mean.ShareBounds()
	} else if in.Figure.Definition.Interval {
		r.Low, r.High = stats.Wilson(r.Value, d.weight)
	}
	if in.Compared {
		r.Mean = mean
	}
	return r
}

// unroundedShare lets two shares that look equal still sort rightly. A weighted one is not n over of.
func unroundedShare(cell metrics.Cell) *big.Rat {
	if cell.Value == nil || cell.Weighted {
		return roundedNumber(cell)
	}
	return big.NewRat(100**cell.N, *cell.Of)
}
