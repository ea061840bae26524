package measure

import (
	"math/big"

	"github.com/imprint/imprint/internal/decimal"
	"github.com/imprint/imprint/internal/formula"
	"github.com/imprint/imprint/internal/metrics"
)

// This file holds what sum, mean, median, min and max have in common: each cell
// sums up the values of an expression, and skips the rows that have none.

var (
	statisticType     = metrics.Type{Kind: metrics.Quantity, Rows: metrics.ValuedRows}
	statisticSettings = []string{"among", "by", "unit"}
)

// A run is one value and the number of rows that have it.
type run struct {
	value *big.Rat
	count int64
}

func byValue(a, b run) int { return decimal.Compare(a.value, b.value) }

// statistic prepares a measure from its arithmetic, which is given n values, at
// least one, and may reorder them.
func statistic(summarise func(runs []run, n int64) *big.Rat) func(*Input) (PerBase, error) {
	return func(in *Input) (PerBase, error) {
		numbers, err := in.Evaluator.Numbers(in.Expression)
		if err != nil {
			return nil, err
		}
		tally := Tally(numbers, in.Weights)
		var runs []run
		return func(base formula.Selection) ([]Result, error) {
			var n, of int64
			runs = runs[:0]
			for _, f := range tally(base) {
				of += f.Count
				if value := numbers.Values[f.Code]; value != nil {
					runs, n = append(runs, run{value, f.Count}), n+f.Count
				}
			}
			if n < of {
				for row := range base.Rows() {
					if numbers.At(row) == nil {
						in.Unknown.Add(row)
					}
				}
			}
			r := Result{N: &n, Of: &of, Mixed: len(runs) > 1}
			if n > 0 {
				r.Value = summarise(runs, n)
			}
			return []Result{r}, nil
		}, nil
	}
}
