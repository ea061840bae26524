package suspect

import (
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/formula"
	"github.com/imprint/imprint/internal/metrics"
)

// This file finds differences and ratios of cells that do not belong together.

// unevenRows flags two totals of one base that are not over the same rows,
// because empty cells take some out of only one.
func (c *checker) unevenRows() {
	for _, f := range c.Figures {
		if len(f.Operands) != 2 {
			continue
		}
		a, b := f.Operands[0], f.Operands[1]
		if !a.isTotal() || !b.isTotal() || a.isWhole() && b.isWhole() && *a.Cells[a.Cell].Of == *b.Cells[b.Cell].Of {
			continue
		}
		uneven, even := c.unevenIn(a, b)
		if len(uneven) == 0 || even == 0 { // a ledger has each amount in one of two columns
			continue
		}
		var filled []string
		for _, column := range c.columns(slices.Concat(formula.Operands(a.Expression), formula.Operands(b.Expression))) {
			filled = append(filled, formula.Spell(column.Name)+` != ""`)
		}
		c.problems.Flag(diag.UnevenRows.Of(f.Name), f.Pos, "empty cells leave %d of %d rows in only one of %s and %s (first at %s), so %s compares unlike totals; give both among = '%s'",
			len(uneven), max(*a.Cells[a.Cell].Of, *b.Cells[b.Cell].Of), a.Name, b.Name, c.Table.Pos(uneven[0]), f.Name, strings.Join(filled, " and "))
	}
}

// isWhole reports whether the cell is made from every row of its base.
func (o Operand) isWhole() bool { return *o.Cells[o.Cell].N == *o.Cells[o.Cell].Of }

// isTotal reports whether the cell is a sum, or the number of rows in its base.
func (o Operand) isTotal() bool {
	return o.Measure.AddsUp && !o.Measure.Averages || o.Kind == metrics.Count && o.isWhole()
}

// rows returns the base of a cell that is the only one of its base.
func (o Operand) rows(size int) formula.Set {
	set, cell := formula.NoRows(size), 0
	for base := range o.bases() {
		if cell == o.Cell {
			for row := range base.Rows() {
				set.Add(row)
			}
			break
		}
		cell++
	}
	return set
}

// unevenIn lists the rows that go into only one of two totals, and counts those that
// go into both. It finds none if their bases differ by more than empty cells.
func (c *checker) unevenIn(a, b Operand) (uneven []int, even int) {
	ofA, ofB, inA, inB := a.rows(c.Table.Rows), b.rows(c.Table.Rows), c.hasValue(a), c.hasValue(b)
	for row := range c.Table.Rows {
		switch x, y := ofA.Has(row), ofB.Has(row); {
		case !x && !y:
		case !x && inA(row), !y && inB(row):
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
	numbers, _ := c.Evaluator.Numbers(o.Expression) // as it did for the figure
	return func(row int) bool { return numbers.At(row) != nil }
}

// mixedUnits flags a difference whose cells, or whose result, are in different units.
func (c *checker) mixedUnits() {
	for _, f := range c.Figures {
		if !f.Measure.KeepsUnit {
			continue
		}
		var units, named []string
		for _, other := range []*Figure{f.Operands[0].Figure, f.Operands[1].Figure, f} {
			unit := c.Metrics.UnitOf(other.Figure)
			if other == f {
				unit = f.Definition.Unit
			}
			if unit != "" && !slices.Contains(units, unit) {
				units, named = append(units, unit), append(named, other.Name+" is in "+unit)
			}
		}
		if len(units) > 1 {
			c.problems.Flag(diag.MixedUnits.Of(f.Name), f.Pos, "%s, and nothing converts them; multiply one figure's expression, and give all the same unit", strings.Join(named, " but "))
		}
	}
}
