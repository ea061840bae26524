package calendar

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/bep/golocales"
)

// UsualLanguages are those whose names of months are read unless a column names its language: the built-in ones, and
// others in which data often comes. No name means two months among them.
var UsualLanguages = []string{"en", "ar", "ar-SY", "zh", "ja", "ko", "fr", "de", "es", "pt", "it", "nl"}

// Names holds the spellings of each month from January, or of each weekday from Monday, in their Plain form.
type Names [][]string

// MonthNames returns CLDR's full and short names in some languages. It is nil if CLDR lacks one of them.
func MonthNames(languages ...string) Names {
	names := make(Names, 12)
	for _, language := range languages {
		data := golocales.New(language)
		if data == nil {
			return nil
		}
		names.add(data.MonthsWide())
		names.add(data.MonthsAbbreviated())
	}
	return names
}

// WeekdayNames returns CLDR's full and short names in one of UsualLanguages.
func WeekdayNames(language string) Names {
	names, data := make(Names, 7), golocales.New(language)
	names.add(data.WeekdaysWide())
	names.add(data.WeekdaysAbbreviated())
	return append(names[1:], names[0]) // CLDR starts on Sunday
}

// UsualMonths returns the names in all of UsualLanguages. The caller must not change them.
var UsualMonths = sync.OnceValue(func() Names { return MonthNames(UsualLanguages...) })

func (n Names) add(spellings []string) {
	for i, spelling := range spellings {
		if name := strings.TrimSuffix(Plain(spelling), "."); name != "" && !slices.Contains(n[i], name) {
			n[i] = append(n[i], name)
		}
	}
}

// Number returns the number, from 1, that a Plain text names: by a whole name, or else by three or more letters that
// start one. It returns 0 if the text names none, or several, as "jui" does in French.
func (n Names) Number(text string) int {
	text = strings.TrimSuffix(text, ".")
	if number := n.only(func(name string) bool { return name == text }); number > 0 {
		return number
	}
	if utf8.RuneCountInString(text) < 3 {
		return 0
	}
	return n.only(func(name string) bool { return strings.HasPrefix(name, text) })
}

// only returns the one number that has a name which fits, or 0.
func (n Names) only(fits func(name string) bool) (number int) {
	for i, names := range n {
		if slices.ContainsFunc(names, fits) {
			if number > 0 {
				return 0
			}
			number = i + 1
		}
	}
	return number
}

// An Era counts Gregorian years from a first one.
type Era struct {
	Name      string `json:"name"` // in its Plain form
	FirstYear int    `json:"first_year"`
}

// Eras are those of modern Japan, by name and by letter, and that of the Republic of China. No library of Go has
// CLDR's eras, so a test compares these with Node's.
var Eras = []Era{
	{"明治", 1868}, {"大正", 1912}, {"昭和", 1926}, {"平成", 1989}, {"令和", 2019},
	{"m", 1868}, {"t", 1912}, {"s", 1926}, {"h", 1989}, {"r", 2019},
	{"民國", 1912}, {"民国", 1912},
}

// ReadEraYear reads a Plain text such as 令和6, r6 or 令和元, which is the first. It returns the era and the number of
// the year in it, or 0 if the text is no such year.
func ReadEraYear(text string) (Era, int) {
	for _, era := range Eras {
		if rest, ok := strings.CutPrefix(text, era.Name); ok {
			return era, number(strings.ReplaceAll(strings.TrimLeft(rest, " "), "元", "1"))
		}
	}
	return Era{}, 0
}
