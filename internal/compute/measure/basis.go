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

// A disguise finds a count that a statistic of some rows gives away, or nil. Each of the rows has a value.
type disguise func(rows rowexpr.Selection) *disclosure.Count

// disguises finds the rows that the statistics of an expression are really about:
//
//   - the events of an incidence;
//   - the rows with each value, if there are only two, such as 0 and 1, since a total tells how many those are;
//   - or else the rows whose value is not 0, since a total is theirs alone.
func (in *Input) disguises(expression string, numbers rowexpr.Numbers) (all []disguise) {
	if in.Pool == nil {
		return nil
	}
	text := metrics.OneLine(expression)
	isEvents, values := slices.Contains(in.EventNumbers, text), in.twoValues(numbers)
	if isEvents || values == nil {
		nonzero := in.Evaluator.Where(numbers, func(n decimal.Number) bool { return n.Sign() != 0 })
		s := in.sampleOf(numbers)
		return []disguise{func(valued rowexpr.Selection) *disclosure.Count {
			rows := valued.And(nonzero)
			count := &disclosure.Count{Pool: in.Pool, Rows: rows.Rows(), Size: in.Weights.Count(rows), Events: text}
			if own := s; isEvents {
				own.rows = valued
				count.Size = own.sum().Num().Int64() // the incidence checks that the numbers are whole
			} else if count.Size == in.Weights.Count(valued) {
				return nil
			}
			return count
		}}
	}
	for _, value := range values {
		having := in.Evaluator.Where(numbers, func(n decimal.Number) bool { return n.Compare(value) == 0 })
		all = append(all, func(valued rowexpr.Selection) *disclosure.Count { return in.countOf(valued.And(having)) })
	}
	return all
}

// told returns the counts that some disguises find in some rows.
func told(disguises []disguise, rows rowexpr.Selection) (counts []*disclosure.Count) {
	for _, find := range disguises {
		if count := find(rows); count != nil {
			counts = append(counts, count)
		}
	}
	return counts
}

func (in *Input) countOf(rows rowexpr.Selection) *disclosure.Count {
	return in.count(rows.Rows(), in.Weights.Count(rows))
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
