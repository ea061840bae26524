package memberorder

import (
	"slices"
	"strconv"
	"time"

	"github.com/imprint/imprint/internal/base/calendar"
)

// A partOfYear is a numbered quarter, week or other part.
type partOfYear struct{ year, n int }

// inWeeks places numbered weeks. Their makers disagree on which years have 53, so it prefers the numbering in which the
// steps are even. Weeks that fit no numbering only follow each other.
func inWeeks(weeks []partOfYear) reading {
	var placed []float64
	for _, start := range []time.Weekday{time.Monday, time.Sunday} {
		places := placeAll(weeks, func(week partOfYear) (float64, bool) {
			day, ok := calendar.WeekOf(week.year, week.n, start)
			return float64(day), ok
		})
		if places != nil && longStep(slices.Sorted(slices.Values(places))) < 0 {
			return reading{step: "week", places: places}
		} else if placed == nil {
			placed = places
		}
	}
	if placed != nil {
		return reading{step: "week", places: placed}
	}
	return reading{uneven: true, places: placeAll(weeks, func(week partOfYear) (float64, bool) {
		return float64(100*week.year + week.n), week.n <= 54
	})}
}

// asWeekNumbers reads numbers of six digits, such as 202053, that are no months. Two of them must be at most four
// weeks apart, since amounts such as 150020 and 200010 are no weeks.
func asWeekNumbers(keys []string) reading {
	var weeks []partOfYear
	for _, key := range keys {
		n, err := strconv.Atoi(key)
		if err != nil || len(key) != 6 {
			return reading{}
		}
		weeks = append(weeks, partOfYear{n / 100, n % 100})
	}
	r, nearby := inWeeks(weeks), 4*7.0
	if r.uneven {
		nearby = 1
	}
	if shortestStep(slices.Sorted(slices.Values(r.places))) > nearby {
		return reading{}
	}
	return r
}
