package dataset

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// This file leaves out the rows that skip_lines names. A row goes whole, however
// many lines and cells it has.

// A lineRange is the lines of one row.
type lineRange struct{ first, last int }

// countLines counts line ends as the scanner does.
func countLines(data []byte) int {
	return bytes.Count(data, []byte("\n")) + bytes.Count(data, []byte("\r")) - bytes.Count(data, []byte("\r\n"))
}

// skips reports whether the row that starts on a line is left out.
func skips(lines []int, line int) bool {
	_, listed := slices.BinarySearch(lines, line)
	return listed
}

// checkSkipped refuses a line that skips nothing, since that means that the file
// has changed, and the other lines listed may now hold data.
func (b *builder) checkSkipped() error {
	t, rows := b.table, b.skipped
	for _, line := range t.Dialect.SkipLines {
		for len(rows) > 0 && rows[0].last < line {
			rows = rows[1:]
		}
		if line >= t.Dialect.HeaderLine && (len(rows) == 0 || line < rows[0].first) {
			return t.faultAt(min(line, b.line-1), dialectErrorf(
				"skip_lines lists %d, but no row below the header starts on that line; look at the file again, and correct every line in the list",
				line))
		}
	}
	return nil
}

// SkipSetting writes the skip_lines that leaves out some more lines, such as "skip_lines = [2, 7]".
func (t *Table) SkipSetting(lines ...int) string {
	all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(t.Dialect.SkipLines, lines))))
	return "skip_lines = " + strings.ReplaceAll(fmt.Sprint(all), " ", ", ")
}

// A strayError is the fault of a row that may not be data. Its text ends like "or, if it is a note"; withSkipping adds
// ", set skip_lines = [7]" once the row's line is known.
type strayError struct {
	error
	withAbove bool // the row below the header must be skipped too
}

// withSkipping completes a strayError for the row on a line, and returns any other error as it is.
func (b *builder) withSkipping(err error, line int) error {
	stray, ok := errors.AsType[strayError](err)
	if !ok {
		return err
	}
	lines, second := []int{line}, b.parser.header.lastLine+1
	if stray.withAbove && second < line {
		lines = append(lines, second)
	}
	return dialectErrorf("%v, set %s", stray.error, b.table.SkipSetting(lines...))
}
