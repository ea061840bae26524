// Package calendar reads dates from cells, and divides them into periods. It knows only days of the Gregorian
// calendar: no time of day, zone or clock. Start with Day; a Format reads days, and a Step groups them into Periods.
package calendar

import "time"

// A Day counts from 0001-01-01, which is day 1 and a Monday.
type Day int

// The days that four digits can spell.
const (
	First Day = 1
	Last  Day = 3652059 // 9999-12-31
)

const (
	unixEpoch     Day = 719163
	secondsPerDay     = 24 * 60 * 60
)

// DayOf returns the day of a date. It reports false for a date that does not exist, such as 30 February.
func DayOf(year, month, day int) (Day, bool) {
	t := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	return unixEpoch + Day(t.Unix()/secondsPerDay), year > 0 && int(t.Month()) == month && t.Day() == day
}

// WeekOf returns the first day of a numbered week, and reports whether the year has that week. The first week holds
// 4 January. Weeks from Monday are those of ISO 8601, and weeks from Sunday those of American epidemiologists.
func WeekOf(year, week int, start time.Weekday) (Day, bool) {
	fourth, ok := DayOf(year, 1, 4)
	first := fourth - Day(fourth.time().Weekday()+7-start)%7 + Day(7*(week-1))
	return first, ok && (first+3).Year() == year
}

// Parse reads exactly YYYY-MM-DD.
func Parse(text string) (Day, bool) {
	t, err := time.Parse(time.DateOnly, text)
	if err != nil {
		return 0, false
	}
	return DayOf(t.Year(), int(t.Month()), t.Day())
}

func (d Day) time() time.Time { return time.Unix(int64(d-unixEpoch)*secondsPerDay, 0).UTC() }

func (d Day) Year() int { return d.time().Year() }

// Month returns the day's month, from 1.
func (d Day) Month() int { return int(d.time().Month()) }

// OfMonth returns the day's number in its month, from 1.
func (d Day) OfMonth() int { return d.time().Day() }

// Monday returns the first day of the day's week.
func (d Day) Monday() Day { return d - (d-First)%7 }

func (d Day) String() string { return d.time().Format(time.DateOnly) }
