package xlsx

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/imprint/imprint/internal/input/csvout"
)

// This file lays a sheet's cells out as CSV, with or without the hidden rows and columns.

// A grid gathers filled cells in their order. A sheet's own statement of its size cannot be
// trusted, so the rows are kept as text of any length, and filled up to the widest at the end.
type grid struct {
	text    []byte
	lines   []line
	columns int
}

type line struct{ end, cells int32 }

func (g *grid) rows() int { return len(g.lines) }

func (g *grid) put(row, column int, text string) error {
	switch {
	case row < max(g.rows(), 1) || column < 1 || row == g.rows() && column <= int(g.lines[row-1].cells):
		return errors.New("is out of order, so the workbook is damaged; " + saveAgain)
	case row > maxCSV/8 || int64(row)*int64(max(g.columns, column))+int64(len(g.text)+len(text)) > maxCSV:
		return fmt.Errorf(
			"would take the CSV past the limit of %d MiB; delete any stray cell far from the table, or save the sheet as CSV UTF-8 instead",
			maxCSV>>20)
	}
	for g.rows() < row {
		g.lines = append(g.lines, line{int32(len(g.text)), 0})
	}
	last := &g.lines[row-1]
	for range column - max(int(last.cells), 1) {
		g.text = append(g.text, ',')
	}
	g.text = csvout.AppendText(g.text, text)
	*last, g.columns = line{int32(len(g.text)), int32(column)}, max(g.columns, column)
	return nil
}

func (g *grid) csv() []byte {
	commas, start := bytes.Repeat([]byte(","), g.columns), int32(0)
	data := make([]byte, 0, len(g.text)+g.rows()*g.columns)
	for _, l := range g.lines {
		data = append(append(append(data, g.text[start:l.end]...), commas[max(l.cells, 1):]...), '\n')
		start = l.end
	}
	return data
}

// maxColumn is the last column of a sheet.
const maxColumn = 16384

// hidden holds the numbers of the hidden rows and columns that have been met so far, from 1 and in order.
type hidden struct {
	choice        string
	rows, columns []int
}

func (h *hidden) addColumns(first, last int) {
	for column := max(first, 1); column <= min(last, maxColumn); column++ {
		h.columns = inserted(h.columns, column)
	}
}

func inserted(sorted []int, n int) []int {
	if at, has := slices.BinarySearch(sorted, n); !has {
		return slices.Insert(sorted, at, n)
	}
	return sorted
}

// hiddenBy says what hides a cell: "column", "row" or "".
func (h *hidden) hiddenBy(row, column int) string {
	if _, has := slices.BinarySearch(h.columns, column); has {
		return "column"
	}
	if _, has := slices.BinarySearch(h.rows, row); has {
		return "row"
	}
	return ""
}

// keeps reports whether a cell goes into the CSV.
func (h *hidden) keeps(row, column int) bool {
	return h.choice != Omit || h.hiddenBy(row, column) == ""
}

// place returns the row and column in the CSV of a cell that is kept.
func (h *hidden) place(row, column int) (int, int) {
	if h.choice != Omit {
		return row, column
	}
	above, _ := slices.BinarySearch(h.rows, row)
	before, _ := slices.BinarySearch(h.columns, column)
	return row - above, column - before
}
