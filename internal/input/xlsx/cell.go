package xlsx

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/diag"
)

// A cell is a c element of a sheet's XML.
type cell struct {
	address   string // may be lacking
	kind      string
	style     int
	value     string // stored, or inline
	hasValue  bool
	isFormula bool
	array     string // the cells that its formula fills, such as B2:B9, if it is an array formula
}

func readCell(w *walker) cell {
	c := cell{address: w.attribute("r"), kind: w.attribute("t"), style: w.number("s")}
	for outside := w.depth - 1; w.descend(outside); {
		switch string(w.name()) {
		case "v":
			if c.kind != "inlineStr" {
				c.value, c.hasValue = w.text(), true
			}
		case "is":
			c.value, c.hasValue = w.richText(), true
		case "f":
			c.isFormula = true
			if w.attribute("t") == "array" {
				c.array = w.attribute("ref")
			}
		default:
			w.skip()
		}
	}
	return c
}

var errNoValue = errors.New(
	"has a formula without a stored value, as when a program wrote the file; open it in Excel or LibreOffice, recalculate it (Ctrl+Alt+F9, or Ctrl+Shift+F9) and save it")

// text returns what the CSV holds for a cell, and a note if that may surprise.
func (b *book) text(c *cell) (string, note, error) {
	stored, isText := c.value, c.kind == "inlineStr" || c.kind == "str" && c.hasValue
	if c.isFormula && stored == "" && !isText {
		return "", "", errNoValue
	}
	switch {
	case c.kind == "inlineStr":
		return stored, "", nil
	case c.kind == "str" || stored == "":
		return unescape(stored), "", nil
	case c.kind == "e":
		return stored, errorValue, nil
	case c.kind == "d":
		return withoutMidnight(stored), "", nil
	case c.kind == "b":
		truth, err := strconv.ParseBool(stored)
		if err != nil {
			return "", "", unreadable(stored)
		}
		return strings.ToUpper(strconv.FormatBool(truth)), "", nil
	case c.kind == "s":
		index, err := strconv.Atoi(stored)
		if err != nil || index < 0 || index >= len(b.texts) {
			return "", "", unreadable(stored)
		}
		return b.texts[index], "", nil
	}
	return b.number(stored, c.style)
}

func unreadable(stored string) error {
	return fmt.Errorf(
		"holds %s, which is no value of its type, so the workbook is damaged; %s", diag.Quote(stored), saveAgain)
}

func (b *book) number(stored string, style int) (string, note, error) {
	value, err := strconv.ParseFloat(strings.TrimSpace(stored), 64)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		return "", "", unreadable(stored)
	}
	f := asNumber
	if 0 <= style && style < len(b.formats) {
		f = b.formats[style]
	}
	if f != asNumber && f != asPercentage {
		switch date := b.epoch.write(value, f); {
		case date == "":
			return significant(value), noDate, nil
		case b.epoch != from1904 && f != asDuration && 1 <= value && value < 61:
			return date, earlyDate, nil
		default:
			return date, "", nil
		}
	}
	switch text := significant(value); {
	case f == asPercentage:
		return text, percentage, nil
	case decimal.Digits(stored) && strings.TrimLeft(stored, "0") != strings.TrimLeft(text, "0"):
		return text, longNumber, nil
	default:
		return text, "", nil
	}
}

// significant writes the 15 digits that a spreadsheet keeps, so 0.1 + 0.2 is 0.3.
func significant(value float64) string {
	if value == 0 {
		return "0" // not -0
	} else if short := strconv.FormatFloat(value, 'f', -1, 64); len(short) <= 15 {
		return short
	}
	rounded, err := strconv.ParseFloat(strconv.FormatFloat(value, 'e', 14, 64), 64)
	if err != nil { // the very largest numbers round past the range
		rounded = value
	}
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}
