package measure

import (
	"math/big"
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
	// Guards are small counts that the cell does not state, and that its Tells might add up to.
	Guards []*disclosure.Count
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

// mostSteps is the most values that a scale has.
const mostSteps = 12

// disguises finds the rows that the statistics of an expression are really about:
//
//   - the events of an incidence;
//   - the rows with each value, if there are only two, such as 0 and 1, since a total tells how many those are;
//   - or else the rows whose value is not 0, since a total is theirs alone.
//
// The total of a scale, such as 1 to 5, is also an equation among the rows with each value. So is that of its squares,
// if powers is 2. It is 0 for a statistic that tells no total.
func (in *Input) disguises(expression string, numbers rowexpr.Numbers, powers int) (all []disguise) {
	if in.Pool == nil {
		return nil
	}
	text, values := metrics.OneLine(expression), in.fewValues(numbers)
	isEvents, having := slices.Contains(in.EventNumbers, text), make([]rowexpr.Set, len(values))
	for i, value := range values {
		having[i] = in.Evaluator.Where(numbers, func(n decimal.Number) bool { return n.Compare(value) == 0 })
	}
	if !isEvents && len(values) == 2 {
		for _, rows := range having {
			all = append(all, func(valued rowexpr.Selection) *disclosure.Count { return in.countOf(valued.And(rows)) })
		}
		return all
	}
	for power := 1; power <= powers && len(values) > 2 && !isEvents && !in.Figure.Weighted; power++ {
		all = append(all, func(valued rowexpr.Selection) *disclosure.Count {
			total := &disclosure.Count{Pool: in.Pool, Size: in.Weights.Count(valued)}
			if total.IsSmall() { // so the cell is hidden, and its total is not to be taken for a number of people
				return nil
			}
			for i, value := range values {
				times := value.Rat()
				if power == 2 {
					times = new(big.Rat).Mul(times, times)
				}
				term := disclosure.Term{Count: in.countOf(valued.And(having[i])), Times: times, Over: 1}
				total.Terms = append(total.Terms, term)
			}
			return total
		})
	}
	return append(all, in.nonzeroRows(text, numbers, isEvents, all != nil))
}

// nonzeroRows passes over the few 0s of a scale. Their number is a secret, and no total tells it.
func (in *Input) nonzeroRows(text string, numbers rowexpr.Numbers, isEvents, isScale bool) disguise {
	nonzero := in.Evaluator.Where(numbers, func(n decimal.Number) bool { return n.Sign() != 0 })
	whole := in.sampleOf(numbers)
	return func(valued rowexpr.Selection) *disclosure.Count {
		rows, s := valued.And(nonzero), whole
		count := &disclosure.Count{Pool: in.Pool, Rows: rows.Rows(), Size: in.Weights.Count(rows), Events: text}
		switch zeros := in.Weights.Count(valued) - count.Size; {
		case isEvents:
			s.rows = valued
			count.Size = s.sum().Num().Int64() // the incidence checks that the numbers are whole
		case zeros == 0, isScale && zeros < in.Pool.MinCount && !count.IsSmall():
			return nil
		}
		return count
	}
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

// fewValues returns the values that the dataset's rows have, unless they are more than mostSteps.
func (in *Input) fewValues(numbers rowexpr.Numbers) (values []decimal.Number) {
	for _, term := range Tally(numbers, Unweighted(), rowexpr.Select(in.Evaluator.Known(numbers))) {
		value := numbers.Values[term.Code]
		if !slices.ContainsFunc(values, func(seen decimal.Number) bool { return seen.Compare(value) == 0 }) {
			values = append(values, value)
		}
		if len(values) > mostSteps {
			return nil
		}
	}
	return values
}
