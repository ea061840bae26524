package measure

import (
	"math/big"

	"github.com/imprint/imprint/internal/formula"
	"github.com/imprint/imprint/internal/metrics"
)

// share is the percentage of rows that meet a condition.
var share = &Measure{
	Name: "share", Type: metrics.Type{Kind: metrics.Percent, Rows: metrics.MatchingRows}, decimals: 1, number: unroundedShare,
	read: readExpression, Expression: formula.Condition, settings: []string{"among", "by", "blanks", "interval"},
	Prepare: matchingCondition(shareOf),
}

func shareOf(in *Input, n, of int64) Result {
	r := Result{N: &n, Of: &of}
	if of == 0 {
		return r
	}
	r.Value = percentage(n, of)
	if in.Figure.Definition.Interval {
		r.Low, r.High = wilson(n, of)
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

// wilson returns the 95% Wilson bounds of n out of of, in percent:
// (2n + z² ∓ z·√(z² + 4n(of−n)/of)) / (2(of + z²)). The root is cut off after
// 40 decimals, in integers, so that every machine gets the same digits.
func wilson(n, of int64) (low, high *big.Rat) {
	z := big.NewRat(1959964, 1000000)
	z2 := new(big.Rat).Mul(z, z)
	square := big.NewRat(4*n, of)
	square.Mul(square, big.NewRat(of-n, 1)).Add(square, z2)
	scale := new(big.Int).Exp(big.NewInt(10), big.NewInt(40), nil)
	root := new(big.Int).Mul(scale, scale)
	root.Mul(root, square.Num()).Quo(root, square.Denom()).Sqrt(root)
	spread := new(big.Rat).SetFrac(root, scale)
	spread.Mul(spread, z)
	centre := new(big.Rat).Add(big.NewRat(2*n, 1), z2)
	percent := new(big.Rat).Quo(big.NewRat(50, 1), new(big.Rat).Add(big.NewRat(of, 1), z2))
	low, high = new(big.Rat).Sub(centre, spread), new(big.Rat).Add(centre, spread)
	return low.Mul(low, percent), high.Mul(high, percent)
}
