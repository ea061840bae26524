package memberorder

import (
	"cmp"
	"math"
	"slices"

	"github.com/imprint/imprint/internal/base/calendar"
	"github.com/imprint/imprint/internal/metrics"
)

// A Sequence is a group's members as they follow each other in a chart.
type Sequence struct {
	Keys []string
	// Positions holds the place of each key, if the distances between them mean something.
	Positions []float64
	// Step names a calendar.Step if the members are periods. Each position is then the first
	// calendar.Day of one or, in a cycle, its number.
	Step string
	// Timed says that the members name times, or are numbered as times may be.
	Timed bool
	// Doubt says why the order may mean nothing.
	Doubt Doubt
}

// periodFormats reads the keys of periods that a calendar.Format can.
var periodFormats = map[string]string{"day": calendar.ISO, "month": "%Y-%m", "year": "%Y"}

// SequenceOf finds the places of some members of a group, which are in the order of the figure's cells.
func SequenceOf(m *metrics.Metrics, group string, keys []string) Sequence {
	g, s := m.Group(group), Sequence{Keys: keys}
	if g == nil || len(keys) == 0 {
		return s
	}
	dates, fromData := calendar.Settings{}, g.IsFromData()
	switch g.Keys {
	case metrics.Periods:
		dates.Format = periodFormats[g.Step]
		if g.WeekStart != "" {
			dates.Format = calendar.ISO
		}
	case metrics.Values:
		dates = m.SourceOfGroup(group).Columns.In(nil)(g.Values).DateSettings()
	}
	r := read(keys, dates, g.Keys != metrics.LowerBounds)
	if g.Keys == metrics.Periods {
		r.step = g.Step
	}
	if g.YearStart > 1 { // the calendar's years and quarters would mislabel these, so they only follow each other
		r.step, r.uneven = "", true
	}
	if r.places == nil {
		if fromData && len(keys) > 1 && slices.IsSorted(keys) { // and so not sorted as numbers
			s.Doubt = r.doubt
		}
		return s
	}
	s.Positions, s.Timed = r.places, r.step != "" || !r.numbers
	if fromData && m.HasOldRules() { // whose cells are not in the order of time
		s.Keys, s.Positions = inOrder(keys, r.places), slices.Sorted(slices.Values(r.places))
	}
	// Numbers that are listed from the highest, for the table's sake, still rise along a line.
	if r.uneven || !slices.IsSorted(s.Positions) && !(r.numbers && falls(s.Positions)) {
		s.Positions = nil
	} else {
		s.Step = r.step
	}
	return s
}

// inOrder returns the keys in the order of their places.
func inOrder(keys []string, places []float64) []string {
	placeOf := map[string]float64{}
	for i, key := range keys {
		placeOf[key] = places[i]
	}
	byPlace := func(a, b string) int { return cmp.Compare(placeOf[a], placeOf[b]) }
	return slices.SortedStableFunc(slices.Values(keys), byPlace)
}

func falls(places []float64) bool {
	return slices.IsSortedFunc(places, func(a, b float64) int { return cmp.Compare(b, a) })
}

// UnevenStep returns the index of the first member that follows a longer step than the shortest, or -1: 2 for 2000,
// 2001, 2005. Days may be evenly spaced in months, as the first of each quarter are.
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

func shortestStep(positions []float64) float64 {
	shortest := math.Inf(1)
	for i := 1; i < len(positions); i++ {
		shortest = min(shortest, math.Abs(positions[i]-positions[i-1]))
	}
	return shortest
}

func longStep(positions []float64) int {
	shortest := shortestStep(positions)
	for i := 1; i < len(positions); i++ {
		if math.Abs(positions[i]-positions[i-1]) > 1.001*shortest {
			return i
		}
	}
	return -1
}

// RunsBackwards reports whether some members are times, from the latest to the earliest.
func RunsBackwards(keys []string) bool {
	r := read(keys, calendar.Settings{}, true)
	return len(r.places) > 1 && r.step != "" && falls(r.places)
}
