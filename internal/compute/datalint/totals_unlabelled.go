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
	for blocks, columns := range c.searches() {
		rows, column := totalsOf(blocks, columns)
		if rows == nil || !c.pooled(rows) {
			continue
		}
		if c.listsNumber(c.Unseen, column.numbers[column.Codes.At(rows[0])]) {
			return nil
		}
		cell := column.Cell(rows[0])
		cause := "is the sum of the other rows, yet its row is counted together with them"
		if len(rows) > 1 {
			cause = fmt.Sprintf("is one of %d that each sum up other rows, yet all are counted together", len(rows))
		}
		label := cmp.Or(c.labelOf(rows[0]), cell)
		return []Stray{{ID: diag.TotalRow.Of(label), Rows: rows, label: label, Cause: fmt.Sprintf("%s in column %s %s", diag.Quote(cell), diag.Quote(column.Name), cause)}}
	}
	return nil
}

// searches yields the blocks to look in, each with the columns in which their totals must show.
func (c *checker) searches() iter.Seq2[iter.Seq[block], []series] {
	return func(yield func(iter.Seq[block], []series) bool) {
		added := c.addedColumns()
		sets := [][]series{added}
		// A total's rate is no sum, so a column that is only averaged need not agree with a large one.
		summed := slices.DeleteFunc(slices.Clone(added), func(s series) bool { return !s.summed })
		if len(summed) < len(added) && c.Table.Rows <= smallFile {
			for i := range summed {
				summed[i].least = largeTotal
			}
			sets = append(sets, summed)
		}
		for _, columns := range slices.DeleteFunc(sets, func(set []series) bool { return len(set) == 0 }) {
			for _, blocks := range c.arrangements(columns[0]) {
				if !yield(blocks, columns) {
					return
				}
			}
		}
		if !c.endsUnnamed() {
			return
		}
		for _, column := range c.numericColumns() {
			if !yield(whole(c.Evaluator.All), []series{column}) {
				return
			}
		}
	}
}

// endsUnnamed reports whether the last row alone lacks its first cell.
func (c *checker) endsUnnamed() bool {
	tail := c.Table.Sample.Tail
	return len(tail) > 1 && c.Evaluator != nil && slices.IndexFunc(tail, func(row []string) bool { return row[0] == "" }) == len(tail)-1
}

func whole(set rowexpr.Set) iter.Seq[block] { return slices.Values([]block{rowexpr.Select(set)}) }

// arrangements lists the ways to divide rows into blocks: the whole file, runs that
// end or start with their sum, and the rows of each figure, whole and by its groups.
func (c *checker) arrangements(column series) []iter.Seq[block] {
	all := []iter.Seq[block]{whole(c.Evaluator.All), column.runs(1), column.runs(-1)}
	searched := []rowexpr.Set{c.Evaluator.All}
	for _, f := range c.Figures {
		if !f.Measure.AddsUp {
			continue
		}
		if !slices.ContainsFunc(searched, func(set rowexpr.Set) bool { return slices.Equal(set, f.Base) }) {
			all, searched = append(all, whole(f.Base)), append(searched, f.Base)
		}
		if len(f.By) > 0 && c.Table.Rows <= smallFile {
			all = append(all, f.bases())
		}
	}
	return all
}

// isNear reports whether a sum is a total, but for the rounding of its parts.
func isNear(sum, total float64) bool {
	return !math.IsInf(total, 0) && math.Abs(sum-total) <= 0.0005*math.Abs(total)
}

// runs yields the runs of rows, in a direction, that each end with their sum, if
// there are several and they make up the file.
func (s series) runs(step int) iter.Seq[block] {
	return func(yield func(block) bool) {
		var runs [][]int32
		var run []int32
		sum, highest := 0.0, slices.Max(s.values)
		for i := range s.Codes.Len() {
			row := i
			if step < 0 {
				row = s.Codes.Len() - 1 - i
			}
			value, _ := s.at(row)
			run = append(run, int32(row))
			switch {
			case len(run) > 2 && value >= leastTotal && isNear(sum, value):
				slices.Sort(run)
				runs, run, sum = append(runs, run), nil, 0
			case sum > highest:
				return
			default:
				sum += value
			}
		}
		if len(runs) < 2 || len(run) > 1 { // one more may be the total of all
			return
		}
		for _, run := range runs {
			if !yield(rowexpr.SelectRows(run)) {
				return
			}
		}
	}
}

// totalsOf returns the total of each block, and a column that shows it. It returns
// none unless every block of some size has one. Two parts are enough only in
// several blocks, and one block among many proves nothing.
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
	for _, column := range columns {
		m := column.summarise(b.Rows())
		if !m.cancels() && m.sum != 0 && !isNear(m.sum-m.high, m.high) && !isNear(m.sum-m.low, m.low) {
			return -1, series{}, 0 // the usual case: no value is half the sum
		}
		sums = append(sums, m)
	}
	telling := 0
	for telling < len(columns) && !columns[telling].isTelling(sums[telling]) {
		telling++
	}
	if telling == len(columns) {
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

// cancels reports whether the numbers have both signs.
func (m summary) cancels() bool { return m.low < 0 && m.high > 0 }

// isTelling reports whether half the sum is too large to be among the numbers by chance.
func (s series) isTelling(m summary) bool {
	least := max(s.least, leastTotal)
	if m.cancels() {
		least = largeTotal
	}
	return m.nonzero > 2 && math.Abs(m.sum)/2 >= least
}

// isChance reports whether a row may well be half the sum of its block all the
// same: among percentages, round amounts, or many numbers of both signs. Its
// place at an end of the file speaks against that.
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
	return m.cancels()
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
	if cells == nil && c.wider() != nil {
		for _, name := range c.Table.Header {
			if column := c.wider().Column(name); column != nil {
				cells = append(cells, column.Cell(row))
			}
		}
	}
	for _, cell := range cells {
		if letters().MatchString(cell) && !numeral().MatchString(cell) {
			return cell
		}
	}
	return ""
}
