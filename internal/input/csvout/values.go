package csvout

import (
	"fmt"
	"math"
	"strconv"
	"time"
)

// AppendFloat appends a number of 32 or 64 bits, in the fewest digits that read back the same. A whole number keeps
// all its digits, since it may be a code.
func AppendFloat(row []byte, x float64, bits int) []byte {
	switch size := math.Abs(x); {
	case size < 1<<53 && x == math.Trunc(x):
		return strconv.AppendInt(row, int64(x), 10)
	case size < 1e-7 || size >= 1e21:
		return strconv.AppendFloat(row, x, 'e', -1, bits)
	}
	return strconv.AppendFloat(row, x, 'f', -1, bits)
}

// The first and last second of the years 1 to 9999, from 1970.
const (
	firstSecond = -62135596800
	lastSecond  = 253402300799
)

// SecondsInDay has no leap second.
const SecondsInDay = 24 * 60 * 60

// A Moment is a time from the start of 1970, or a duration.
type Moment struct {
	Seconds int64
	Nanos   int64 // from 0 to 999,999,999
}

// MomentOf returns the moment that is a count of units after an epoch, given in seconds from 1970.
func MomentOf(count, unitsInSecond, epoch int64) Moment {
	seconds, rest := count/unitsInSecond, count%unitsInSecond
	if rest < 0 {
		seconds, rest = seconds-1, rest+unitsInSecond
	}
	return Moment{epoch + seconds, rest * (1e9 / unitsInSecond)}
}

// IsDate reports whether the moment lies in the years 1 to 9999.
func (m Moment) IsDate() bool { return firstSecond <= m.Seconds && m.Seconds <= lastSecond }

// AppendDate appends the day in ISO 8601, with its time unless that is midnight.
func (m Moment) AppendDate(row []byte) []byte {
	if m.Nanos != 0 || m.Seconds%SecondsInDay != 0 {
		return m.AppendDateTime(row)
	}
	return time.Unix(m.Seconds, 0).UTC().AppendFormat(row, time.DateOnly)
}

// AppendDateTime appends the day and time in ISO 8601.
func (m Moment) AppendDateTime(row []byte) []byte {
	return time.Unix(m.Seconds, m.Nanos).UTC().AppendFormat(row, "2006-01-02T15:04:05.999999999")
}

// AppendClock appends a time of day, or a duration of any number of hours.
func (m Moment) AppendClock(row []byte) []byte {
	if m.Seconds < 0 {
		row, m = append(row, '-'), MomentOf(-m.Nanos, 1e9, -m.Seconds)
	}
	row = fmt.Appendf(row, "%02d:", m.Seconds/3600)
	return time.Unix(m.Seconds, m.Nanos).UTC().AppendFormat(row, "04:05.999999999")
}
