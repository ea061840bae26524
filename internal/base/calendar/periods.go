package calendar

import "strconv"

// Periods divides the days that some data covers, From to To, by one step.
type Periods struct {
	*Step
	From, To Day
}

// Len is the number of periods. A cycle always has all its periods: 12 months, or 7 weekdays.
func (p Periods) Len() int {
	if p.Cycle > 0 {
		return p.Cycle
	}
	return p.Index(p.To) - p.Index(p.From) + 1
}

// Place is the position of a day's period, which may lie outside 0 to Len.
func (p Periods) Place(d Day) int {
	if p.Cycle > 0 {
		return p.Index(d)
	}
	return p.Index(d) - p.Index(p.From)
}

// Keys names the periods in order.
func (p Periods) Keys() (keys []string) {
	for len(keys) < p.Cycle {
		keys = append(keys, strconv.Itoa(len(keys)+1))
	}
	for d := p.From; len(keys) < p.Len(); d++ {
		if p.Place(d) == len(keys) {
			keys = append(keys, p.Key(d))
		}
	}
	return keys
}

// reach extends the covered days to the ends of the periods that they cut.
func (p Periods) reach() (from, to Day) {
	from, to = p.From, p.To
	for from > First && p.Index(from-1) == p.Index(p.From) {
		from--
	}
	for to < Last && p.Index(to+1) == p.Index(p.To) {
		to++
	}
	return from, to
}

// A Coverage says how much of a period the data covers.
type Coverage int

// The degrees of coverage, in order.
const (
	Outside Coverage = iota
	Partly
	Wholly
)

// Cover says how fully the data covers the days that a period of a shares with a period of b, by the keys of the two
// periods. A pair that is not in the map is Outside. To judge the periods of a alone, call Cover(a, a).
func Cover(a, b Periods) map[[2]string]Coverage {
	fromA, toA := a.reach()
	fromB, toB := b.reach()
	covered, uncovered := map[[2]int]Day{}, map[[2]int]bool{}
	for d := min(fromA, fromB); d <= max(toA, toB); d++ {
		pair := [2]int{a.Index(d), b.Index(d)}
		if max(a.From, b.From) <= d && d <= min(a.To, b.To) {
			covered[pair] = d
		} else {
			uncovered[pair] = true
		}
	}
	all := make(map[[2]string]Coverage, len(covered))
	for pair, d := range covered {
		keys := [2]string{a.Key(d), b.Key(d)}
		all[keys] = Wholly
		if uncovered[pair] {
			all[keys] = Partly
		}
	}
	return all
}
