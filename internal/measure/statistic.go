package measure

import (
	"math/big"
	"slices"

	"github.com/imprint/imprint/internal/decimal"
	"github.com/imprint/imprint/internal/formula"
	"github.com/imprint/imprint/internal/metrics"
)

// This file holds what sum, mean, median, min and max have in common: each cell
// is made from the values of an expression, and skips the rows that have none.

// A sample is the values of one base: at least one.
type sample struct {
	values []*big.Rat     // of all rows
	list   *decimal.List  // the same
	terms  []decimal.Term // those of the base, in no order, and how often each occurs
	n      int64
}

func (s sample) compare(a, b decimal.Term) int { return s.list.Compare(a.Place, b.Place) }

// statistic completes a measure, given its arithmetic, which may reorder the sample's terms.
func statistic(m Measure, summarise func(sample) *big.Rat) *Measure {
	m.Type = metrics.Type{Kind: metrics.Quantity, Rows: metrics.ValuedRows}
	m.read, m.Expression, m.settings = readExpression, formula.Number, []string{"among", "by", "unit"}
	m.Prepare = func(in *Input) (PerBase, error) {
		numbers, err := in.Evaluator.Numbers(in.Expression)
		if err != nil {
			return nil, err
		}
		tally, list := Tally(numbers, in.Weights), decimal.NewList(numbers.Values)
		return func(base formula.Selection) ([]Result, error) {
			s := sample{values: numbers.Values, list: list}
			s.terms = slices.DeleteFunc(tally(base), func(t decimal.Term) bool { return numbers.Values[t.Place] == nil })
			for _, t := range s.terms {
				s.n += t.Times
			}
			r := Result{N: new(s.n), Of: new(in.Weights.Count(base))}
			if s.n > 0 {
				r.Value = summarise(s)
			}
			if s.n < *r.Of {
				for row := range base.Rows() {
					if numbers.At(row) == nil {
						in.Unknown.Add(row)
					}
				}
			}
			return []Result{r}, nil
		}, nil
	}
	return &m
}
