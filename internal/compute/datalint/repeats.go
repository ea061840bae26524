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
var idName = pattern.Lazy(`(?i:^|[^a-z])(?i:id|uuid|guid)$|[a-z]I[dD]$|(?i)^(?:no\.?|#|respid|caseid|serial|respondent|submission)$|编号|序号|編號|番号|^(?:ال)?(?:رقم|معرف)`)

// repeatedRows flags whole rows that recur with their id, in a file without a key. Equal rows without one may be different events.
func (c *checker) repeatedRows() {
	t := c.Table
	if t.Repeats == 0 || t.Columns < 2 || t.Rows-t.Repeats < 2 {
		return
	}
	names := slices.DeleteFunc(slices.Clone(t.Header), func(name string) bool { return !idName().MatchString(name) })
	if t.Rows%(t.Rows-t.Repeats) == 0 && t.Rows-t.Repeats > 4 { // all may occur equally often, which tells without a name
		names = append(names, t.Header[0])
	}
	if len(names) == 0 {
		return
	}
	wider := c.Reread(names)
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
			c.problems.Flag(diag.RepeatedRows.Of(), t.Pos(column.Codes.First(uint32(code))), "%d of the %d rows repeat another in every cell, %s too, as this one with %s is repeated; delete the copies, and set key = %q in [dataset]",
				t.Repeats, t.Rows, diag.Quote(column.Name), diag.Quote(column.Values[code]), column.Name)
			return
		}
	}
}

// repeatedDivisors flags a rate, or a quotient of totals, whose divisor belongs to a place and is added up for each event there.
func (c *checker) repeatedDivisors() {
	for _, f := range c.Figures {
		if f.Measure.AddsUp && len(f.Expressions) == 2 {
			c.checkDivisor(f, f, f.Expressions[1], rowexpr.Operands(f.Expressions[0]) == nil)
		}
		judged := map[*Figure]bool{}
		for _, met := range f.Meetings {
			if divisor := met.Cells[1].Figure; met.Operator == "/" && divisor.isSum() && !judged[divisor] {
				judged[divisor] = true
				c.checkDivisor(f, divisor, divisor.Expressions[0], met.Cells[0].Kind == metrics.Count)
			}
		}
	}
}

// checkDivisor judges an expression that one figure adds up, and that f divides by. What is divided may be a count of rows.
func (c *checker) checkDivisor(f, adding *Figure, divisor *rowexpr.Expr, dividesCount bool) {
	operands := rowexpr.Operands(divisor)
	if operands == nil {
		return
	}
	row := -1
	if j := c.lenderOf(operands); j != nil {
		row = adding.firstSharing(j.Partner)
	} else if column := c.Table.Column(operands[0]); dividesCount && len(operands) == 1 && len(column.Values) > 2 {
		row = adding.firstIfConstant(column)
	}
	if row >= 0 {
		c.problems.Flag(diag.RepeatedDivisor.Of(f.Name), f.Pos, "%s divides by a sum that takes the same %s once for each row that has it (again at %s); if it belongs to a place and not to the row, divide by it once, with calc and a figure such as { max = '%[2]s' } by those places",
			f.Name, operands[0], c.Table.Pos(row))
	}
}

// lenderOf returns the join that lends all of some columns, if there is one.
func (c *checker) lenderOf(columns []string) *Join {
	for i, j := range c.Joins {
		isOther := func(column string) bool { _, lent := (&metrics.Join{As: j.Name}).Lends(column); return !lent }
		if !slices.ContainsFunc(columns, isOther) {
			return &c.Joins[i]
		}
	}
	return nil
}

// firstSharing returns the first row that has the partner of an earlier one in its base, or -1.
func (f *Figure) firstSharing(partnerOf func(row int) int) int {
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

// firstIfConstant returns the first row that repeats a value of its base, if each base has only one value. Otherwise it returns -1.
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
