package figures

import (
	"math/big"
	"slices"

	"github.com/imprint/imprint/internal/decimal"
	"github.com/imprint/imprint/internal/formula"
	"github.com/imprint/imprint/internal/metrics"
)

// A run is one value and the number of rows that have it.
type run struct {
	value *big.Rat
	count int64
}

// statistic returns the function that adds a sum, mean, median, min or max.
func (e *engine) statistic(pl *plan, m *measured, numbers formula.Numbers) func([]string, formula.Set) error {
	return func(keys []string, base formula.Set) error {
		var runs []run
		var n, of int64
		for code, count := range e.tally(numbers.Code, len(numbers.Values), base) {
			of += count
			if count > 0 && numbers.Values[code] != nil {
				runs, n = append(runs, run{numbers.Values[code], count}), n+count
			}
		}
		for edge, row := range e.edges() {
			m.pooled[edge] = m.pooled[edge] || len(runs) > 1 && base.Has(row)
		}
		if n < of {
			unknown := slices.Clone(m.unknown)
			for row := range base.Rows() {
				if numbers.Values[numbers.Code(row)] == nil {
					unknown.Add(row)
				}
			}
			m.unknown = unknown
		}
		m.add(metrics.Cell{Key: keys, N: &n, Of: &of}, summarise(pl.Measure, runs, n))
		return nil
	}
}

// summarise computes a statistic of n values. It is nil if there are none.
func summarise(measure string, runs []run, n int64) *big.Rat {
	byValue := func(a, b run) int { return decimal.Compare(a.value, b.value) }
	switch {
	case n == 0:
		return nil
	case measure == "min":
		return slices.MinFunc(runs, byValue).value
	case measure == "max":
		return slices.MaxFunc(runs, byValue).value
	case measure == "median":
		slices.SortFunc(runs, byValue)
		middle := new(big.Rat).Add(nth(runs, (n-1)/2), nth(runs, n/2))
		return middle.Quo(middle, big.NewRat(2, 1))
	}
	sum, term := new(big.Rat), new(big.Rat)
	for _, r := range runs {
		sum.Add(sum, term.Mul(term.SetInt64(r.count), r.value))
	}
	if measure == "mean" {
		sum.Quo(sum, big.NewRat(n, 1))
	}
	return sum
}

// nth returns the value at a position, from 0, among sorted runs.
func nth(runs []run, position int64) *big.Rat {
	for position >= runs[0].count {
		position, runs = position-runs[0].count, runs[1:]
	}
	return runs[0].value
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
