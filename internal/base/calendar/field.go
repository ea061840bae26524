package calendar

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// A field is what a code such as %Y stands for. Reading it gives 0 if its text means nothing.
type field struct {
	unit    string // "year", "month", "week" or "day"
	pattern string // empty for one or two digits
	read    func(f *Format, text string) int
}

func (f field) isDigits() bool { return f.unit != "" && (f.pattern == "" || f.pattern[0] == '[') }

func fieldOf(code string) field {
	digits := func(_ *Format, text string) int { return number(text) }
	switch code {
	case "%Y":
		return field{"year", `[0-9]{4}`, digits}
	case "%y":
		return field{"year", `[0-9]{2}`, (*Format).shortYear}
	case "%E":
		return field{"year", `(?:[^0-9]{1,3}[0-9]{1,3}|[^0-9]{1,3}元)`, (*Format).eraYear}
	case "%m":
		return field{"month", "", digits}
	case "%b", "%B":
		return field{"month", `.+?`, func(f *Format, text string) int { return f.Months.Number(text) }}
	case "%V":
		return field{"week", "", digits}
	case "%d":
		return field{"day", "", digits}
	}
	return field{}
}

// Codes says what a format is made of, for messages.
const Codes = "%Y or %y for a year of four or two digits, %E for one with its era, " +
	"%m for a month's number, %B for its name, %d for a day and %V for a week"

// stepOf names the period that some fields determine, or returns "" if they determine none.
func stepOf(fields []field) string {
	var units []string
	for _, field := range fields {
		units = append(units, field.unit)
	}
	slices.Sort(units)
	switch strings.Join(units, " ") {
	case "year", "month year", "week year", "day month year":
		return units[0]
	}
	return ""
}

// shortYear reads a year of two digits. Without a first year they mean 1969 to 2039. POSIX goes on to 2068, which
// would put a birth in 1950 a century late, so 40 to 68 give 0.
func (f *Format) shortYear(digits string) int {
	first := cmp.Or(f.firstYear, 1969)
	year := first + (number(digits)+100-first%100)%100
	if f.firstYear == 0 && year > 2039 {
		return 0
	}
	return year
}

func (f *Format) eraYear(text string) int {
	if era, n := ReadEraYear(text); n > 0 {
		return era.FirstYear + n - 1
	}
	return 0
}

// number reads digits, or returns 0.
func number(digits string) int {
	n, _ := strconv.ParseUint(digits, 10, 16)
	return int(n)
}
