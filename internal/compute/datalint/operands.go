package datalint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/metrics"
)

// This file finds sums, differences and ratios of cells that do not belong together.

// unevenRows flags two totals of one base that are not over the same rows,
// because empty cells take some out of only one.
func (c *checker) unevenRows(f *Figure) {
	const most = 20 // pairs of cells that are looked into, at a pass over the rows each
	tried := 0
	for _, op := range f.Operations {
		a, b := op.Cells[0], op.Cells[1]
		if op.Operator == "+" || op.Apart || !a.isTotal() || !b.isTotal() || a.isWhole() && b.isWhole() &&
			a.size() == b.size() {
			continue
		}
		uneven, even := c.compareRows(a, b)
		if len(uneven) > 0 && even > 0 { // a ledger has each amount in one of two columns
			c.problems.Flag(diag.UnevenRows.Of(f.Name), f.Pos,
				"empty cells leave %d of %d rows in only one of %s and %s (first at %s), so %s compares unlike totals; %s",
				len(uneven), max(a.size(), b.size()), a.Name, b.Name, c.Table.Pos(uneven[0]), f.Name, c.evenRemedy(op))
			return
		}
		tried++
		if tried == most {
			return
		}
	}
}

// evenRemedy says how to take two totals over the same rows.
func (c *checker) evenRemedy(op Operation) string {
	a, b := op.Cells[0], op.Cells[1]
	var conditions []string
	for _, column := range c.columns(rowexpr.Operands(slices.Concat(a.Expressions, b.Expressions)...)) {
		conditions = append(conditions, rowexpr.Spell(column.Name)+` != ""`)
	}
	remedy := fmt.Sprintf("give both among = '%s'", strings.Join(conditions, " and "))
	if op.Operator == "/" {
		return fmt.Sprintf("write rate = ['%s', '%s'], or %s", a.summand(), b.summand(), remedy)
	}
	return remedy
}

// summand is what each row adds to a total.
func (o Operand) summand() string {
	if !o.Measure.AddsUp {
		return "1"
	}
	return metrics.OneLine(o.Definition.Expression)
}

// isWhole reports whether the cell is made from every row of its base.
func (o Operand) isWhole() bool {
	cell := o.Cells[o.Cell]
	return cell.N != nil && cell.Of != nil && *cell.N == *cell.Of
}

// isTotal reports whether the cell is a sum, or the number of rows in its base.
func (o Operand) isTotal() bool { return o.isSum() || o.Kind == metrics.Count && o.isWhole() }

// size counts the rows of the cell's base. It is 0 if min_count withholds that.
func (o Operand) size() int64 { return *cmp.Or(o.Cells[o.Cell].Of, new(int64)) }

// base returns the rows of the cell's base.
func (o Operand) base() rowexpr.Selection {
	place := 0
	for base := range o.bases() {
		if place == o.BaseIndex {
			return base
		}
		place++
	}
	return rowexpr.Selection{}
}

// compareRows lists the rows that go into only one of two totals, and counts the rows that go into both.
// It finds none if the bases of the totals differ by more than empty cells.
func (c *checker) compareRows(a, b Operand) (uneven []int, even int) {
	ofA, ofB, inA, inB := c.setOf(a.base().Rows()), c.setOf(b.base().Rows()), c.hasValue(a), c.hasValue(b)
	for row := range ofA.Or(ofB).Rows() {
		switch {
		case !ofA.Has(row) && inA(row), !ofB.Has(row) && inB(row):
			return nil, 0
		case inA(row) != inB(row):
			uneven = append(uneven, row)
		case inA(row):
			even++
		}
	}
	return uneven, even
}

// hasValue returns a test of whether a row would go into a total, if it were in its base.
func (c *checker) hasValue(o Operand) func(row int) bool {
	if !o.Measure.AddsUp {
		return func(int) bool { return true }
	}
	numbers, _ := c.Evaluator.Numbers(o.Expressions[0]) // which succeeded when the figure was computed
	return func(row int) bool { return numbers.At(row).Known() }
}

// mixedUnits flags a sum or difference whose cells, or whose result, are in different units.
func (c *checker) mixedUnits(f *Figure) {
	seen := map[[2]string]bool{}
	for _, op := range f.Operations {
		names := [2]string{op.Cells[0].Name, op.Cells[1].Name}
		if op.Operator != "/" && !seen[names] {
			seen[names] = true
			c.compareUnits(f, op)
		}
	}
}

func (c *checker) compareUnits(f *Figure, op Operation) {
	var units, named []string
	add := func(name, unit string) {
		if unit != "" && !slices.Contains(units, unit) {
			units, named = append(units, unit), append(named, name+" is in "+unit)
		}
	}
	for _, o := range op.Cells {
		add(o.Name, c.Metrics.UnitOf(o.Figure.Figure))
	}
	if f.Measure.KeepsUnit {
		add(f.Name, f.Definition.Unit)
	}
	if len(units) > 1 {
		c.problems.Flag(diag.MixedUnits.Of(f.Name), f.Pos,
			"%s, and nothing converts them; multiply one figure's expression, and give all the same unit",
			strings.Join(named, " but "))
	}
}

// mixedWeights flags arithmetic on a weighted total, which is about the population, and an unweighted total,
// which is about the respondents.
func (c *checker) mixedWeights(f *Figure) {
	grows := func(o Operand) bool { return o.isSum() || o.Kind == metrics.Count }
	for _, op := range f.Operations {
		if a, b := op.Cells[0], op.Cells[1]; a.Weighted != b.Weighted && grows(a) && grows(b) {
			c.problems.Flag(diag.MixedWeights.Of(f.Name), f.Pos,
				"only one of %s and %s is weighted, so %s mixes the population with the respondents; for a weighted count write sum = '1', or give the sum weighted = false",
				a.Name, b.Name, f.Name)
			return
		}
	}
}
