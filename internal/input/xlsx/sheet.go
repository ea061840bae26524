package xlsx

import (
	"encoding/xml"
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
	row, column int // of the last cell, from 1
}

func (b *book) convert(t tab, ofHidden string) (*Sheet, error) {
	c := &conversion{book: b, mergedDown: map[int]int{}, hidden: hidden{choice: ofHidden}}
	if err := b.walk(t.part, maxSheet, c.visit); err != nil {
		return nil, err
	}
	g := &c.grid
	if g.columns == 0 {
		return nil, errors.New("it is empty; name another with --sheet")
	}
	sheet := &Sheet{Name: t.Name, CSV: g.csv(), Rows: g.rows(), Columns: g.columns, MergedDownTo: c.mergedDown}
	for _, n := range c.notes {
		sheet.Notes = append(sheet.Notes, b.path+": "+n.String())
	}
	return sheet, nil
}

func (c *conversion) visit(start *xml.StartElement, decode func(any) error) error {
	attribute := func(name string) string {
		for _, a := range start.Attr {
			if a.Name.Local == name {
				return a.Value
			}
		}
		return ""
	}
	number := func(name string) int { n, _ := strconv.Atoi(attribute(name)); return n }
	isHidden := func(size string) bool {
		hidden, _ := strconv.ParseBool(attribute("hidden"))
		return hidden || attribute(size) == "0"
	}
	switch start.Name.Local {
	case "col":
		if isHidden("width") {
			c.hidden.addColumns(number("min"), number("max"))
		}
	case "row":
		c.row, c.column = c.row+1, 0
		if number("r") > 0 {
			c.row = number("r")
		}
		if isHidden("ht") {
			c.hidden.rows = inserted(c.hidden.rows, c.row)
		}
	case "c":
		var stored cell
		if err := decode(&stored); err != nil {
			return err
		}
		return c.add(&stored)
	case "mergeCell":
		c.addNote(merged, attribute("ref"))
		from, to, _ := strings.Cut(attribute("ref"), ":")
		column, top := parseAddress(from)
		if _, bottom := parseAddress(to); bottom > top && c.hidden.keeps(0, column) {
			bottom, column = c.hidden.place(bottom, column)
			c.mergedDown[column-1] = max(c.mergedDown[column-1], bottom)
		}
	case "extLst", "drawing", "controls", "oleObjects", "customSheetViews": // which have rows and columns of their own
		return decode(&struct{}{})
	}
	return nil
}

func (c *conversion) add(stored *cell) error {
	c.column++
	if stored.Address != "" {
		c.column, c.row = parseAddress(stored.Address)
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
	if c.manual && stored.Formula != nil {
		c.addNote(notCurrent, address())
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
