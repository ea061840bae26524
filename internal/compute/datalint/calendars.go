package datalint

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/imprint/imprint/internal/base/calendar"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/input/dataset"
)

// This file finds dates that would be read in the wrong century: those of another calendar, and years of two digits.

// An era is the years of another calendar that are about the present, and the Gregorian years that lie around them.
// A column with any of the latter is history or a projection, and really reaches that far.
type era struct {
	name             string
	from, to         int
	nearFrom, nearTo int
	// longMonths is the last month that may have 31 days: the solar Hijri calendar has six, and the lunar one none.
	longMonths int
	conversion string
}

var eras = []era{
	{"the Buddhist calendar", 2443, 2643, 2150, 2900, 12, "subtract 543 from such years in the file"},
	{"a Hijri calendar", 1300, 1500, 1000, 1800, 6, "convert such dates in the file"},
}

// fullDate is a year, month and day in numbers, with the year first or last.
var fullDate = pattern.Lazy(`^(?:[0-9]{4}[-/.][0-9]{1,2}[-/.][0-9]{1,2}|[0-9]{1,2}[-/.][0-9]{1,2}[-/.][0-9]{4})\b`)

// otherCalendars flags a column of dates even if no figure takes the row in, since where may drop it for its year.
func (c *checker) otherCalendars() {
	for _, column := range c.dateColumns() {
		years := make([]int, len(column.Values))
		for code := 1; code < len(years); code++ {
			years[code] = c.yearOf(column, code)
		}
		for _, e := range eras {
			if code := c.firstOfEra(column, years, e); code > 0 {
				c.problems.Flag(diag.OtherCalendar.Of(column.Name), firstPos(c.Table, column, code),
					"%s in column %s seems to be a date of %s, but Imprint reads every date as Gregorian, and so takes it for one of the year %d; %s",
					diag.Quote(column.Values[code]), diag.Quote(column.Name), e.name, years[code], e.conversion)
			}
		}
	}
}

// lateCenturies flags years of two digits that are read as days after the report's date, unless first_year says that
// they are. Like otherCalendars, it looks at all rows.
func (c *checker) lateCenturies() {
	today, isDated := calendar.Parse(c.Metrics.Date)
	for _, column := range c.dateColumns() {
		if !isDated || column.FirstYear != 0 || !strings.Contains(column.Date, "%y") {
			continue
		}
		days, _ := c.Table.Dates(column) // the figure that reads them reports an error
		first, firstYear := 0, today.Year()-99
		for code, day := range days {
			if day > today && !fold.Contains(c.Unseen, column.Values[code]) {
				first, firstYear = cmp.Or(first, code), min(firstYear, day.Year()-100)
			}
		}
		if first > 0 {
			c.problems.Flag(diag.LateCentury.Of(column.Name), firstPos(c.Table, column, first),
				"%s in column %s is read as %s, which is after the report's date; if it is a century earlier, add first_year = %d to the column's entry under [columns], as the earliest year that two digits can mean",
				diag.Quote(column.Values[first]), diag.Quote(column.Name), days[first], firstYear)
		}
	}
}

// dateColumns returns the columns that are read as dates, and those of dates whose values are a group's members.
func (c *checker) dateColumns() []*dataset.Column {
	var grouped []string
	for _, f := range c.Figures {
		for _, g := range f.Groupings {
			grouped = append(grouped, g.Column)
		}
	}
	names := slices.Clone(c.Used.Dated)
	for _, column := range c.columns(grouped) {
		isDate := func(value string) bool { return fullDate().MatchString(fold.Digits(value)) }
		if column.Date != "" || all(column.Values[1:], isDate) {
			names = append(names, column.Name)
		}
	}
	return c.columns(names)
}

// yearOf returns the year of one of a column's dates, or 0. It goes by the digits if it can, since that is quicker, and
// another calendar has days, such as the 30th of the second month, that cannot be read.
func (c *checker) yearOf(column *dataset.Column, code int) int {
	isNoDigit := func(r rune) bool { return r < '0' || r > '9' }
	for run := range strings.FieldsFuncSeq(fold.Digits(column.Values[code]), isNoDigit) {
		if len(run) == 4 {
			year, _ := strconv.Atoi(run)
			return year
		} else if len(run) > 4 {
			break
		}
	}
	if day, err := c.Table.Date(column, code); err == nil {
		return day.Year()
	}
	return 0
}

// firstOfEra returns the code of the first date that is of an era, or 0 if the column shows such dates to be Gregorian.
func (c *checker) firstOfEra(column *dataset.Column, years []int, e era) (first int) {
	for code, year := range years {
		if year < e.from || year > e.to {
			if e.nearFrom <= year && year <= e.nearTo {
				return 0
			}
			continue
		}
		if day, err := c.Table.Date(column, code); err == nil && day.OfMonth() == 31 && day.Month() > e.longMonths {
			return 0
		}
		if first == 0 && !fold.Contains(c.Unseen, column.Values[code]) {
			first = code
		}
	}
	return first
}
