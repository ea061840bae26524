package charts

import (
	"fmt"
	"math"
	"strconv"
)

// A scale is the range of values along one side of a plot.
type scale struct {
	low, high float64
	ticks     []tick // none if the axis is not shown
	log       bool
}

// A tick is a value that is named on an axis.
type tick struct {
	value float64
	label string
}

// bounds returns the ends of a mark with its whisker.
func (v Value) bounds() (low, high float64) {
	if v.Interval {
		return min(v.Number, v.Low, v.High), max(v.Number, v.Low, v.High)
	}
	return v.Number, v.Number
}

// extent returns the ends of a mark, with its whisker and its foot at zero.
func (v Value) extent() (low, high float64) {
	if v.Missing {
		return 0, 0
	}
	low, high = v.bounds()
	return min(0, low), max(0, high)
}

// top returns the high end of a mark's extent.
func (v Value) top() float64 {
	_, high := v.extent()
	return high
}

// spanOf returns the lowest and highest end of all the values that there are, or two zeros.
func spanOf(series []Series, ends func(Value) (low, high float64)) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, s := range series {
		for _, v := range s.Values {
			if l, h := ends(v); !v.Missing {
				low, high = min(low, l), max(high, h)
			}
		}
	}
	if low > high {
		return 0, 0
	}
	return low, high
}

// distinctEnds returns two ends that differ enough to make a scale, even if every value is the same.
func (c Chart) distinctEnds(low, high float64) (float64, float64) {
	size := max(math.Abs(low), math.Abs(high))
	switch {
	case high-low > max(1/maxMagnitude, size*1e-9):
		return low, high
	case size > 1/maxMagnitude:
		return min(0, low), max(0, high)
	case c.Percent:
		return 0, 100
	}
	return 0, 1
}

// extent returns the lowest and highest end of all the marks, which stand on zero.
func (d *drawing) extent() (low, high float64) {
	return d.distinctEnds(spanOf(d.seriesToScale(), Value.extent))
}

// scale returns a scale that holds zero and every mark.
func (d *drawing) scale(intervals int) scale {
	low, high := d.extent()
	return d.axis().scale(low, high, intervals)
}

// axis returns the chart's main value axis.
func (c Chart) axis() Axis { return Axis{Whole: c.Whole, Tick: c.Tick} }

// scale returns a scale that holds two different values and ends on round ticks.
// It is the finest with at most the given number of intervals, which must be
// two or more, since a round number may lie between the values.
func (a Axis) scale(low, high float64, intervals int) scale {
	if a.Log {
		return a.logScale(low, high, intervals)
	}
	const slack = 1e-9 // 0.3 is three steps of 0.1, whatever floats say
	for exponent := int(math.Floor(math.Log10(high-low))) - 3; ; exponent++ {
		for _, digits := range []int{10, 20, 25, 50} {
			step := decimal(digits, exponent)
			// Quarters are round only from 25 up: 2.5 would mix 5 with 7.5.
			if digits == 25 && exponent < 0 || a.Whole && step < 1 {
				continue
			}
			first, last := int(math.Floor(low/step+slack)), int(math.Ceil(high/step-slack))
			if last-first > intervals {
				continue
			}
			var s scale
			for i := first; i <= max(last, first+1); i++ {
				s.ticks = append(s.ticks, a.tick(decimal(i*digits, exponent)))
			}
			s.low, s.high = s.ticks[0].value, s.ticks[len(s.ticks)-1].value
			return s
		}
	}
}

// trimmed makes a scale end at low or high, and not at the round tick beyond, on each side where more than the
// fraction waste of the scale would be empty. At least two ticks stay.
func (s scale) trimmed(low, high, waste float64) scale {
	t := s
	if s.fraction(low) > waste && len(t.ticks) > 2 {
		t.low, t.ticks = low, t.ticks[1:]
	}
	if 1-s.fraction(high) > waste && len(t.ticks) > 2 {
		t.high, t.ticks = high, t.ticks[:len(t.ticks)-1]
	}
	return t
}

// decimal returns the float that prints as digits × 10^exponent, which
// multiplying does not always give.
func decimal(digits, exponent int) float64 {
	x, _ := strconv.ParseFloat(fmt.Sprintf("%de%d", digits, exponent), 64) // maxMagnitude keeps it in range
	return x
}

func (a Axis) tick(value float64) tick {
	label := strconv.FormatFloat(value, 'f', -1, 64)
	if a.Tick != nil {
		label = a.Tick(label)
	}
	return tick{value, clean(label)}
}

// fraction says how far along the scale a value lies, from 0 to 1.
func (s scale) fraction(value float64) float64 {
	if s.log {
		return (math.Log(value) - math.Log(s.low)) / (math.Log(s.high) - math.Log(s.low))
	}
	return (value - s.low) / (s.high - s.low)
}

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
func (s scale) unlabel() {
	for i := range s.ticks {
		s.ticks[i].label = ""
	}
}
