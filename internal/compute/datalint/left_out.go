package datalint

import (
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/input/dataset"
)

// This file finds lines that are left out, though they look like data.

// skippedRows flags a line of skip_lines that holds an ordinary row, as it will once the file is replaced by a longer one.
func (c *checker) skippedRows() {
	for _, line := range c.Table.Sample.Skipped {
		if c.isOrdinary(line.Cells) && !c.sumsNeighbours(line) {
			c.problems.Flag(diag.SkippedRow.Of(line.Cells[0]), c.linePos(line), "skip_lines leaves out this row (%s), which looks like the others; if the file has changed, look at it again and correct every line in the list",
				diag.Some(line.Cells))
		}
	}
}

// rowsAboveHeader flags a table above the header, which was taken for a title.
func (c *checker) rowsAboveHeader() {
	above := slices.DeleteFunc(slices.Clone(c.Table.Sample.Above), func(line dataset.Line) bool {
		return len(filled(line.Cells)) < min(2, c.Table.Columns) || slices.Contains(c.Table.Dialect.SkipLines, line.Number)
	})
	for i, line := range above {
		heads := c.sharesNames(line.Cells) && i+1 < len(above) && !c.sharesNames(above[i+1].Cells)
		if heads || i+1 < len(above) && c.isLikeRows(line.Cells) && c.isLikeRows(above[i+1].Cells) {
			c.problems.Flag(diag.RowsAboveHeader.Of(), c.linePos(line), "the lines from here to the header on line %d look like a table of their own, yet they are left out as a title; if they are data, give the file one header for all its rows, and else list them in skip_lines",
				c.Table.Dialect.HeaderLine)
			return
		}
	}
}

// secondExports flags a row that has most of the header's names. The reader refuses one that has them all.
func (c *checker) secondExports() {
	echoes := c.Table.Sample.Echoes
	if len(echoes) > 3 && 2*len(echoes) > min(c.Table.Rows, 8) { // a tick box may hold its own name
		return
	}
	for _, line := range echoes {
		if c.sharesNames(line.Cells) && !slices.Contains(line.Cells, "") {
			c.problems.Flag(diag.SecondHeader.Of(line.Cells[0]), c.linePos(line), "this row looks like the header of another export (%s), yet it is counted as data; if the columns below it hold the same questions, set %s in [dataset]",
				diag.Some(line.Cells), c.Table.SkipSetting(line.Number))
		}
	}
}

// blankLines flags those of a file of one column that may or may not be rows without an answer.
func (c *checker) blankLines() {
	t := c.Table
	if len(t.Header) != 1 || c.Metrics.Dataset.Key != nil {
		return
	}
	const remedy = `write "" on each line that is a row without an answer, and delete the others`
	hasBlankRows := t.Dialect.BlankRowsTo > 0
	if trailing := t.Records.Blanks; trailing > 1 || trailing == 1 && hasBlankRows {
		c.problems.Flag(diag.BlankLines.Of(), t.Pos(t.Rows-1), "%d blank lines follow this last row and are left out, but in a file of one column they may be rows; %s", trailing, remedy)
	}
	spaced := hasBlankRows && t.Rows >= 7
	for row, cells := range t.Sample.Head[1:] {
		spaced = spaced && (cells[0] == "") != (t.Sample.Head[row][0] == "")
	}
	if spaced {
		c.problems.Flag(diag.BlankLines.Of(), t.Pos(0), "every other line is blank, and in a file of one column each counts as a row; %s", remedy)
	}
}

func (c *checker) linePos(line dataset.Line) diag.Pos {
	return diag.Pos{File: c.Table.Name, Line: line.Number}
}

// sharesNames reports whether some cells are at least half of the header's names. One alone must be that of an id.
func (c *checker) sharesNames(cells []string) bool {
	names := fold.NewSet(c.Table.Header...)
	shared := fold.NewSet(slices.DeleteFunc(filled(cells), func(cell string) bool { return !names.Has(cell) })...)
	return (len(shared) > 1 || names.Has(cells[0]) && idName().MatchString(cells[0])) && 2*len(shared) >= min(c.Table.Columns, len(c.Table.Sample.Head[0]))
}

// isOrdinary reports whether a record has the shape of the rows, and no sign of being a header, a note or a total.
func (c *checker) isOrdinary(cells []string) bool {
	head := c.Table.Sample.Head
	if len(cells) != len(head[0]) || cells[0] == "" || 2*len(filled(cells)) < len(filled(head[0])) || c.sharesNames(cells) {
		return false
	}
	if cell, _ := c.headerCell(cells, head); cell != "" || strings.HasPrefix(cells[0], `{"`) || isNote(cells[0]) {
		return false
	}
	for position, cell := range cells {
		others := c.sampledCells(position)
		if cell == "" || IsMarker(cell) || fold.Contains(c.Missing, cell) || fold.Contains(others, cell) {
			continue
		}
		isText := func(text string) bool { return !numeral().MatchString(text) }
		if kindOf(cell) != noLabel || others != nil && isText(cell) && !slices.ContainsFunc(others, isText) {
			return false
		}
	}
	return len(filled(cells)) > 1 || c.isLikeRows(cells)
}

// isLikeRows asks for more than isOrdinary: the record fills what the first row fills, and most of its cells fit their columns.
func (c *checker) isLikeRows(cells []string) bool {
	first, fitting := c.Table.Sample.Head[0], 0
	if len(cells) != len(first) || len(filled(cells)) < len(filled(first)) {
		return false
	}
	for position, cell := range cells {
		if cell != "" && fits(cell, c.sampledCells(position)) {
			fitting++
		}
	}
	return 2*fitting > len(cells)
}

// sampledCells returns the filled cells of one column in the first and last rows.
func (c *checker) sampledCells(position int) []string {
	return filled(c.neighbours(dataset.Sighting{Position: position}))
}

// sumsNeighbours reports whether a skipped row may be a total without a label: in a column
// that is added up, it outweighs every row or is the sum of those just above or below it.
func (c *checker) sumsNeighbours(line dataset.Line) bool {
	t := c.Table
	below := sort.Search(t.Rows, func(row int) bool { return t.Pos(row).Line > line.Number })
	for _, column := range c.addedColumns() {
		position := slices.Index(t.Header, column.Name)
		if position < 0 || position >= len(line.Cells) {
			continue
		}
		total := approximate(dataset.ParseNumber(line.Cells[position], t.Dialect))
		if math.Abs(total) < leastTotal {
			continue
		}
		if total >= 2*slices.Max(column.values) || column.hasRunOf(total, below-1, -1) || column.hasRunOf(total, below, 1) {
			return true
		}
	}
	return false
}

// hasRunOf reports whether several rows from one on, in a direction, add up to a total.
func (s series) hasRunOf(total float64, from, step int) bool {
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
