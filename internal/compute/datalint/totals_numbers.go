package datalint

import (
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/input/dataset"
)

// This file holds the arithmetic that shows a row to sum up others. Floats will do, since nothing is published.

const (
	leastTotal = 10   // a smaller sum comes about by chance
	largeTotal = 1000 // a sum this large does not, even where there are more chances
	// Tables of totals are small. Only a file of up to smallFile rows is divided again by each figure's groups,
	// or has its first rereadColumns columns read when a label needs evidence.
	smallFile, rereadColumns = 100_000, 16
)

// A series is a column of numbers.
type series struct {
	*dataset.Column
	numbers         []decimal.Number // by code; unknown for a cell that is empty or no number
	values          []float64
	lowest, highest float64 // of the values, which hold a 0
	added           bool    // a figure adds it up, in a sum or a mean, or it is the weight
	summed          bool    // a figure adds it up in a sum, or it is the weight
	least           float64 // if not 0, replaces leastTotal in the search for totals without a label
}

func newSeries(column *dataset.Column, numbers []decimal.Number) series {
	v := make([]float64, len(numbers))
	for code, n := range numbers {
		v[code] = n.Float()
	}
	return series{Column: column, numbers: numbers, values: v, lowest: slices.Min(v), highest: slices.Max(v)}
}

func (s series) at(row int) (value float64, ok bool) {
	code := s.Codes.At(row)
	return s.values[code], s.values[code] != 0 || s.numbers[code].Known()
}

// addedColumns returns the columns that figures add up.
func (c *checker) addedColumns() (columns []series) {
	added, summed := []string{c.Weight}, []string{c.Weight}
	for _, f := range c.Figures {
		operands := rowexpr.Operands(f.Expressions...)
		if f.Measure.AddsUp {
			added = append(added, operands...)
		}
		if f.isSum() {
			summed = append(summed, operands...)
		}
	}
	for _, column := range c.columns(filled(added)) {
		if numbers := c.numbers(column); numbers != nil {
			s := newSeries(column, numbers)
			s.added, s.summed = true, fold.Contains(summed, column.Name)
			columns = append(columns, s)
		}
	}
	return columns
}

// numericColumns returns the added columns, and then the other columns that have been read and hold mostly numbers.
func (c *checker) numericColumns() []series {
	columns, wider := c.addedColumns(), c.withMoreColumns()
	for _, name := range c.Table.Header {
		column := c.Table.Column(name)
		if column == nil && wider != nil {
			column = wider.Column(name)
		}
		if column == nil || slices.ContainsFunc(columns, func(s series) bool { return s.Column == column }) {
			continue
		}
		numbers, read := make([]decimal.Number, len(column.Values)), 0
		for code, value := range column.Values {
			numbers[code] = decimal.Of(dataset.ParseNumber(value, c.Table.Dialect))
			if numbers[code].Known() {
				read++
			}
		}
		if 2*read >= len(numbers) {
			columns = append(columns, newSeries(column, numbers))
		}
	}
	return columns
}

// A summary describes the numbers of some rows.
type summary struct {
	n, nonzero     int
	sum, low, high float64
}

func (m summary) mean() float64 { return m.sum / float64(m.n) }

// hasSum, hasMean and spans say whether a labelled value, give or take its rounding, fits the rows that it sums up.
// Published parts often miss their total by a little, since each is rounded or some are withheld.

func (m summary) hasSum(value, rounding float64) bool {
	return math.Abs(value-m.sum) <= max(rounding, 0.06*math.Abs(value))
}

func (m summary) hasMean(value, rounding float64) bool {
	return math.Abs(value-m.mean()) <= max(rounding, 0.02*math.Abs(value))
}

func (m summary) spans(value, _ float64) bool { return m.low < value && value < m.high }

func (s series) summarise(rows iter.Seq[int]) summary { return s.summariseUpTo(math.Inf(1), rows) }

// summariseUpTo stops once the sum is past a limit, unless a negative value could bring it back.
func (s series) summariseUpTo(limit float64, rows iter.Seq[int]) summary {
	m := summary{low: math.Inf(1), high: math.Inf(-1)}
	for row := range rows {
		if m.sum > limit && s.lowest == 0 {
			break
		} else if value, ok := s.at(row); ok {
			m.n, m.sum, m.low, m.high = m.n+1, m.sum+value, min(m.low, value), max(m.high, value)
			if value != 0 {
				m.nonzero++
			}
		}
	}
	return m
}

// outweighs reports whether rows are as large as totals of the rest would be. A total need not be the sum of the rest:
// it may cover more, and the rest may hold subtotals.
func (m summary) outweighs(rest summary) bool {
	return m.high >= rest.high && rest.sum > 0 && m.low > rest.mean() &&
		m.mean() >= 1.8*rest.mean() && m.sum >= 0.6*rest.sum
}

// fitsBlocks reports whether a single labelled row fits all the other rows, or each of the first few labelled rows fits
// the rows just above or just below it. Fits is hasSum, hasMean or spans.
func (s series) fitsBlocks(rows []int, notData rowexpr.Set, fits func(summary, float64, float64) bool) bool {
	fitsBlock := func(row, from, step int, wholeFile bool) bool {
		block := s.summarise(func(yield func(int) bool) {
			for other := from; 0 <= other && other < s.Codes.Len(); other += step {
				if isData := !notData.Has(other); !isData && !wholeFile || isData && !yield(other) {
					return
				}
			}
		})
		own, ok := s.at(row)
		rounding := 0.5 * math.Pow(10, -float64(decimal.Places(strings.Replace(s.Cell(row), ",", ".", 1))))
		return ok && block.nonzero > 1 && fits(block, own, rounding)
	}
	eachFits := func(step int) bool {
		return all(rows[:min(len(rows), 8)], func(row int) bool { return fitsBlock(row, row+step, step, false) })
	}
	return eachFits(-1) || eachFits(1) || len(rows) == 1 && fitsBlock(rows[0], 0, 1, true)
}
