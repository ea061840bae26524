package datalint

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/compute/rowexpr"
)

// This file finds totals by their numbers alone, such as a country among its
// provinces. With no label to go by, the sum must be close, too large for chance,
// and hold in every column that is added up.

// A block is rows of which one may be the total of the rest.
type block = rowexpr.Selection

func (c *checker) unlabelledTotals() []Stray {
	rows, column := c.searchTotals()
	if rows == nil || c.listsNumber(c.Unseen, column.numbers[column.Codes.At(rows[0])]) {
		return nil
	}
	cell := column.Cell(rows[0])
	cause := "is the sum of other rows, yet its row is counted together with them"
	if len(rows) > 1 {
		cause = fmt.Sprintf("is one of %d that each sum up other rows, yet all are counted together", len(rows))
	}
	cause = fmt.Sprintf("%s in column %s %s", diag.Quote(cell), diag.Quote(column.Name), cause)
	label := cmp.Or(c.labelOf(rows[0]), cell)
	return []Stray{{ID: diag.TotalRow.Of(label), Rows: rows, label: label, Cause: cause}}
}

// searchTotals returns the first rows of totals that it finds, and a column that shows them to be totals.
func (c *checker) searchTotals() ([]int, series) {
	added := c.addedColumns()
	sets := [][]series{added} // a total must show in all the columns of one set
	// A total's rate is no sum, so a column that is only averaged need not agree with a large total.
	summed := filter(added, func(s series) bool { return s.summed })
	if len(summed) < len(added) && c.Table.Rows <= smallFile {
		for i := range summed {
			summed[i].least = largeTotal
		}
		sets = append(sets, summed)
	}
	for _, columns := range filter(sets, func(set []series) bool { return len(set) > 0 }) {
		for _, blocks := range c.arrangements(columns[0]) {
			if rows, column := totalsOf(blocks, columns); rows != nil && c.isPooled(rows) {
				return rows, column
			}
		}
	}
	if len(added) > 0 {
		if rows := subtotals(added); rows != nil && c.isPooled(rows) {
			return rows, added[0]
		}
	}
	if c.endsUnnamed() {
		for _, column := range c.numericColumns() {
			if rows, _ := totalsOf(oneBlock(c.Evaluator.All), []series{column}); rows != nil && c.isPooled(rows) {
				return rows, column
			}
		}
	}
	return nil, series{}
}

func oneBlock(set rowexpr.Set) iter.Seq[block] { return slices.Values([]block{rowexpr.Select(set)}) }

// endsUnnamed reports whether the last row alone lacks its first cell.
func (c *checker) endsUnnamed() bool {
	tail := c.Table.Sample.Tail
	return len(tail) > 1 && c.Evaluator != nil && slices.Index(cellsAt(tail, 0), "") == len(tail)-1
}

// arrangements lists the ways to divide rows into blocks: the whole file, runs that
// end or start with their sum, and the rows of each figure, whole and by its groups.
func (c *checker) arrangements(column series) []iter.Seq[block] {
	ways := []iter.Seq[block]{oneBlock(c.Evaluator.All), slices.Values(column.runs(1)), slices.Values(column.runs(-1))}
	searched := []rowexpr.Set{c.Evaluator.All}
	for _, f := range c.Figures {
		if !f.Measure.AddsUp || c.whole != nil { // a figure's rows are not those of one file
			continue
		}
		if !slices.ContainsFunc(searched, func(set rowexpr.Set) bool { return slices.Equal(set, f.Base) }) {
			ways, searched = append(ways, oneBlock(f.Base)), append(searched, f.Base)
		}
		if len(f.By) > 0 && c.Table.Rows <= smallFile {
			ways = append(ways, f.bases())
		}
	}
	return ways
}

// isNear reports whether a sum is a total, but for the rounding of its parts.
func isNear(sum, total float64) bool {
	return !math.IsInf(total, 0) && math.Abs(sum-total) <= 0.0005*math.Abs(total)
}

