package xlsx

import "slices"

// maxColumn is the last column of a sheet.
const maxColumn = 16384

var hiddenNotes = map[string]note{
	Omit:    "hidden rows and columns are left out",
	Include: "hidden rows and columns are included like any other",
}

// hidden is the hidden rows and columns that a sheet has shown so far, each from 1 and in order.
type hidden struct {
	choice        string
	rows, columns []int
}

func (h *hidden) addRow(row int) { h.rows = inserted(h.rows, row) }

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

// whereOf says what hides a cell: "column", "row" or "".
func (h *hidden) whereOf(row, column int) string {
	if _, has := slices.BinarySearch(h.columns, column); has {
		return "column"
	}
	if _, has := slices.BinarySearch(h.rows, row); has {
		return "row"
	}
	return ""
}

// keeps reports whether a cell goes into the CSV.
func (h *hidden) keeps(row, column int) bool { return h.choice != Omit || h.whereOf(row, column) == "" }

// place returns the row and column in the CSV of a cell that it keeps.
func (h *hidden) place(row, column int) (int, int) {
	if h.choice != Omit {
		return row, column
	}
	above, _ := slices.BinarySearch(h.rows, row)
	before, _ := slices.BinarySearch(h.columns, column)
	return row - above, column - before
}
