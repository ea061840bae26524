package datalint

import (
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/input/dataset"
)

// This file finds lines that are left out, though they look like data.

// skippedRows flags a line of skip_lines that holds an ordinary row, as happens when a longer file replaces the old.
func (c *checker) skippedRows() {
	for _, line := range c.Table.Sample.Skipped {
		if c.isOrdinary(line.Cells) && !c.sumsNeighbours(line) {
			c.problems.Flag(diag.SkippedRow.Of(line.Cells[0]), c.linePos(line),
				"skip_lines leaves out this row (%s), which looks like the others; if the file has changed, look at it again and correct every line in the list",
				diag.QuoteSome(line.Cells))
		}
	}
}

// rowsAboveHeader flags a table above the header, which was taken for a title.
func (c *checker) rowsAboveHeader() {
	t := c.Table
	above := filter(t.Sample.Above, func(line dataset.Line) bool {
		return len(filled(line.Cells)) >= min(2, t.Columns) && !slices.Contains(t.Dialect.SkipLines, line.Number)
	})
	for i := range len(above) - 1 {
		cells, next := above[i].Cells, above[i+1].Cells
		if c.sharesNames(cells) && !c.sharesNames(next) || c.isLikeRows(cells) && c.isLikeRows(next) {
			c.problems.Flag(diag.RowsAboveHeader.Of(), c.linePos(above[i]),
				"the lines from here to the header on line %d look like a table of their own, yet they are left out as a title; if they are data, give the file one header for all its rows, and else list them in skip_lines",
				t.Dialect.HeaderLine)
			return
		}
	}
}

// secondExports flags a row that has most of the header's names. Package dataset refuses a row that has them all.
func (c *checker) secondExports() {
	echoes := c.Table.Sample.Echoes
	if len(echoes) > 3 && 2*len(echoes) > min(c.Table.Rows, 8) { // a tick box may hold its own name
		return
	}
	for _, line := range echoes {
		if c.sharesNames(line.Cells) && !slices.Contains(line.Cells, "") {
			c.problems.Flag(diag.SecondHeader.Of(line.Cells[0]), c.linePos(line),
				"this row looks like the header of another export (%s), yet it is counted as data; if the columns below it hold the same questions, set %s in [dataset]",
				diag.QuoteSome(line.Cells), c.Table.SkipSetting(line.Number))
		}
	}
}

// blankLines flags blank lines in a file of one column, where they may or may not be rows without an answer.
func (c *checker) blankLines() {
	t := c.Table
	if len(t.Header) != 1 || c.Dataset.Key != nil {
		return
	}
	const remedy = `write "" on each line that is a row without an answer, and delete the others`
	hasBlankRows := t.Dialect.BlankRowsTo > 0
	if trailing := t.Records.Blanks; trailing > 1 || trailing == 1 && hasBlankRows {
		c.problems.Flag(diag.BlankLines.Of(), t.Pos(t.Rows-1),
			"%d blank lines follow this last row and are left out, but in a file of one column they may be rows; %s",
			trailing, remedy)
	}
	spaced := hasBlankRows && t.Rows >= 7
	for row, cells := range t.Sample.Head[1:] {
		spaced = spaced && (cells[0] == "") != (t.Sample.Head[row][0] == "")
	}
	if spaced {
		c.problems.Flag(diag.BlankLines.Of(), t.Pos(0),
			"every other line is blank, and in a file of one column each counts as a row; %s", remedy)
	}
}

func (c *checker) linePos(line dataset.Line) diag.Pos {
	return diag.Pos{File: c.Table.Name, Line: line.Number}
}

// sharesNames reports whether the cells hold at least half of the header's names. A single name must be that of an id.
func (c *checker) sharesNames(cells []string) bool {
	names := fold.NewSet(c.Table.Header...)
	shared := len(fold.NewSet(filter(filled(cells), names.Has)...))
	startsWithID := names.Has(cells[0]) && idName().MatchString(cells[0])
	return (shared > 1 || startsWithID) && 2*shared >= min(c.Table.Columns, len(c.Table.Sample.Head[0]))
}

// isOrdinary reports whether a record has the shape of the rows, and no sign of being a header, a note or a total.
func (c *checker) isOrdinary(cells []string) bool {
	head := c.Table.Sample.Head
	if len(cells) != len(head[0]) || cells[0] == "" || 2*len(filled(cells)) < len(filled(head[0])) {
		return false
	}
	cell, _ := c.headerCell(cells, head)
	if cell != "" || c.sharesNames(cells) || strings.HasPrefix(cells[0], `{"`) || isNote(cells[0]) {
		return false
	}
	for position, cell := range cells {
		others := filled(c.neighbours(position))
		if c.meansEmpty(cell) || fold.Contains(others, cell) {
			continue
		}
		isWordAmongNumbers := others != nil && !isNumeral(cell) && all(others, isNumeral)
		if isWordAmongNumbers || kindOf(cell) != noLabel || mayOverlap(cell, others) {
			return false
		}
	}
	return len(filled(cells)) > 1 || c.isLikeRows(cells)
}

// isLikeRows is stricter than isOrdinary: the record must fill as many cells as the first row does, and most of its
// cells must fit their columns.
func (c *checker) isLikeRows(cells []string) bool {
	first, fitting := c.Table.Sample.Head[0], 0
	if len(cells) != len(first) || len(filled(cells)) < len(filled(first)) {
		return false
	}
	for position, cell := range cells {
		if cell != "" && fitsColumn(cell, filled(c.neighbours(position))) {
			fitting++
		}
	}
	return 2*fitting > len(cells)
}

// sumsNeighbours reports whether a skipped row may be a total without a label: in a column that is added up, it
// outweighs every row, or is the sum of the rows just above or below it.
func (c *checker) sumsNeighbours(line dataset.Line) bool {
	t := c.Table
	below := sort.Search(t.Rows, func(row int) bool { return t.Pos(row).Line > line.Number })
	for _, column := range c.addedColumns() {
		position := slices.Index(t.Header, column.Name)
		if position < 0 || position >= len(line.Cells) {
			continue
		}
		total := decimal.Of(dataset.ParseNumber(line.Cells[position], t.Dialect)).Float()
		if math.Abs(total) < leastTotal {
			continue
		}
		outweighs := total >= 2*slices.Max(column.values)
		if outweighs || column.hasRunSummingTo(total, below-1, -1) || column.hasRunSummingTo(total, below, 1) {
			return true
		}
	}
	return false
}

// hasRunSummingTo reports whether two or more rows add up to total, starting at the row from and moving by step.
func (s series) hasRunSummingTo(total float64, from, step int) bool {
	sum := 0.0
	for row := from; 0 <= row && row < s.Codes.Len(); row += step {
		value, _ := s.at(row)
		sum += value
		if row != from && isNear(sum, total) {
			return true
		}
	}
	return false
}
