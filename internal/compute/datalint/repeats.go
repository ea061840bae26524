package datalint

import (
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/metrics"
)

// This file finds rows that are in the file twice, and numbers that are added up once for each row that repeats them.

// idName is how a column that tells rows apart is usually headed.
var idName = pattern.Lazy(
	`(?i:^|[^a-z])(?i:id|uuid|guid)$|[a-z]I[dD]$|(?i)^(?:no\.?|#|respid|caseid|serial|respondent|submission)$|编号|序号|編號|番号|^(?:ال)?(?:رقم|معرف)`)

// repeatedRows flags whole rows that recur with their id, in a file without a key. Equal rows without an id may be
// different events.
func (c *checker) repeatedRows() {
	t := c.Table
	if c.Dataset.Key != nil || t.Repeats == 0 || t.Columns < 2 || t.Rows-t.Repeats < 2 {
		return
	}
	names := filter(t.Header, idName().MatchString)
	if t.Rows%(t.Rows-t.Repeats) == 0 && t.Rows-t.Repeats > 4 { // equally frequent rows need no idName
		names = append(names, t.Header[0])
	}
	if len(names) == 0 {
		return
	}
	wider := c.Reread(c.part, names)
	if wider == nil {
		return
	}
	for _, name := range names {
		column := wider.Column(name)
		if column == nil || len(column.Values)-1 != t.Rows-t.Repeats {
			continue
		}
		counts := column.Counts()[1:]
		if most := slices.Max(counts); most == slices.Min(counts) || most == 2 && idName().MatchString(name) {
			code := 1 + slices.Index(counts, most)
			c.problems.Flag(diag.RepeatedRows.Of(), firstPos(t, column, code),
				"%d of the %d rows repeat another in every cell, %s too, as this one with %s is repeated; delete the copies, and set key = %q in [dataset]",
				t.Repeats, t.Rows, diag.Quote(column.Name), diag.Quote(column.Values[code]), column.Name)
			return
		}
	}
}

// repeatedDivisors flags a rate, or a quotient of totals, whose divisor belongs to a place and yet is added up for
// each event there: accidents over population, say, where each accident's row repeats its town's population.
func (c *checker) repeatedDivisors(f *Figure) {
	if f.Measure.AddsUp && len(f.Expressions) == 2 {
		c.checkDivisor(f, f, f.Expressions[1], rowexpr.Operands(f.Expressions[0]) == nil)
	}
	judged := map[*Figure]bool{}
	for _, op := range f.Operations {
		if divisor := op.Cells[1].Figure; op.Operator == "/" && !op.Apart && divisor.isSum() && !judged[divisor] {
			judged[divisor] = true
			c.checkDivisor(f, divisor, divisor.Expressions[0], op.Cells[0].Kind == metrics.Count)
		}
	}
}

// checkDivisor judges a divisor of f, which the figure adding sums. DividesCount says that the numerator counts rows.
func (c *checker) checkDivisor(f, adding *Figure, divisor *rowexpr.Expr, dividesCount bool) {
	operands := rowexpr.Operands(divisor)
	if operands == nil {
		return
	}
	row := -1
	lender := slices.IndexFunc(c.Joins, func(j Join) bool { return all(operands, j.lends) })
	if lender >= 0 {
		row = adding.firstSharingPartner(c.Joins[lender].Partner)
	} else if column := c.Table.Column(operands[0]); dividesCount && len(operands) == 1 && len(column.Values) > 2 {
		row = adding.firstIfConstant(column)
	}
	if row >= 0 {
		c.problems.Flag(diag.RepeatedDivisor.Of(f.Name), f.Pos,
			"%s divides by a sum that takes the same %s once for each row that has it (again at %s); if it belongs to a place and not to the row, make those places a dataset of their own, with weight = %[2]q, and write an incidence",
			f.Name, operands[0], c.Table.Pos(row))
	}
}

// firstSharingPartner returns the first row that is joined to the same side row as an earlier row of its base, or -1.
func (f *Figure) firstSharingPartner(partnerOf func(row int) int) int {
	for base := range f.bases() {
		seen := map[int]bool{}
		for row := range base.Rows() {
			partner := partnerOf(row)
			if seen[partner] {
				return row
			}
			seen[partner] = partner >= 0
		}
	}
	return -1
}

// firstIfConstant returns the first row that repeats its base's value, if each base has only one value; or else -1.
func (f *Figure) firstIfConstant(column *dataset.Column) int {
	found := -1
	for base := range f.bases() {
		first := base.First()
		for row := range base.Rows() {
			if column.Codes.At(row) != column.Codes.At(first) {
				return -1
			}
			if found < 0 && row != first {
				found = row
			}
		}
	}
	return found
}
