package locale

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/imprint/imprint/internal/base/rich"
)

// Date writes a day, given as YYYY-MM-DD, in the language's long form. A
// language that CLDR does not know keeps the ISO form.
func (l *Locale) Date(day string) rich.Text {
	t, err := time.Parse(time.DateOnly, day)
	if err != nil || l.dates == nil {
		return l.Digits(day)
	}
	text := l.calendarText(l.longDate(t))
	if l.RightToLeft {
		return text.RTL()
	}
	return text
}

// commonEra names the era for languages whose dates would be misread without it: Thai years are usually Buddhist.
var commonEra = map[string]string{"th": "ค.ศ."}

// firstDay is the first of a month, in languages that write only that day as an ordinal.
var firstDay = map[string]string{"fr": "1er"}

// DayOfMonth writes a day's number as it stands beside its month.
func (l *Locale) DayOfMonth(day int) rich.Text { return l.Digits(l.dayOfMonth(day)) }

func (l *Locale) dayOfMonth(day int) string {
	if first, ok := firstDay[l.base()]; ok && day == 1 {
		return first
	}
	return strconv.Itoa(day)
}

// base is the language without its script and region.
func (l *Locale) base() string {
	base, _, _ := strings.Cut(l.Lang, "-")
	return base
}

// longDate writes a date in CLDR's long form. It fills in what golocales leaves out: the era, which stays a G, and a
// month whose short name is its full name. It also applies firstDay, which CLDR lacks.
func (l *Locale) longDate(t time.Time) string {
	words := strings.Split(l.dates.FormatDateLong(t), " ")
	for i, word := range words {
		switch word {
		case "G":
			words[i] = commonEra[l.base()]
		case "1":
			words[i] = l.dayOfMonth(1)
		case "":
			words[i] = l.dates.MonthsWide()[t.Month()-1]
		}
	}
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " ")
}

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

// ShortWeekday is Weekday, abbreviated if the language does that.
func (l *Locale) ShortWeekday(day int) rich.Text {
	if l.dates == nil {
		return l.Weekday(day)
	}
	return cmp.Or(l.abbreviation(l.dates.WeekdaysAbbreviated(), day%7), l.Weekday(day))
}

// abbreviation returns one of the short names. The result is empty where CLDR has only the full name.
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
