package xlsx

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/pattern"
)

// A cell is a c element of a sheet's XML.
type cell struct {
	Address string    `xml:"r,attr"` // may be lacking
	Type    string    `xml:"t,attr"`
	Style   int       `xml:"s,attr"`
	Formula *struct{} `xml:"f"`
	Value   *string   `xml:"v"`
	Inline  richText  `xml:"is"`
}

// richText has no field for the reading aids that Japanese Excel stores beside a text.
type richText struct {
	Whole string   `xml:"t"`
	Runs  []string `xml:"r>t"`
}

func (t richText) String() string { return unescape(t.Whole + strings.Join(t.Runs, "")) }

var escape = pattern.Lazy(`_x[0-9A-Fa-f]{4}_`)

// unescape restores the characters that XML cannot hold, which are written like _x000D_.
func unescape(text string) string {
	return escape().ReplaceAllStringFunc(text, func(match string) string {
		code, _ := strconv.ParseUint(match[2:6], 16, 16)
		return string(rune(code))
	})
}

var errNoValue = errors.New(
	"has a formula without a stored value, as when a program wrote the file; open it in Excel or LibreOffice, recalculate it (Ctrl+Alt+F9, or Ctrl+Shift+F9) and save it")

// text returns what the CSV holds for a cell, and a note if that may surprise.
func (b *book) text(c *cell) (string, note, error) {
	var stored string
	if c.Value != nil {
		stored = *c.Value
	}
	if c.Formula != nil && b.lacksResult(c, stored) {
		return "", "", errNoValue
	}
	switch {
	case c.Type == "inlineStr":
		return c.Inline.String(), "", nil
	case c.Type == "str" || stored == "":
		return unescape(stored), "", nil
	case c.Type == "e":
		return stored, errorValue, nil
	case c.Type == "d":
		return withoutMidnight(stored), "", nil
	case c.Type == "b":
		truth, err := strconv.ParseBool(stored)
		if err != nil {
			return "", "", unreadable(stored)
		}
		return strings.ToUpper(strconv.FormatBool(truth)), "", nil
	case c.Type == "s":
		index, err := strconv.Atoi(stored)
		if err != nil || index < 0 || index >= len(b.texts) {
			return "", "", unreadable(stored)
		}
		return b.texts[index], "", nil
	}
	return b.number(stored, c.Style)
}

// lacksResult reports whether a formula was never worked out. Some programs then store
// nothing, and others a 0 with a request to calculate the workbook when it is opened.
func (b *book) lacksResult(c *cell, stored string) bool {
	isText := c.Type == "inlineStr" || c.Type == "str" && c.Value != nil
	return stored == "" && !isText || b.uncalculated && stored == "0"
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
	}
	rounded, err := strconv.ParseFloat(strconv.FormatFloat(value, 'e', 14, 64), 64)
	if err != nil { // the very largest numbers round past the range
		rounded = value
	}
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}