// runs divides the file into runs of rows that each end with their sum, reading downwards if step is 1 and upwards
// if it is -1. It returns none unless there are several, and they make up the file.
func (s series) runs(step int) (runs []block) {
	var run []int32
	sum := 0.0
	for row := range s.Codes.Len() {
		if step < 0 {
			row = s.Codes.Len() - 1 - row
		}
		value, _ := s.at(row)
		run = append(run, int32(row))
		switch {
		case len(run) > 2 && value >= leastTotal && isNear(sum, value):
			slices.Sort(run)
			runs, run, sum = append(runs, rowexpr.SelectRows(run)), nil, 0
		case sum > s.highest:
			return nil
		default:
			sum += value
		}
	}
	if len(runs) < 2 || len(run) > 1 { // one row more may be the total of all
		return nil
	}
	return runs
}

// totalsOf returns the row that is the total of each block, and a column that shows so. It returns none unless every
// block of more than two rows has a total, at least half of all blocks do, and the totals have three parts among them.
func totalsOf(blocks iter.Seq[block], columns []series) (rows []int, evidence series) {
	count, parts := 0, 0
	for b := range blocks {
		count++
		row, column, n := totalOf(b, columns)
		switch {
		case row >= 0:
			rows, evidence, parts = append(rows, row), column, parts+n
		case b.Len() > 2:
			return nil, series{}
		}
	}
	if parts < 3 || 2*len(rows) < count {
		return nil, series{}
	}
	slices.Sort(rows)
	return slices.Compact(rows), evidence
}

// totalOf returns a block's total, a column in which it is too large for chance,
// and how many parts it has there. The row is -1 if there is none.
func totalOf(b block, columns []series) (total int, evidence series, parts int) {
	var sums []summary
	telling := -1
	for i, column := range columns {
		m := column.summariseUpTo(3*column.highest, b.Rows())
		if !m.hasBothSigns() && m.sum != 0 && !isNear(m.sum-m.high, m.high) && !isNear(m.sum-m.low, m.low) {
			return -1, series{}, 0 // the usual case: no value is half the sum
		}
		if telling < 0 && column.isTelling(m) {
			telling = i
		}
		sums = append(sums, m)
	}
	if telling < 0 {
		return -1, series{}, 0
	}
	for row := range b.Rows() {
		holds := true
		for i := 0; holds && i < len(columns); i++ {
			value, _ := columns[i].at(row)
			holds = isNear(sums[i].sum-value, value)
		}
		if holds && !columns[telling].isChance(row, b, sums[telling]) {
			return row, columns[telling], sums[telling].nonzero - 1
		}
	}
	return -1, series{}, 0
}

func (m summary) hasBothSigns() bool { return m.low < 0 && m.high > 0 }

// isTelling reports whether half the sum is too large to be among the numbers by chance.
func (s series) isTelling(m summary) bool {
	least := max(s.least, leastTotal)
	if m.hasBothSigns() {
		least = largeTotal
	}
	return m.nonzero > 2 && math.Abs(m.sum)/2 >= least
}

// isChance reports whether a row may be half the sum of its block by chance, as happens among percentages, round
// amounts, or many numbers of both signs. A place at an end of the file speaks against chance.
func (s series) isChance(row int, b block, m summary) bool {
	switch {
	case row == s.Codes.Len()-1:
		return false
	case m.sum == 100:
		return true
	case row == 0:
		return false
	}
	// Amounts are round if the total is only a few of some step that all are multiples of.
	for steps := 2.0; steps <= leastTotal; steps++ {
		if s.areMultiples(b, m.sum, 2*steps) {
			return true
		}
	}
	return m.hasBothSigns()
}

// areMultiples reports whether each number of a block is a multiple of sum/steps.
func (s series) areMultiples(b block, sum, steps float64) bool {
	for row := range b.Rows() {
		if value, _ := s.at(row); math.Mod(value*steps, sum) != 0 {
			return false
		}
	}
	return true
}

// labelOf returns the first of a row's cells that is a word, or "".
func (c *checker) labelOf(row int) string {
	cells := c.sampled(row)
	if cells == nil && c.withMoreColumns() != nil {
		for _, name := range c.Table.Header {
			if column := c.withMoreColumns().Column(name); column != nil {
				cells = append(cells, column.Cell(row))
			}
		}
	}
	for _, cell := range cells {
		if letters().MatchString(cell) && !isNumeral(cell) {
			return cell
		}
	}
	return ""
}
