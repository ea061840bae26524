package xlsx

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// A conversion is a sheet on its way to CSV.
type conversion struct {
	*book
	grid        grid
	notes       []*noteCount // in the order in which they were met
	mergedDown  map[int]int
	hidden      hidden
	results     results
	row, column int // of the last cell, from 1
}

func (b *book) convert(t tab, ofHidden string) (*Sheet, error) {
	c := &conversion{book: b, mergedDown: map[int]int{}, hidden: hidden{choice: ofHidden}}
	if err := b.walk(t.part, maxSheet, c.visit); err != nil {
		return nil, err
	}
	if address := c.results.placeholder(); address != "" {
		return nil, fmt.Errorf("cell %s %w", address, errNoValue)
	}
	g := &c.grid
	if g.columns == 0 {
		return nil, errors.New("it is empty; name another with --sheet")
	}
	sheet := &Sheet{Name: t.Name, CSV: g.csv(), Rows: g.rows(), Columns: g.columns, MergedDownTo: c.mergedDown}
	for _, n := range c.notes {
		sheet.Notes = append(sheet.Notes, n.String())
	}
	return sheet, nil
}

func (c *conversion) visit(w *walker) error {
	isHidden := func(size string) bool {
		hidden := w.attribute("hidden")
		return hidden == "1" || strings.EqualFold(hidden, "true") || w.attribute(size) == "0"
	}
	switch string(w.name()) {
	case "col":
		if isHidden("width") {
			c.hidden.addColumns(w.number("min"), w.number("max"))
		}
	case "row":
		c.row, c.column = c.row+1, 0
		if w.number("r") > 0 {
			c.row = w.number("r")
		}
		if isHidden("ht") {
			c.hidden.rows = inserted(c.hidden.rows, c.row)
		}
	case "c":
		stored := readCell(w)
		return c.add(&stored)
	case "mergeCell":
		c.addNote(merged, w.attribute("ref"))
		from, to, _ := strings.Cut(w.attribute("ref"), ":")
		column, top := parseAddress(from)
		if _, bottom := parseAddress(to); bottom > top && c.hidden.keeps(0, column) {
			bottom, column = c.hidden.place(bottom, column)
			c.mergedDown[column-1] = max(c.mergedDown[column-1], bottom)
		}
	case "extLst", "drawing", "controls", "oleObjects", "customSheetViews": // which have rows and columns of their own
		w.skip()
	}
	return nil
}

func (c *conversion) add(stored *cell) error {
	c.column++
	if stored.address != "" {
		c.column, c.row = parseAddress(stored.address)
	}
	address := func() string { return columnName(c.column) + strconv.Itoa(c.row) }
	text, n, err := c.text(stored)
	if where := c.hidden.hiddenBy(c.row, c.column); where != "" && (text != "" || err != nil) {
		if c.hidden.choice == "" {
			return fmt.Errorf(
				"cell %s holds a value, and its %s is hidden; give --hidden omit to leave all hidden rows and columns out, or --hidden include to take them as data",
				address(), where)
		}
		c.addNote(hiddenNotes[c.hidden.choice], address())
	}
	if !c.hidden.keeps(c.row, c.column) {
		return nil
	}
	if err == nil && text != "" {
		row, column := c.hidden.place(c.row, c.column)
		err = c.grid.put(row, column, text)
	}
	if err != nil {
		return fmt.Errorf("cell %s %w", address(), err)
	}
	if n != "" {
		c.addNote(n, address())
	}
	if c.manual && stored.isFormula {
		c.addNote(notCurrent, address())
	}
	if c.uncalculated {
		c.results.add(stored, c.row, c.column)
	}
	return nil
}

// parseAddress reads an address such as AB12. It returns zeros for anything else.
func parseAddress(address string) (column, row int) {
	digits := strings.TrimLeft(address, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
	letters := address[:len(address)-len(digits)]
	row, err := strconv.Atoi(digits)
	if err != nil || len(letters) > 3 {
		return 0, 0
	}
	for _, letter := range letters {
		column = 26*column + int(letter-'A') + 1
	}
	return column, row
}

func columnName(column int) (name string) {
	for ; column > 0; column = (column - 1) / 26 {
		name = string(rune('A'+(column-1)%26)) + name
	}
	return name
}

// A note names a way in which the CSV differs from what the sheet shows.
type note string

const (
	merged = note(
		"of merged cells only the first has the value, and the others are empty, so fill any that are data, or give their column fill_down")
	errorValue note = "error values, such as #DIV/0!, are written as text"
	percentage note = "percentages are written as they are stored, so 12.5% is 0.125"
	noDate     note = "numbers that are shown as dates, but are no day of the years 1 to 9999, are written as numbers"
	earlyDate       = note(
		"dates before March 1900 are written as the program that saved them shows them, and Excel and LibreOffice differ there by a day")
	longNumber note = "whole numbers of more than 15 digits are rounded, so store codes as text"
	notCurrent note = "the workbook calculates only on request, so the stored values of formulas may be out of date"
)

// A noteCount is a note, with how often and where it applies.
type noteCount struct {
	note
	places []string // the first few
	count  int
}

func (c *conversion) addNote(n note, place string) {
	const shown = 3
	for _, known := range c.notes {
		if known.note == n {
			known.count++
			if len(known.places) < shown {
				known.places = append(known.places, place)
			}
			return
		}
	}
	c.notes = append(c.notes, &noteCount{n, []string{place}, 1})
}

func (n *noteCount) String() string {
	places := strings.Join(n.places, ", ")
	if more := n.count - len(n.places); more > 0 {
		places += fmt.Sprintf(" and %d more", more)
	}
	return fmt.Sprintf("%s (%s)", n.note, places)
}

var hiddenNotes = map[string]note{
	Omit:    "hidden rows and columns are left out",
	Include: "hidden rows and columns are included like any other",
}
