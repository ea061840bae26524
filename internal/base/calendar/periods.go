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

// Cover returns the function that says how fully the data covers the days that some periods share, given the key of one
// period from each of up to three lists.
func Cover(lists ...Periods) func(keys ...string) Coverage {
	from, to, first, last := Last, First, First, Last
	for _, p := range lists {
		start, end := p.reach()
		from, to, first, last = min(from, start), max(to, end), max(first, p.From), min(last, p.To)
	}
	covered, uncovered := map[[3]int]Day{}, map[[3]int]bool{}
	for d := from; d <= to; d++ {
		var indexes [3]int
		for i, p := range lists {
			indexes[i] = p.Index(d)
		}
		if first <= d && d <= last {
			covered[indexes] = d
		} else {
			uncovered[indexes] = true
		}
	}
	all := make(map[[3]string]Coverage, len(covered))
	for indexes, d := range covered {
		var keys [3]string
		for i, p := range lists {
			keys[i] = p.Key(d)
		}
		all[keys] = Wholly
		if uncovered[indexes] {
			all[keys] = Partly
		}
	}
	return func(keys ...string) Coverage {
		var padded [3]string
		copy(padded[:], keys)
		return all[padded]
	}
}
