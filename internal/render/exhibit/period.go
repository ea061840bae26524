package exhibit

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/imprint/imprint/internal/base/rich"
)

// period words a key of a group of periods, such as 2017-Q1.
func (x Maker) period(step, key string) rich.Text {
	year, rest, _ := strings.Cut(key, "-")
	number, _ := strconv.Atoi(strings.TrimLeft(cmp.Or(rest, year), "WQ"))
	upTo := func(last int) bool { return 1 <= number && number <= last } // a stored file may hold any key
	switch {
	case step == "day":
		return x.Date(key)
	case step == "week" || step == "quarter":
		return x.Say("period."+step, "Year", x.Digits(year), "Number", x.Digits(strconv.Itoa(number)))
	case step == "month" && upTo(12):
		return x.Say("period.month", "Year", x.Digits(year), "Month", x.Month(number))
	case step == "month_of_year" && upTo(12):
		return x.Month(number)
	case step == "weekday" && upTo(7):
		return x.Weekday(number)
	}
	return x.Digits(key)
}

// partialMark follows the value of a cell that the data covers only in part.
func (x Maker) partialMark() rich.Text {
	return rich.Plain("†").In("abbr", "title", x.Say("period.partial").String())
}

// partialNote explains that mark.
func (x Maker) partialNote() rich.Text {
	return rich.Join(rich.Plain("†\u00a0"), rich.Sentences(x.Say("period.partial"), x.partialLook))
}
