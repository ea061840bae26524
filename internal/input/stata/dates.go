package stata

import (
	"math"
	"strings"
	"time"

	"github.com/imprint/imprint/internal/input/csvout"
)

// A timeFormat returns the moment that a number stands for, or the first day of its week, month, quarter or half-year.
type timeFormat func(x float64) (m csvout.Moment, hasTime bool)

// epoch is the start of 1960, from which all of Stata's dates count.
const epoch = -315619200

// timeFormatOf takes a display format such as %tdCCYY or %9.0g. It returns nil for plain numbers, and for years.
func timeFormatOf(format string) timeFormat {
	format = strings.TrimLeft(format, "%-")
	if strings.HasPrefix(format, "d") { // as before Stata 10
		return days
	}
	switch format[:min(2, len(format))] {
	case "tc":
		return milliseconds
	case "tC":
		return withLeapSeconds
	case "td":
		return days
	case "tw":
		return weeks
	case "tm":
		return months(1)
	case "tq":
		return months(3)
	case "th":
		return months(6)
	}
	return nil
}

// whole rounds down as Stata does. It brings a number far past any date to one that is so too, and overflows nothing.
func whole(x, most float64) int64 { return int64(math.Floor(max(-most, min(x, most)))) }

func milliseconds(x float64) (csvout.Moment, bool) {
	return csvout.MomentOf(whole(x+0.5, 1e15), 1000, epoch), true
}

func days(x float64) (csvout.Moment, bool) {
	return csvout.Moment{Seconds: epoch + whole(x, 1e7)*csvout.SecondsInDay}, false
}

func startOf(year, month, day int64) csvout.Moment {
	return csvout.Moment{Seconds: time.Date(int(year), time.Month(month), int(day), 0, 0, 0, 0, time.UTC).Unix()}
}

func months(length int64) timeFormat {
	return func(x float64) (csvout.Moment, bool) { return startOf(1960, 1+length*whole(x, 1e6), 1), false }
}

// weeks start on 1 January, and each year has 52, of which the last is longer.
func weeks(x float64) (csvout.Moment, bool) {
	year := whole(x/52, 1e5)
	return startOf(1960+year, 1, 1+7*(whole(x, 52e5)-52*year)), false
}

// leapSeconds lists the months that a leap second has preceded, as the IERS announced them in its Bulletin C.
var leapSeconds = []int64{
	197207, 197301, 197401, 197501, 197601, 197701, 197801, 197901, 198001, 198107, 198207, 198307, 198507, 198801,
	199001, 199101, 199207, 199307, 199407, 199601, 199707, 199901, 200601, 200901, 201207, 201507, 201701,
}

// withLeapSeconds gives a leap second as the second before it.
func withLeapSeconds(x float64) (csvout.Moment, bool) {
	m, _ := milliseconds(x)
	for _, month := range leapSeconds {
		if m.Seconds >= startOf(month/100, month%100, 1).Seconds {
			m.Seconds--
		}
	}
	return m, true
}
