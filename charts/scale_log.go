package charts

import "math"

// rung returns the nth number of the sequence …, 0.5, 1, 2, 5, 10, 20, …: rung(0) is 1, and rung(3) is 10.
func rung(n int) float64 {
	decade := int(math.Floor(float64(n) / 3))
	return decimal([]int{1, 2, 5}[n-3*decade], decade)
}

// rungBelow returns the place of the highest rung that is not above a positive value.
func rungBelow(value float64) int {
	n := 3*int(math.Floor(math.Log10(value))) + 3
	for rung(n) > value {
		n--
	}
	return n
}

// rungAbove returns the place of the lowest rung that is not below a positive value.
func rungAbove(value float64) int {
	n := rungBelow(value)
	if rung(n) < value {
		n++
	}
	return n
}

// logScale returns a logarithmic scale that holds two positive values. Its ticks
// are every rung if that makes few enough intervals, and else powers of ten.
func (a Axis) logScale(low, high float64, intervals int) scale {
	first := rungBelow(low)
	last := max(rungAbove(high), first+1)
	step := 1
	if last-first > intervals {
		step = 3 * ((last-first-1)/(3*intervals) + 1)
	}
	s := scale{low: rung(first), high: rung(last), log: true}
	for n := first; n <= last; n++ {
		if n%step == 0 {
			s.ticks = append(s.ticks, a.tick(rung(n)))
		}
	}
	if len(s.ticks) < 2 {
		s.ticks = []tick{a.tick(s.low), a.tick(s.high)}
	}
	return s
}
