package measure

import (
	"slices"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/compute/disclosure"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/compute/stats"
	"github.com/imprint/imprint/internal/metrics"
)

// This file says which counts of rows a cell gives away, for a dataset that has a min_count.

// A Basis is the counts behind a cell.
type Basis struct {
	N, Of *disclosure.Count
	Tells []*disclosure.Count // what else can be worked out from its value
}

// count returns nil without a Pool.
func (in *Input) count(rows stats.Rows, size int64) *disclosure.Count {
	if in.Pool == nil {
		return nil
	}
	return &disclosure.Count{Pool: in.Pool, Rows: rows, Size: size}
}

// basis describes n rows out of a base. It returns nil without a Pool.
func (in *Input) basis(rows rowexpr.Selection, n int64, of *disclosure.Count) *Basis {
	switch {
	case of == nil:
		return nil
	case n == of.Size:
		return &Basis{N: of, Of: of}
	}
	return &Basis{N: in.count(rows.Rows(), n), Of: of}
}

// A disguise finds a count that the total of a base's samples amounts to.
type disguise func([]sample) *disclosure.Count

// disguisedCounts finds the expressions whose totals are counts: the events of an incidence, and an expression with
// only two values, such as 0 and 1, whose total tells how many rows have each.
func (in *Input) disguisedCounts(whole []sample) (all []disguise) {
	d := in.Figure.Definition
	for i, text := range slices.DeleteFunc(append([]string{d.Expression}, d.Expressions...), isEmpty) {
		numbers := whole[i].numbers
		if text := metrics.OneLine(text); slices.Contains(in.EventNumbers, text) {
			events := in.Evaluator.Where(numbers, func(n decimal.Number) bool { return n.Sign() != 0 })
			all = append(all, func(samples []sample) *disclosure.Count {
				size := samples[i].sum().Num().Int64() // the incidence checks that the numbers are whole
				return &disclosure.Count{Pool: in.Pool, Rows: samples[i].rows.And(events).Rows(), Size: size,
					Events: text}
			})
			continue
		}
		for _, value := range in.twoValues(numbers) {
			having := in.Evaluator.Where(numbers, func(n decimal.Number) bool { return n.Compare(value) == 0 })
			all = append(all, func(samples []sample) *disclosure.Count {
				rows := samples[i].rows.And(having)
				return in.count(rows.Rows(), in.Weights.Count(rows))
			})
		}
	}
	return all
}

func isEmpty(text string) bool { return text == "" }

// twoValues returns the values that the dataset's rows have, if they are exactly two.
func (in *Input) twoValues(numbers rowexpr.Numbers) (values []decimal.Number) {
	for _, term := range Tally(numbers, Unweighted(), rowexpr.Select(in.Evaluator.Known(numbers))) {
		value := numbers.Values[term.Code]
		if !slices.ContainsFunc(values, func(seen decimal.Number) bool { return seen.Compare(value) == 0 }) {
			values = append(values, value)
		}
		if len(values) > 2 {
			break
		}
	}
	if len(values) != 2 {
		return nil
	}
	return values
}
