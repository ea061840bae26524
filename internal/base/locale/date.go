package locale

import (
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

// commonEra has the era of the languages that name it in a date, and would be misread without: Thai years are usually Buddhist.
var commonEra = map[string]string{"th": "ค.ศ."}

// firstDay has the first of a month, for the languages that write it as an ordinal and the other days as plain numbers.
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

// longDate supplies what golocales leaves out of a pattern: an era, for which it
// keeps the letter G, and a month whose short name is its full one. CLDR itself lacks the firstDay.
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
