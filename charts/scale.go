package charts

import (
	"math"
	"strconv"
)

// A scale is the range of values along one side of a plot.
type scale struct {
	low, high float64
	ticks     []tick // none if the axis is not shown
}

// A tick is a value that is named on an axis.
type tick struct {
	value float64
	label string
}

// extent returns the ends of a mark, with its whisker and its foot at zero.
func (v Value) extent() (low, high float64) {
	switch {
	case v.Missing:
		return 0, 0
	case v.Interval:
		return min(0, v.Number, v.Low, v.High), max(0, v.Number, v.Low, v.High)
	}
	return min(0, v.Number), max(0, v.Number)
}

// extent returns the lowest and highest end of all the marks. The two always
// differ, even if every value is zero.
func (c Chart) extent() (low, high float64) {
	for _, s := range c.Series {
		for _, v := range s.Values {
			l, h := v.extent()
			low, high = min(low, l), max(high, h)
		}
	}
	switch {
	case high-low > 1/maxMagnitude:
		return low, high
	case c.Percent:
		return 0, 100
	}
	return 0, 1
}

// scale returns a scale that holds zero and every mark and ends on round ticks.
// It is the finest with at most the given number of intervals, which must be
// two or more, since there may be marks on both sides of zero.
func (c Chart) scale(intervals int) scale {
	const slack = 1e-9 // 0.3 is three steps of 0.1, whatever floats say
	low, high := c.extent()
	for exponent := int(math.Floor(math.Log10(high-low))) - 3; ; exponent++ {
		for _, digits := range []int{10, 20, 25, 50} {
			step := decimal(digits, exponent)
			// Quarters are round only from 25 up: 2.5 would mix 5 with 7.5.
			if digits == 25 && exponent < 0 || c.Whole && step < 1 {
				continue
			}
			first, last := int(math.Floor(low/step+slack)), int(math.Ceil(high/step-slack))
			if last-first > intervals {
				continue
			}
			var s scale
			for i := first; i <= max(last, first+1); i++ {
				value := decimal(i*digits, exponent)
				s.ticks = append(s.ticks, tick{value, c.tickLabel(value)})
			}
			s.low, s.high = s.ticks[0].value, s.ticks[len(s.ticks)-1].value
			return s
		}
	}
}

// decimal returns the float that prints as digits × 10^exponent, which
// multiplying does not always give.
func decimal(digits, exponent int) float64 {
	x, _ := strconv.ParseFloat(strconv.Itoa(digits)+"e"+strconv.Itoa(exponent), 64) // maxMagnitude keeps it in range
	return x
}

func (c Chart) tickLabel(value float64) string {
	label := strconv.FormatFloat(value, 'f', -1, 64)
	if c.Tick != nil {
		label = c.Tick(label)
	}
	return clean(label)
}

// fraction says how far along the scale a value lies, from 0 to 1.
func (s scale) fraction(value float64) float64 { return (value - s.low) / (s.high - s.low) }

// offset returns how many pixels a value lies from the low end, when the scale
// is spread over a length.
func (s scale) offset(value float64, length int) int {
	return round(s.fraction(value) * float64(length))
}

func round(x float64) int { return int(math.Round(x)) }

// widestTick returns the width of the longest label.
func (s scale) widestTick() int {
	widest := 0
	for _, t := range s.ticks {
		widest = max(widest, measure(t.label, xTickText))
	}
	return widest
}

// unlabel removes the ticks' labels, for when they are too long to show. Each
// mark still has its own.
func (s *scale) unlabel() {
	for i := range s.ticks {
		s.ticks[i].label = ""
	}
}
