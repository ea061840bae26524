package locale

import (
	"cmp"
	"strconv"

	"github.com/imprint/imprint/internal/base/rich"
)

// Month names a month, from 1. A language that CLDR does not know has its number.
func (l *Locale) Month(month int) rich.Text {
	if l.dates == nil {
		return l.Digits(strconv.Itoa(month))
	}
	name := l.dates.MonthsWide()[month-1]
	if l.Unspaced() { // 1月, as beside a year, not 一月. The short name is empty where it is the same.
		name = cmp.Or(l.dates.MonthsAbbreviated()[month-1], name)
	}
	return l.calendarText(name)
}

// Weekday names a day of the week, from 1 for Monday, as Month does.
func (l *Locale) Weekday(day int) rich.Text {
	if l.dates == nil {
		return l.Digits(strconv.Itoa(day))
	}
	return l.calendarText(l.dates.WeekdaysWide()[day%7])
}

// ShortMonth is Month, abbreviated if the language does that.
func (l *Locale) ShortMonth(month int) rich.Text {
	if l.dates == nil {
		return l.Month(month)
	}
	return cmp.Or(l.abbreviation(l.dates.MonthsAbbreviated(), month-1), l.Month(month))
}

// ShortWeekday is the same for Weekday.
func (l *Locale) ShortWeekday(day int) rich.Text {
	if l.dates == nil {
		return l.Weekday(day)
	}
	return cmp.Or(l.abbreviation(l.dates.WeekdaysAbbreviated(), day%7), l.Weekday(day))
}

// abbreviation is empty where CLDR has none but the full name.
func (l *Locale) abbreviation(names []string, index int) rich.Text {
	if index >= len(names) {
		return rich.Text{}
	}
	return l.calendarText(names[index])
}

// calendarText takes a date or a name from CLDR, and gives it the language's digits.
func (l *Locale) calendarText(text string) rich.Text {
	return rich.Plain(l.symbols.digits.Replace(directionMarks.Replace(text)))
}
