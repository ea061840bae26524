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
	done   func()
	*Input
}

func (s sample) compare(a, b decimal.Term) int { return s.list.Compare(a.Place, b.Place) }

func (s sample) sum() *big.Rat { return s.list.Sum(s.terms) }

func (s sample) moments() stats.Moments {
	return stats.Moments{N: s.n, Sum: s.sum(), Squares: s.list.Squares(s.terms)}
}

// sampler returns the function that takes a sample of some numbers. A sample lasts until it is done.
func (in *Input) sampler(numbers formula.Numbers) func(formula.Selection) sample {
	tally, list := NewTally(numbers, in.Weights), decimal.NewList(numbers.Values)
	return func(rows formula.Selection) sample {
		s := sample{values: numbers.Values, list: list, Input: in}
		s.terms, s.done = tally.Count(rows)
		s.terms = slices.DeleteFunc(s.terms, func(t decimal.Term) bool { return numbers.Values[t.Place] == nil })
		for _, t := range s.terms {
			s.n += t.Times
		}
		return s
	}
}

// valued starts the result for a base in which n rows have a value, and notes those that are not known to.
func (in *Input) valued(base formula.Selection, n int64, known formula.Set) Result {
	r := Result{N: &n, Of: new(in.Weights.Count(base))}
	if n < *r.Of {
		base.Without(known).AddTo(in.Unknown)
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
		take, known := in.sampler(numbers), in.Evaluator.Known(numbers)
		return func(base formula.Selection) ([]Result, error) {
			s := take(base)
			defer s.done()
			r := in.valued(base, s.n, known)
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
