package measure

import (
	"cmp"
	"errors"
	"math/big"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/compute/stats"
	"github.com/imprint/imprint/internal/metrics"
)

// This file holds what sum, mean, rate and the like have in common: each cell is made from the values of one or two
// expressions, and skips the rows that lack one.

// A sample is the values of one base: at least one.
type sample struct {
	values   []decimal.Number // the distinct values of the whole table
	variable stats.Variable   // the value of each row
	rows     stats.Rows       // the rows of the base that have a value
	terms    []decimal.Term   // their values, in no order, and how often each occurs
	n        int64
	done     func() // after which terms must not be used
	*Input
}

func (s sample) compare(a, b decimal.Term) int { return s.variable.List.Compare(a.Place, b.Place) }

func (s sample) sum() *big.Rat {
	if s.Figure.Weighted {
		return s.Design.Total(s.rows, s.variable)
	}
	return s.variable.List.Sum(s.terms)
}

// byRow returns the sample as the rows that it is from.
func (s sample) byRow() stats.Values {
	return stats.Values{Design: s.Design, Rows: s.rows, Of: s.variable}
}

// byValue is a quicker byRow, for a sample that is not matched row by row with another. Without a survey's
// weights it has one row for each term, with its copies.
func (s sample) byValue() stats.Values {
	if s.Figure.Weighted {
		return s.byRow()
	}
	each := func(yield func(int) bool) {
		for i := range s.terms {
			if !yield(i) {
				return
			}
		}
	}
	return stats.Values{
		Design: stats.Simple(s.Design.Sizes[0], func(i int) int64 { return s.terms[i].Times }),
		Rows:   each, Of: stats.Variable{List: s.variable.List, Place: func(i int) uint32 { return s.terms[i].Place }},
	}
}

// sampler returns the function that takes a sample of some numbers, from rows that all have one.
func (in *Input) sampler(numbers rowexpr.Numbers) func(rowexpr.Selection) sample {
	tally := NewTally(numbers, in.Weights)
	variable := stats.Variable{List: decimal.NewList(numbers.Values), Place: numbers.Code}
	return func(rows rowexpr.Selection) sample {
		s := sample{values: numbers.Values, variable: variable, rows: rows.Rows(), Input: in}
		s.terms, s.done = tally.Count(rows)
		for _, t := range s.terms {
			s.n += t.Times
		}
		return s
	}
}

// startResult sets N and Of for a base in which n rows, those in known, have a value. It adds the others to Unknown.
func (in *Input) startResult(base rowexpr.Selection, n int64, known rowexpr.Set) Result {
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

// statistic completes a measure of one expression, given its arithmetic, which may reorder the sample's terms.
func statistic(m Measure, summarise func(sample) *big.Rat) *Measure {
	return ofSamples(m, func(samples []sample, r *Result) { r.Value = summarise(samples[0]) })
}

// ofSamples completes a measure of one or two numeric expressions. Fill gets a sample of each, from the rows in which
// all have a value, and is not called if there is no such row.
func ofSamples(m Measure, fill func([]sample, *Result)) *Measure {
	m.Expression = rowexpr.Number
	m.Prepare = func(in *Input) (PerBase, error) {
		var samplers []func(rowexpr.Selection) sample
		var errs []error
		known := in.Evaluator.All
		for _, e := range in.Expressions {
			if numbers, err := in.Evaluator.Numbers(e); err != nil {
				errs = append(errs, err)
			} else {
				samplers, known = append(samplers, in.sampler(numbers)), known.And(in.Evaluator.Known(numbers))
			}
		}
		return func(base rowexpr.Selection) ([]Result, error) {
			rows, samples := base.And(known), make([]sample, len(samplers))
			for i, take := range samplers {
				samples[i] = take(rows)
				defer samples[i].done()
			}
			r := in.startResult(base, samples[0].n, known)
			if *r.N > 0 {
				fill(samples, &r)
			}
			return []Result{r}, nil
		}, errors.Join(errs...)
	}
	return ofValues(m)
}
