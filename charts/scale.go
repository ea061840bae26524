package charts

import (
	"math"
	"strconv"

	chart "github.com/wcharczuk/go-chart/v2"
)

// A scale is a go-chart range that includes zero and ends on round ticks.
type scale struct {
	chart.ContinuousRange
	ticks []chart.Tick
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

// extent returns the ends of all the marks. They always differ.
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

// scale returns the finest scale with at most the given number of intervals,
// which must be two or more, since zero may lie between them.
func (c Chart) scale(intervals int) *scale {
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
			s := &scale{}
			for i := first; i <= max(last, first+1); i++ {
				value := decimal(i*digits, exponent)
				s.ticks = append(s.ticks, chart.Tick{Value: value, Label: c.tickLabel(value)})
			}
			s.Min, s.Max = s.ticks[0].Value, s.ticks[len(s.ticks)-1].Value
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

// GetTicks makes the scale a chart.TicksProvider.
func (s *scale) GetTicks(chart.Renderer, chart.Style, chart.ValueFormatter) []chart.Tick {
	return s.ticks
}

// Translate rounds to the nearest pixel, where go-chart's own rounds up.
func (s *scale) Translate(value float64) int { return round(s.fraction(value) * float64(s.Domain)) }

// fraction says how far along the scale a value lies, from 0 to 1.
func (s *scale) fraction(value float64) float64 { return (value - s.Min) / s.GetDelta() }

// widestTick returns the width of the longest label.
func (s *scale) widestTick() int {
	widest := 0
	for _, t := range s.ticks {
		widest = max(widest, measure(t.Label, xTickText))
	}
	return widest
}

// unlabel is for ticks too long to show; the marks have their own labels.
func (s *scale) unlabel() {
	for i := range s.ticks {
		s.ticks[i].Label = ""
	}
}

// gridLines has a line for every tick but zero, which gets a stronger one.
func (s *scale) gridLines() []chart.GridLine {
	var lines []chart.GridLine
	for _, t := range s.ticks {
		if t.Value != 0 {
			lines = append(lines, chart.GridLine{Value: t.Value})
		}
	}
	return lines
}

func (s *scale) xAxis() chart.XAxis {
	return chart.XAxis{Range: s, Style: chart.Style{ClassName: string(xTickText)}, GridLines: s.gridLines()}
}

func (s *scale) yAxis() chart.YAxis {
	return chart.YAxis{
		Range:     s,
		AxisType:  chart.YAxisSecondary, // on the left
		Style:     chart.Style{ClassName: string(yTickText)},
		Zero:      chart.GridLine{Style: chart.Hidden()},
		GridLines: s.gridLines(),
	}
}

// length returns the pixels from zero to a value: one at least, so that a
// small value never looks like none.
func length(r chart.Range, value float64) int {
	n := r.Translate(value) - r.Translate(0)
	if n == 0 && value != 0 {
		return int(math.Copysign(1, value))
	}
	return n
}
