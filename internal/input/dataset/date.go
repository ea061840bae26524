package dataset

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/imprint/imprint/internal/base/calendar"
	"github.com/imprint/imprint/internal/base/diag"
)

// dateFormat is how the column's dates are written. Package spec has checked the setting.
func (c *Column) dateFormat() *calendar.Format {
	if c.format == nil {
		c.format, _ = calendar.Compile(cmp.Or(c.Date, calendar.ISO))
	}
	return c.format
}

// Dates reads each of a column's values as a date.
func (t *Table) Dates(column *Column) ([]calendar.Day, error) { return readValues(column, t.Date) }

// Date reads one of a column's values as a date; the empty one is 0.
func (t *Table) Date(column *Column, code int) (calendar.Day, error) {
	day, ok := column.dateFormat().Read(column.Values[code])
	if !ok && code > 0 {
		value, format := column.Values[code], cmp.Or(column.Date, calendar.ISO)
		return 0, diag.At(t.posOf(column, code), "%s in column %s is not a date written as %s; %s",
			diag.Quote(value), diag.Quote(column.Name), diag.Quote(format), dateRemedy(column, value))
	}
	return day, nil
}

// dateRemedy proposes the formats that read the whole column, if any does.
func dateRemedy(column *Column, cell string) string {
	setting := func(key, value string) string {
		return fmt.Sprintf("%q = { %s = %s } under [columns]", column.Name, key, value)
	}
	switch formats := calendar.FormatsThatRead(column.Values[1:]); {
	case len(formats) == 1:
		return "set " + setting("date", strconv.Quote(formats[0]))
	case len(formats) > 1:
		return fmt.Sprintf("its dates could be any of %s, so ask the file's maker, and set one as in %s",
			diag.QuoteSome(formats), setting("date", strconv.Quote(formats[0])))
	case !HoldsValue(cell):
		return "correct it or, if it stands for an empty cell, set " + setting("missing", "["+diag.Quote(cell)+"]")
	}
	return "correct it, or say how all of the column's dates are written, with %Y, %m, %d, %b and %B, as in " +
		setting("date", `"%d/%m/%Y"`)
}

// HasTimes reports whether a time of day follows any of the column's dates.
func (c *Column) HasTimes() bool { return slices.ContainsFunc(c.Values, c.dateFormat().HasTime) }
