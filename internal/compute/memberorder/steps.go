package memberorder

import (
	"cmp"
	"math"
	"slices"

	"github.com/imprint/imprint/internal/base/calendar"
)

// UnevenStep returns the first member that lies further from the one before it than the nearest two do
// from each other, or -1. Days may be evenly spaced in months, as the first of each quarter are.
func (s Sequence) UnevenStep() int {
	if s.Step == "" || s.Step == "month_of_year" || s.Step == "weekday" {
		return longStep(s.Positions)
	}
	months := make([]float64, len(s.Positions))
	for i, position := range s.Positions {
		day := calendar.Day(position)
		months[i] = float64(12*day.Year() + day.Month())
	}
	if s.Step != "week" && len(slices.Compact(slices.Clone(months))) == len(months) {
		return longStep(months)
	}
	return longStep(s.Positions)
}

func longStep(positions []float64) int {
	shortest := math.Inf(1)
	for i := 1; i < len(positions); i++ {
		shortest = min(shortest, math.Abs(positions[i]-positions[i-1]))
	}
	for i := 1; i < len(positions); i++ {
		if math.Abs(positions[i]-positions[i-1]) > 1.001*shortest {
			return i
		}
	}
	return -1
}

// RunsBackwards reports whether some members are times, from the latest to the earliest.
func RunsBackwards(keys []string) bool {
	r := read(keys, "", true)
	return len(r.places) > 1 && r.step != "" && slices.IsSortedFunc(r.places, func(a, b float64) int { return cmp.Compare(b, a) })
}
