package datalint

import (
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
func (c *checker) unevenRows() {
	const most = 20 // pairs of cells that are looked into, at a pass over the rows each
	for _, f := range c.Figures {
		tried := 0
		for _, met := range f.Meetings {
			a, b := met.Cells[0], met.Cells[1]
			if met.Operator == "+" || !a.isTotal() || !b.isTotal() || a.isWhole() && b.isWhole() && *a.Cells[a.Cell].Of == *b.Cells[b.Cell].Of {
				continue
			}
			uneven, even := c.unevenIn(a, b)
			if len(uneven) > 0 && even > 0 { // a ledger has each amount in one of two columns
				c.problems.Flag(diag.UnevenRows.Of(f.Name), f.Pos, "empty cells leave %d of %d rows in only one of %s and %s (first at %s), so %s compares unlike totals; %s",
					len(uneven), max(*a.Cells[a.Cell].Of, *b.Cells[b.Cell].Of), a.Name, b.Name, c.Table.Pos(uneven[0]), f.Name, c.evenRemedy(met))
				break
			}
			tried++
			if tried == most {
				break
			}
		}
	}
}

// evenRemedy says how to take two totals over the same rows.
func (c *checker) evenRemedy(met Meeting) string {
	a, b := met.Cells[0], met.Cells[1]
	var conditions []string
	for _, column := range c.columns(rowexpr.Operands(slices.Concat(a.Expressions, b.Expressions)...)) {
		conditions = append(conditions, rowexpr.Spell(column.Name)+` != ""`)
	}
	remedy := fmt.Sprintf("give both among = '%s'", strings.Join(conditions, " and "))
	if met.Operator == "/" {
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
	return !cell.Suppressed() && *cell.N == *cell.Of
}

// isTotal reports whether the cell is a sum, or the number of rows in its base.
func (o Operand) isTotal() bool { return o.isSum() || o.Kind == metrics.Count && o.isWhole() }

// rows returns the base of a cell that is the only one of its base.
func (o Operand) rows(size int) rowexpr.Set {
	set, cell := rowexpr.NoRows(size), 0
	for base := range o.bases() {
		if cell == o.Place {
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
	numbers, _ := c.Evaluator.Numbers(o.Expressions[0]) // as it did for the figure
	return func(row int) bool { return numbers.At(row) != nil }
}

// mixedUnits flags a sum or difference whose cells, or whose result, are in different units.
func (c *checker) mixedUnits() {
	for _, f := range c.Figures {
		seen := map[[2]string]bool{}
		for _, met := range f.Meetings {
			names := [2]string{met.Cells[0].Name, met.Cells[1].Name}
			if met.Operator != "/" && !seen[names] {
				seen[names] = true
				c.compareUnits(f, met)
			}
		}
	}
}

func (c *checker) compareUnits(f *Figure, met Meeting) {
	var units, named []string
	add := func(name, unit string) {
		if unit != "" && !slices.Contains(units, unit) {
			units, named = append(units, unit), append(named, name+" is in "+unit)
		}
	}
	for _, o := range met.Cells {
		add(o.Name, c.Metrics.UnitOf(o.Figure.Figure))
	}
	if f.Measure.KeepsUnit {
		add(f.Name, f.Definition.Unit)
	}
	if len(units) > 1 {
		c.problems.Flag(diag.MixedUnits.Of(f.Name), f.Pos, "%s, and nothing converts them; multiply one figure's expression, and give all the same unit", strings.Join(named, " but "))
	}
}
