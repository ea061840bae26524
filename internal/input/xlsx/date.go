package xlsx

import (
	"fmt"
	"math"
	"strings"
	"time"
)

// An epoch is a way to count days.
type epoch int

const (
	excel1900 epoch = iota // 1 is 1900-01-01, and 60 the 29th of February that that year lacked
	calc1900               // LibreOffice's: the same from 61 on, and without that day
	from1904
)

const (
	millisecondsInDay = 24 * 60 * 60 * 1000
	mostDays          = 4e6 // well past the year 9999
)

// write gives a number of days in ISO 8601, to the millisecond, or "" if it is no date.
func (e epoch) write(days float64, f format) string {
	if math.Abs(days) > mostDays {
		return ""
	}
	milliseconds := int64(math.Round(days * millisecondsInDay))
	if f == asDuration || f == asTime && days < 1 {
		return clock(milliseconds)
	}
	start := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
	switch day := milliseconds / millisecondsInDay; {
	case e == from1904:
		start = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	case e == excel1900 && day == 60:
		return ""
	case e == excel1900 && 1 <= day && day < 60:
		start = start.AddDate(0, 0, 1)
	}
	moment := time.UnixMilli(start.UnixMilli() + milliseconds).UTC()
	if moment.Year() < 1 || moment.Year() > 9999 {
		return ""
	}
	return withoutMidnight(moment.Format("2006-01-02T15:04:05.999"))
}

func withoutMidnight(moment string) string {
	return strings.TrimSuffix(strings.TrimSuffix(moment, "Z"), "T00:00:00")
}

// clock writes a time of day, or a duration of any number of hours.
func clock(milliseconds int64) string {
	if milliseconds < 0 {
		return "-" + clock(-milliseconds)
	}
	return fmt.Sprintf("%02d:%s", milliseconds/time.Hour.Milliseconds(), time.UnixMilli(milliseconds).UTC().Format("04:05.999"))
}
