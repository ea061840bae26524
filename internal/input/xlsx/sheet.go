package xlsx

import (
	"encoding/xml"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// isEmpty reports whether a sheet is known to hold nothing.
func (b *book) isEmpty(t tab) bool {
	return b.walk(t.part, maxSheet, func(start *xml.StartElement, _ func(any) error) error {
		if name := start.Name.Local; name == "v" || name == "f" || name == "is" {
			return errors.New("it is not")
		}
		return nil
	}) == nil
}

// A conversion is a sheet on its way to CSV.
type conversion struct {
	*book
	grid        grid
	notes       notes
	mergedDown  map[int]int
	hidden      hidden
	row, column int // of the last cell, from 1
}

func (b *book) convert(t tab, ofHidden string) (*Sheet, error) {
	c := &conversion{book: b, mergedDown: map[int]int{}, hidden: hidden{choice: ofHidden}}
	if err := b.walk(t.part, maxSheet, c.visit); err != nil {
		return nil, err
	}
	if c.grid.columns == 0 {
		return nil, errors.New("it is empty; name another with --sheet")
	}
	return &Sheet{Name: t.Name, CSV: c.grid.csv(), Rows: c.grid.rows(), Columns: c.grid.columns, MergedDownTo: c.mergedDown, Notes: c.notes.texts()}, nil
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
			c.hidden.addRow(c.row)
		}
	case "c":
		var stored cell
		if err := decode(&stored); err != nil {
			return err
		}
		return c.add(&stored)
	case "mergeCell":
		c.notes.add(merged, attribute("ref"))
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
	if where := c.hidden.whereOf(c.row, c.column); where != "" && (text != "" || err != nil) {
		if c.hidden.choice == "" {
			return fmt.Errorf("cell %s holds a value, and its %s is hidden; give --hidden omit to leave all hidden rows and columns out, or --hidden include to take them as data", address(), where)
		}
		c.notes.add(hiddenNotes[c.hidden.choice], address())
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
		c.notes.add(n, address())
	}
	if c.manual && stored.Formula != nil {
		c.notes.add(notCurrent, address())
	}
	return nil
}

// parseAddress reads one such as AB12. The row is 0 if it is none.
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
