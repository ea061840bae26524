package locale

import (
	"slices"
	"strings"
	"time"

	"github.com/imprint/imprint/internal/rich"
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

// longDate supplies what golocales leaves out of a pattern: an era, for which it
// keeps the letter G, and a month whose short name is its full one.
func (l *Locale) longDate(t time.Time) string {
	words := strings.Split(l.dates.FormatDateLong(t), " ")
	base, _, _ := strings.Cut(l.Lang, "-")
	for i, word := range words {
		switch word {
		case "G":
			words[i] = commonEra[base]
		case "":
			words[i] = l.dates.MonthsWide()[t.Month()-1]
		}
	}
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " ")
}
