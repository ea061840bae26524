package calendar

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/pattern"
)

// ISO is how a column's dates are written unless the report says otherwise.
const ISO = "%Y-%m-%d"

// timeOfDay may follow any date: 10:30, T10:30:00.5+09:00 or 3:04 PM GMT.
const timeOfDay = `((?:t|,? +)[0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:[.,][0-9]+)?)?` +
	`(?:[ \x{202f}]?[ap]\.?m\.?)? ?[a-z]{0,5}(?:[+-][0-9:]{1,5})?)?`

var formatPart = pattern.Lazy(`(?s)%.?|[^%]+`)

// A Format is a way to write dates, such as %d/%m/%Y.
type Format struct {
	pattern *regexp.Regexp
	fields  string // Y, m or d for each group of the pattern
}

// Compile reads a format. A format without a day reads the first of the month, and one without a month reads January.
func Compile(format string) (*Format, error) {
	parts := formatPart().FindAllString(fold.Trim(format), -1)
	isDigits := func(i int) bool {
		return 0 <= i && i < len(parts) && (parts[i] == "%Y" || parts[i] == "%m" || parts[i] == "%d")
	}
	var expression, fields string
	for i, part := range parts {
		switch {
		case part[0] != '%':
			expression += regexp.QuoteMeta(fold.Case(fold.Digits(part)))
			continue
		case part == "%Y":
			expression += `([0-9]{4})`
		case part == "%b" || part == "%B":
			expression += `([a-z]{3,9})`
		case !isDigits(i):
			return nil, fmt.Errorf(
				"%s has no meaning in a date; use %%Y for a year of four digits, %%m, %%b or %%B for the month and %%d for the day, and leave out any time of day",
				part)
		case isDigits(i-1) || isDigits(i+1): // or 2017111 could be two dates
			expression += `([0-9]{2})`
		default:
			expression += `([0-9]{1,2})`
		}
		fields += part[1:]
	}
	fields = strings.NewReplacer("b", "m", "B", "m").Replace(fields)
	months := strings.Count(fields, "m")
	if strings.Count(fields, "Y") != 1 || months > 1 || strings.Count(fields, "d") > months {
		return nil, errors.New(`a date has one year, and may have a month and then a day; write it like "%d/%m/%Y"`)
	}
	compiled, err := regexp.Compile("^" + expression + timeOfDay + "$")
	return &Format{compiled, fields}, err
}

// plain is the form in which formats and cells are matched.
func plain(text string) string { return fold.Key(fold.Digits(text)) }

// Read reads a cell, and reports whether it is a date that exists.
func (f *Format) Read(cell string) (Day, bool) {
	match := f.pattern.FindStringSubmatch(plain(cell))
	if match == nil {
		return 0, false
	}
	year, month, day := 0, 1, 1
	for i, field := range f.fields {
		number, err := strconv.Atoi(match[i+1])
		if err != nil {
			number = monthNamed(match[i+1])
		}
		switch field {
		case 'Y':
			year = number
		case 'm':
			month = number
		default:
			day = number
		}
	}
	return DayOf(year, month, day)
}

// HasTime reports whether a time of day follows the date in a cell.
func (f *Format) HasTime(cell string) bool {
	match := f.pattern.FindStringSubmatch(plain(cell))
	return match != nil && match[len(match)-1] != ""
}

// monthNamed finds the English month that starts with some letters, or returns 0.
func monthNamed(start string) int {
	for month := time.January; month <= time.December; month++ {
		if strings.HasPrefix(strings.ToLower(month.String()), start) {
			return int(month)
		}
	}
	return 0
}

// usual are the formats that Fitting tries.
var usual = []string{
	ISO, "%Y/%m/%d", "%Y.%m.%d", "%Y%m%d", "%Y年%m月%d日",
	"%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d-%m-%Y", "%m-%d-%Y",
	"%d %B %Y", "%d-%b-%Y", "%B %d, %Y", "%B %d %Y", "%Y-%m", "%Y/%m", "%m/%Y", "%Y年%m月", "%B %Y", "%b-%Y",
}

var usualFormats = sync.OnceValue(func() []*Format {
	formats := make([]*Format, len(usual))
	for i, format := range usual {
		formats[i], _ = Compile(format) // a test compiles each
	}
	return formats
})

// FormatsThatRead lists the usual formats that read all of some cells. It is for advice:
// no figure rests on a format that its report does not state.
func FormatsThatRead(cells []string) (formats []string) {
	for i, f := range usualFormats() {
		if !slices.ContainsFunc(cells, func(cell string) bool { _, ok := f.Read(cell); return !ok }) {
			formats = append(formats, usual[i])
		}
	}
	return formats
}
