package memberorder

import (
	"cmp"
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
	format, fromData := "", g.IsFromData()
	switch g.Keys {
	case metrics.Periods:
		format = periodFormats[g.Step]
	case metrics.Values:
		format = m.Columns.Of(g.Values, nil).Date
	}
	r := read(keys, format, g.Keys != metrics.LowerBounds)
	if g.Keys == metrics.Periods {
		r.step = g.Step
	}
	if r.places == nil {
		if fromData && len(keys) > 1 && slices.IsSorted(keys) { // and so not sorted as numbers
			s.Doubt = r.doubt
		}
		return s
	}
	s.Positions, s.Timed = r.places, r.step != "" || !r.numbers
	if fromData && m.HasOldRules() { // whose cells are not in the order of time
		s.sort()
	}
	// Numbers that are listed from the highest, for the table's sake, still rise along a line.
	falling := r.numbers && slices.IsSortedFunc(s.Positions, func(a, b float64) int { return cmp.Compare(b, a) })
	if r.uneven || !slices.IsSorted(s.Positions) && !falling {
		s.Positions = nil
	} else {
		s.Step = r.step
	}
	return s
}

func (s *Sequence) sort() {
	order := make([]int, len(s.Keys))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(s.Positions[a], s.Positions[b]) })
	keys, positions := make([]string, len(order)), make([]float64, len(order))
	for n, i := range order {
		keys[n], positions[n] = s.Keys[i], s.Positions[i]
	}
	s.Keys, s.Positions = keys, positions
}
