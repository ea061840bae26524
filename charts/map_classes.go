package charts

import (
	"math"
	"slices"
)

// The classes of a map are the ranges between round bounds. Each holds its lower bound.
type classes struct {
	bounds []tick
	tones  []tone // one for each class, so one fewer than bounds
	single bool   // each class holds one whole number
}

func (c classes) of(value float64) tone {
	above := slices.IndexFunc(c.bounds, func(t tick) bool { return t.value > value })
	if above < 0 {
		above = len(c.tones)
	}
	return c.tones[max(above-1, 0)]
}

// classes divides the values of all the series. Those below zero have a second hue.
func (d *drawing) classes() classes {
	var values []float64
	for _, s := range d.Series {
		for _, v := range s.Values {
			if !v.Missing {
				values = append(values, v.Number)
			}
		}
	}
	slices.Sort(values)
	c := d.classBounds(values)
	below := 0
	for below < len(c.bounds)-1 && c.bounds[below].value < 0 {
		below++
	}
	above := len(c.bounds) - 1 - below
	// With two hues, a class is as deep as the one that is as far from zero on the other side.
	palest, most := min(below, above, 1), max(below, above)
	if most <= 3 {
		palest = 1
	}
	toneAt := func(hue string, distance int) tone {
		level := heatLevels / 2
		if most > 1 {
			level = palest + distance*(heatLevels-1-palest)/(most-1)
		}
		return heatTone(hue, level)
	}
	for distance := below - 1; distance >= 0; distance-- {
		c.tones = append(c.tones, toneAt("ic-minus", distance))
	}
	for distance := range above {
		c.tones = append(c.tones, toneAt("ic-plus", distance))
	}
	return c
}

// classBounds divides sorted values into equal steps or, if most would then share the
// lowest class, into steps that grow. A few whole numbers get a class each.
func (d *drawing) classBounds(values []float64) (c classes) {
	low, high := spanOf(d.Series, func(v Value) (float64, float64) { return v.Number, v.Number })
	isFraction := func(value float64) bool { return value != math.Trunc(value) || math.Abs(value) > 1e9 }
	if len(values) > 0 && high-low < heatLevels && !slices.ContainsFunc(values, isFraction) {
		for value := low; value <= high+1; value++ {
			c.bounds = append(c.bounds, d.axis().tick(value))
		}
		c.single = true
		return c
	}
	low, high = d.distinctEnds(low, high)
	c.bounds = d.axis().scale(low, high, heatLevels).ticks
	if growing := d.growingBounds(values); len(growing) > 3 && values[len(values)/2] < c.bounds[1].value {
		c.bounds = growing
	}
	return c
}

// growingBounds returns bounds such as 0, 1, 2, 5, 10 for sorted values, or nil if a value is negative. The bounds lie
// as close together as they can while the lowest class holds at most about a third of the values.
func (d *drawing) growingBounds(values []float64) []tick {
	if len(values) == 0 || values[0] < 0 || values[len(values)-1] < 1/maxMagnitude {
		return nil
	}
	top, step := rungAbove(values[len(values)-1]), 1
	if third := values[len(values)/3]; third > 1/maxMagnitude && top-rungBelow(third) > heatLevels {
		step = 3 * int(math.Ceil(float64(top-rungBelow(third))/(3*heatLevels)))
		top += (step - top%step) % step
	}
	var bounds []tick
	for n := top; len(bounds) < heatLevels && rung(n) > values[0] && (!d.Whole || rung(n) >= 1); n -= step {
		bounds = append(bounds, d.axis().tick(rung(n)))
	}
	bounds = append(bounds, d.axis().tick(0))
	slices.Reverse(bounds)
	return bounds
}
