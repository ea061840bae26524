package measure

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/imprint/imprint/internal/decimal"
	"github.com/imprint/imprint/internal/formula"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/stats"
)

// This file holds what sum, mean, median and the like have in common: each cell
// is made from the values of an expression, and skips the rows that have none.

// A sample is the values of one base: at least one.
type sample struct {
	values []*big.Rat     // of all rows
	list   *decimal.List  // the same
	terms  []decimal.Term // those of the base, in no order, and how often each occurs
	n      int64
	*Input
}

func (s sample) compare(a, b decimal.Term) int { return s.list.Compare(a.Place, b.Place) }

func (s sample) sum() *big.Rat { return s.list.Sum(s.terms) }

func (s sample) moments() stats.Moments {
	return stats.Moments{N: s.n, Sum: s.sum(), Squares: s.list.Squares(s.terms)}
}

// sampler returns the function that takes a sample of some numbers. A sample lasts until the next call.
func (in *Input) sampler(numbers formula.Numbers) func(formula.Selection) sample {
	tally, list := Tally(numbers, in.Weights), decimal.NewList(numbers.Values)
	return func(rows formula.Selection) sample {
		s := sample{values: numbers.Values, list: list, Input: in}
		s.terms = slices.DeleteFunc(tally(rows), func(t decimal.Term) bool { return numbers.Values[t.Place] == nil })
		for _, t := range s.terms {
			s.n += t.Times
		}
		return s
	}
}

// valued starts the result for a base in which n rows have a value, and notes those that have none.
func (in *Input) valued(base formula.Selection, n int64, hasValue func(row int) bool) Result {
	r := Result{N: &n, Of: new(in.Weights.Count(base))}
	if n < *r.Of {
		for row := range base.Rows() {
			if !hasValue(row) {
				in.Unknown.Add(row)
			}
		}
	}
	return r
}

// ofValues completes a measure that is made from the values of expressions.
func ofValues(m Measure) *Measure {
	m.Type = metrics.Type{Kind: cmp.Or(m.Type.Kind, metrics.Quantity), Rows: metrics.ValuedRows}
	m.settings = append(m.settings, "among", "by", "unit", "percent")
	if m.read == nil {
		m.read = readExpression
	}
	return &m
}

// statistic completes a measure, given its arithmetic, which may reorder the sample's terms.
func statistic(m Measure, summarise func(sample) *big.Rat) *Measure {
	m.Expression = formula.Number
	m.Prepare = func(in *Input) (PerBase, error) {
		numbers, err := in.Evaluator.Numbers(in.Expressions[0])
		if err != nil {
			return nil, err
		}
		take := in.sampler(numbers)
		return func(base formula.Selection) ([]Result, error) {
			s := take(base)
			r := in.valued(base, s.n, func(row int) bool { return numbers.At(row) != nil })
			if s.n > 0 {
				r.Value = summarise(s)
			}
			if s.n > 0 && in.Figure.Definition.Interval {
				r.Low, r.High = m.bounds(s)
			}
			return []Result{r}, nil
		}, nil
	}
	return ofValues(m)
}
