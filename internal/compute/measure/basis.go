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

// A disguise finds a count that a statistic of a base's samples gives away, or nil.
type disguise func([]sample) *disclosure.Count

// disguisedCounts finds the rows that the statistics of some expressions are really about:
//
//   - the events of an incidence;
//   - the rows with each value, if there are only two, such as 0 and 1, since a total tells how many those are;
//   - or else the rows whose value is not 0, since a total is theirs alone.
func (in *Input) disguisedCounts(whole []sample) (all []disguise) {
	d := in.Figure.Definition
	for i, text := range slices.DeleteFunc(append([]string{d.Expression}, d.Expressions...), isEmpty) {
		numbers, text := whole[i].numbers, metrics.OneLine(text)
		isEvents, values := slices.Contains(in.EventNumbers, text), in.twoValues(numbers)
		if isEvents || values == nil {
			nonzero := in.Evaluator.Where(numbers, func(n decimal.Number) bool { return n.Sign() != 0 })
			all = append(all, func(samples []sample) *disclosure.Count {
				rows := samples[i].rows.And(nonzero)
				count := &disclosure.Count{Pool: in.Pool, Rows: rows.Rows(), Size: in.Weights.Count(rows), Events: text}
				if isEvents {
					count.Size = samples[i].sum().Num().Int64() // the incidence checks that the numbers are whole
				} else if count.Size == samples[i].n {
					return nil
				}
				return count
			})
			continue
		}
		for _, value := range values {
			having := in.Evaluator.Where(numbers, func(n decimal.Number) bool { return n.Compare(value) == 0 })
			all = append(all, func(samples []sample) *disclosure.Count {
				rows := samples[i].rows.And(having)
				return in.count(rows.Rows(), in.Weights.Count(rows))
			})
		}
	}
	return all
}

// tellUnique notes that a number of different values is that of the rows, if each has another, as with ids.
func (in *Input) tellUnique(r Result, filled rowexpr.Selection) {
	if in.Pool != nil && r.Value.Sign() > 0 && r.Value.Num().Int64() == in.Weights.Count(filled) {
		r.Basis.Tells = append(r.Basis.Tells, in.count(filled.Rows(), r.Value.Num().Int64()))
	}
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
