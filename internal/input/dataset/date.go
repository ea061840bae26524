package dataset

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/imprint/imprint/internal/base/calendar"
	"github.com/imprint/imprint/internal/base/diag"
)

// dateFormat is how the column's dates are written. Package spec has checked the setting.
func (c *Column) dateFormat() *calendar.Format {
	if c.format == nil {
		c.format, _ = c.DateSettings().Compile()
	}
	return c.format
}

// Dates reads each of a column's values as a date.
func (t *Table) Dates(column *Column) ([]calendar.Day, error) { return readValues(column, t.Date) }

// Date reads one of a column's values as a date; the empty one is 0.
func (t *Table) Date(column *Column, code int) (calendar.Day, error) {
	day, ok := column.dateFormat().Read(column.Values[code])
	if !ok && code > 0 {
		value, format := column.Values[code], column.DateSettings().Format
		return 0, diag.At(t.posOf(column, code), "%s in column %s is not a date written as %s; %s",
			diag.Quote(value), diag.Quote(column.Name), diag.Quote(format), dateRemedy(column, value))
	}
	return day, nil
}

// exampleFirstYear is what messages propose for years of two digits that may be of either century.
const exampleFirstYear = 1930

// dateRemedy proposes the settings that read the whole column, if any do.
func dateRemedy(column *Column, cell string) string {
	entry := func(settings string) string { return fmt.Sprintf("%q = { %s } under [columns]", column.Name, settings) }
	firstYear := fmt.Sprintf(", first_year = %d", exampleFirstYear)
	const aboutCentury = ", where first_year is the earliest year that two digits can mean"

	declared := column.DateSettings()
	declared.FirstYear = exampleFirstYear
	if format, err := declared.Compile(); err == nil && column.FirstYear == 0 {
		if _, ok := format.Read(cell); ok {
			return "its year may be of either century, so set " +
				entry("date = "+strconv.Quote(column.Date)+firstYear) + aboutCentury
		}
	}
	formats, more, note := calendar.FormatsThatRead(column.Values[1:]), "", ""
	if formats == nil {
		formats, more, note = calendar.FormatsThatReadFrom(exampleFirstYear, column.Values[1:]), firstYear, aboutCentury
	}
	switch {
	case len(formats) == 1:
		return "set " + entry("date = "+strconv.Quote(formats[0])+more) + note
	case len(formats) > 1:
		return fmt.Sprintf("its dates could be any of %s, so ask the file's maker, and set one as in %s%s",
			diag.QuoteSome(formats), entry("date = "+strconv.Quote(formats[0])+more), note)
	case !HoldsValue(cell):
		return "correct it or, if it stands for an empty cell, set " + entry("missing = ["+diag.Quote(cell)+"]")
	case column.dateFormat().Months != nil && column.Language == "":
		return "correct it or, if its month is named in another language, give that language's tag, as in " +
			entry("date = "+strconv.Quote(column.Date)+`, language = "pl"`)
	}
	return "correct it, or say how all of the column's dates are written, as in " + entry(`date = "%d/%m/%Y"`) +
		", with " + calendar.Codes
}

// HasTimes reports whether a time of day stands beside any of the column's dates.
func (c *Column) HasTimes() bool { return slices.ContainsFunc(c.Values, c.dateFormat().HasTime) }
