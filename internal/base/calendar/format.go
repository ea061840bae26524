package calendar

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/pattern"
)

// ISO is how a column's dates are written unless the report says otherwise.
const ISO = "%Y-%m-%d"

// A time of day may stand before or after any date, as in T10:30:00.5+09:00, 下午3:04 or 3:04:05 午後 GMT+9. It is
// ignored, so the few words around its digits may be of any language.
const (
	clock      = `[0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:[.,][0-9]+)?)?`
	timeBefore = `(` + clock + `[^0-9]{0,12} )?`
	timeAfter  = `((?:t|[,،]? +[^0-9]{0,12})` + clock + `[^0-9]{0,16}(?:[+-][0-9:]{1,5})?)?`
)

// Settings say how a column's dates are written.
type Settings struct {
	Format    string // such as %d/%m/%Y
	Language  string // of the months' names; empty for any of UsualLanguages
	FirstYear int    // of the hundred that two digits can mean; see Format.shortYear for 0
}

// A Format reads dates that are written in one way.
type Format struct {
	Step   string // names the period that each date stands for: day, week, month or year
	Months Names  // nil unless the dates name their months
	Eras   []Era  // nil unless they name their eras

	firstYear int
	pattern   *regexp.Regexp // with a group for the time before, for each field and for the time after
	fields    []field
}

// Compile reads a format, with no further Settings.
func Compile(format string) (*Format, error) { return Settings{Format: format}.Compile() }

var formatPart = pattern.Lazy(`(?s)%.?|[^%]+`)

// Compile checks the settings, and returns the Format that they describe.
func (s Settings) Compile() (*Format, error) {
	f, expression := &Format{firstYear: s.FirstYear}, ""
	parts := formatPart().FindAllString(fold.Trim(plainSigns(s.Format)), -1)
	isDigits := func(i int) bool { return 0 <= i && i < len(parts) && fieldOf(parts[i]).isDigits() }
	for i, part := range parts {
		field := fieldOf(part)
		switch {
		case part[0] != '%':
			expression += regexp.QuoteMeta(fold.Case(part))
			continue
		case field.unit == "":
			return nil, fmt.Errorf("%s has no meaning in a date; use %s, and leave out any time of day", part, Codes)
		case isDigits(i-1) || isDigits(i+1): // or 2017111 could be two dates
			expression += "(" + cmp.Or(field.pattern, `[0-9]{2}`) + ")"
		default:
			expression += "(" + cmp.Or(field.pattern, `[0-9]{1,2}`) + ")"
		}
		f.fields = append(f.fields, field)
	}
	f.Step = stepOf(f.fields)
	if f.Step == "" {
		return nil, errors.New(
			`a date has one year, and may have a week, or a month and then a day; write it like "%d/%m/%Y"`)
	}
	if err := f.takeNames(s, parts); err != nil {
		return nil, err
	}
	var err error
	f.pattern, err = regexp.Compile("^" + timeBefore + expression + timeAfter + "$")
	return f, err
}

// takeNames gives the format the names that its codes need, and refuses a setting that no code uses.
func (f *Format) takeNames(s Settings, codes []string) error {
	namesMonths := slices.Contains(codes, "%b") || slices.Contains(codes, "%B")
	switch {
	case s.FirstYear != 0 && !slices.Contains(codes, "%y"):
		return errors.New("first_year is for years of two digits; put it beside a date with %y, or remove it")
	case s.FirstYear < 0 || s.FirstYear > 9900 || 0 < s.FirstYear && s.FirstYear < 100:
		return errors.New("first_year is the earliest year that two digits can mean; write it in full, like 1930")
	case s.Language != "" && !namesMonths:
		return errors.New("language is for the names of months; put it beside a date with %B, or remove it")
	case s.Language != "":
		f.Months = MonthNames(s.Language)
		if f.Months == nil {
			return fmt.Errorf(`no names of months are known in %s; write a language's tag, such as "pl" or "ar-MA"`,
				diag.Quote(s.Language))
		}
	case namesMonths:
		f.Months = UsualMonths()
	}
	if slices.Contains(codes, "%E") {
		f.Eras = Eras
	}
	return nil
}

// plainSigns writes digits in ASCII and every space alike, and drops the invisible marks of direction.
func plainSigns(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r < unicode.MaxASCII:
		case r == '\u00a0' || r == '\u202f' || r == '\u3000':
			return ' '
		case unicode.Is(unicode.Bidi_Control, r):
			return -1
		}
		return r
	}, fold.Digits(text))
}

// Plain returns the form in which dates and their names are matched.
func Plain(text string) string { return fold.Key(plainSigns(text)) }

// Read reads a cell, and reports whether it is a date that exists. A week, month or year gives its first day.
func (f *Format) Read(cell string) (Day, bool) {
	match := f.pattern.FindStringSubmatch(Plain(cell))
	if match == nil {
		return 0, false
	}
	year, month, week, day := 0, 1, 0, 1
	for i, field := range f.fields {
		switch n := field.read(f, match[i+2]); field.unit {
		case "year":
			year = n
		case "month":
			month = n
		case "week":
			week = n
		default:
			day = n
		}
	}
	if f.Step == "week" {
		return WeekOf(year, week, time.Monday)
	}
	return DayOf(year, month, day)
}

// HasTime reports whether a cell has a time of day beside its date.
func (f *Format) HasTime(cell string) bool {
	match := f.pattern.FindStringSubmatch(Plain(cell))
	return match != nil && match[1]+match[len(match)-1] != ""
}
