package charts

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"
)

// maxMagnitude leaves room to subtract two values and round the result up.
const maxMagnitude = 1e300

// validate returns the chart's kind, or the reason why it cannot be drawn.
func (c Chart) validate() (Kind, error) {
	kind, known := KindNamed(c.Kind)
	if !known {
		names := KindNames()
		last := len(names) - 1
		return kind, fmt.Errorf("unknown kind %q; use %s or %s", c.Kind, strings.Join(names[:last], ", "), names[last])
	}
	return kind, cmp.Or(c.validateData(), c.validateSettings(kind))
}

func (c Chart) validateSettings(kind Kind) error {
	if kind.Stacks && !(0 <= c.Center && c.Center <= float64(len(c.Series))) {
		return fmt.Errorf("the centre is %v; give a number from 0 to %d", c.Center, len(c.Series))
	}
	for _, s := range c.Shapes {
		if s.Category >= len(c.Categories) {
			return fmt.Errorf("shape %q has category %d, but there are %d", s.Name, s.Category, len(c.Categories))
		}
	}
	for _, s := range c.allSeries() {
		for _, v := range s.Values {
			switch low, _ := v.bounds(); {
			case v.Missing:
			case kind.Effects && c.Effects && c.Log && low < 1/maxMagnitude,
				kind.Scatters && (c.Log && v.Number < 1/maxMagnitude || c.Across.Log && v.Across < 1/maxMagnitude):
				return fmt.Errorf(
					"series %q has a value that is not above zero on a logarithmic axis; mark it missing",
					s.Label)
			case kind.Stacks && c.Center > 0 && v.Number < 0:
				return fmt.Errorf(
					"series %q has a negative value, which has no side of the centre; set no centre", s.Label)
			}
		}
	}
	return nil
}

func (c Chart) validateData() error {
	if len(c.Series) == 0 && len(c.Categories) > 0 {
		return errors.New("there are categories but no series; give at least one")
	}
	for _, category := range c.Categories {
		if c.colored() && (category.Color < 0 || category.Color >= len(c.Colors)) {
			return fmt.Errorf("category %q has colour %d, but the legend has %d entries",
				category.Label, category.Color, len(c.Colors))
		}
		if c.Numeric && !finite(category.Position) {
			return fmt.Errorf("category %q has position %v; give a finite number within ±%g",
				category.Label, category.Position, maxMagnitude)
		}
	}
	for _, s := range c.allSeries() {
		if len(s.Values) != len(c.Categories) {
			return fmt.Errorf("series %q has %d values for %d categories; give one for each",
				s.Label, len(s.Values), len(c.Categories))
		}
		for i, v := range s.Values {
			if low, high := v.extent(); !finite(low) || !finite(high) || !finite(v.Across) {
				return fmt.Errorf(
					"series %q has no finite value for %q; give numbers within ±%g or mark it missing",
					s.Label, c.Categories[i].Label, maxMagnitude)
			}
		}
	}
	return nil
}

// finite is false for NaN, since every comparison with NaN is.
func finite(x float64) bool { return math.Abs(x) <= maxMagnitude }
