package datalint

import (
	"iter"
	"math"
	"math/big"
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
	largeTotal = 1000 // this one does not, even where there are more chances
	// Tables of totals are small. Only a file of up to so many rows is divided again by each
	// figure's groups, or read again, for so many columns, when a label needs evidence.
	smallFile, rereadColumns = 100_000, 16
)

// A series is a column of numbers.
type series struct {
	*dataset.Column
	numbers []*big.Rat // by code; nil for a cell that is empty or no number
	values  []float64
	added   bool    // a figure adds it up, in a sum or a mean, or it is the weight
	summed  bool    // and that is not only in a mean
	least   float64 // the smallest sum in it that shows a total without a label, if that is above leastTotal
}

func (s series) at(row int) (value float64, ok bool) {
	code := s.Codes.At(row)
	return s.values[code], s.numbers[code] != nil
}

// addedColumns returns the columns that figures add up.
func (c *checker) addedColumns() (all []series) {
	added, summed := []string{c.Weight}, []string{c.Weight}
	for _, f := range c.Figures {
		if f.Measure.AddsUp {
			added = append(added, rowexpr.Operands(f.Expressions...)...)
		}
		if f.isSum() {
			summed = append(summed, rowexpr.Operands(f.Expressions...)...)
		}
	}
	for _, column := range c.columns(slices.DeleteFunc(added, func(name string) bool { return name == "" })) {
		if numbers := c.numbers(column); numbers != nil {
			all = append(all, series{Column: column, numbers: numbers, values: approximately(numbers), added: true, summed: fold.Contains(summed, column.Name)})
		}
	}
	return all
}

// wider returns the dataset with its first columns, or nil if that would take long.
func (c *checker) wider() *dataset.Table {
	if c.reread == nil && c.Table.Rows <= smallFile {
		names := slices.DeleteFunc(slices.Clone(c.Table.Header[:min(len(c.Table.Header), rereadColumns)]), func(name string) bool {
			after := c.Table.Header[fold.Index(c.Table.Header, name)+1:]
			return name == "" || fold.Contains(after, name) // which would need a position
		})
		c.reread = c.Reread(names)
	}
	return c.reread
}

// numericColumns returns the added columns, and then all others that can be had and hold mostly numbers.
func (c *checker) numericColumns() []series {
	all, wider := c.addedColumns(), c.wider()
	for _, name := range c.Table.Header {
		column := c.Table.Column(name)
		if column == nil && wider != nil {
			column = wider.Column(name)
		}
		if column == nil || slices.ContainsFunc(all, func(s series) bool { return s.Column == column }) {
			continue
		}
		numbers, read := make([]*big.Rat, len(column.Values)), 0
		for code, value := range column.Values {
			numbers[code] = dataset.ParseNumber(value, c.Table.Dialect)
			if numbers[code] != nil {
				read++
			}
		}
		if 2*read >= len(numbers) {
			all = append(all, series{Column: column, numbers: numbers, values: approximately(numbers)})
		}
	}
	return all
}

// A summary describes the numbers of some rows.
type summary struct {
	n, nonzero     int
	sum, low, high float64
}

func (m summary) mean() float64 { return m.sum / float64(m.n) }

// upper lies halfway from the mean to the highest number.
func (m summary) upper() float64 { return (m.mean() + m.high) / 2 }

// These say whether a labelled value, which may be off by its rounding, fits the rows that it would sum up.
// Published parts often miss their total by a little, since each is rounded or some are withheld.

func (m summary) hasSum(value, rounding float64) bool {
	return math.Abs(value-m.sum) <= max(rounding, 0.06*math.Abs(value))
}

func (m summary) hasMean(value, rounding float64) bool {
	return math.Abs(value-m.mean()) <= max(rounding, 0.02*math.Abs(value))
}

func (m summary) spans(value, _ float64) bool { return m.low < value && value < m.high }

func (s series) summarise(rows iter.Seq[int]) summary {
	m := summary{low: math.Inf(1), high: math.Inf(-1)}
	for row := range rows {
		if value, ok := s.at(row); ok {
			m.n, m.sum, m.low, m.high = m.n+1, m.sum+value, min(m.low, value), max(m.high, value)
			if value != 0 {
				m.nonzero++
			}
		}
	}
	return m
}

// dominates reports whether rows are as large as totals of the rest would be. A
// total need not be their sum: it may hold more, and they may hold totals of their own.
func (m summary) dominates(rest summary) bool {
	return m.high >= rest.high && rest.sum > 0 && m.low > rest.mean() && m.mean() >= 1.8*rest.mean() && m.sum >= 0.6*rest.sum
}

// fitsBlocks reports whether labelled rows fit all the rest, or each of the first
// few fits the rows just above or just below it.
func (s series) fitsBlocks(rows []int, aside rowexpr.Set, fits func(block summary, value, rounding float64) bool) bool {
	fitsBlock := func(row, from, step int, wholeFile bool) bool {
		block := s.summarise(func(yield func(int) bool) {
			for other := from; 0 <= other && other < s.Codes.Len() && (wholeFile || !aside.Has(other)); other += step {
				if !aside.Has(other) && !yield(other) {
					return
				}
			}
		})
		own, ok := s.at(row)
		rounding := 0.5 * math.Pow(10, -float64(decimal.Places(strings.Replace(s.Cell(row), ",", ".", 1))))
		return ok && block.nonzero > 1 && fits(block, own, rounding)
	}
	all := func(step int) bool {
		return !slices.ContainsFunc(rows[:min(len(rows), 8)], func(row int) bool { return !fitsBlock(row, row+step, step, false) })
	}
	return all(-1) || all(1) || len(rows) == 1 && fitsBlock(rows[0], 0, 1, true)
}
