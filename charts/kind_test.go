package charts

import (
	"slices"
	"testing"
)

func TestKindsAreFoundByName(t *testing.T) {
	if got, want := KindNames(), []string{"bars", "columns", "lines", "matrix", "stacked", "area", "dots", "scatter", "map"}; !slices.Equal(got, want) {
		t.Errorf("names = %q, want %q", got, want)
	}
	for _, name := range KindNames() {
		if k, ok := KindNamed(name); !ok || k.Name != name {
			t.Errorf("%s: found %q, %v", name, k.Name, ok)
		}
	}
	if _, ok := KindNamed("pie"); ok {
		t.Error("found a kind that does not exist")
	}
	for splits, want := range []string{"bars", "bars", "matrix"} {
		if got := KindFor("", splits, false).Name; got != want {
			t.Errorf("the default for %d splits is %s, want %s", splits, got, want)
		}
	}
}

func TestKindsSayWhatTheyDraw(t *testing.T) {
	for _, k := range kinds {
		// Each change alters the drawing only if the kind has the feature.
		check := func(feature string, declared bool, change func(*Chart)) {
			c := simple(k.Name, 1, 2, 4)
			if feature == "Colors" {
				c.Colors = []string{"a", "b"}
			}
			before := inline(t, c, 700)
			change(&c)
			if drawn := inline(t, c, 700) != before; drawn != declared {
				t.Errorf("%s: %s is %v, but the drawing says %v", k.Name, feature, declared, drawn)
			}
		}
		check("Colors", k.Colors, func(c *Chart) { c.Categories[0].Color = 1 })
		check("Whiskers", k.Whiskers, func(c *Chart) { c.Series[0].Values[1].Interval = true })
		check("Positions", k.Positions, func(c *Chart) { c.Numeric, c.Categories[2].Position = true, 9 })
		check("Headings", k.Headings, func(c *Chart) { c.Series[0].Label = "lone" })
		check("Partial", k.Partial != "", func(c *Chart) { c.Series[0].Values[2].Partial = true })
		check("Mutes", k.Mutes, func(c *Chart) { c.Series[0].Muted = true })
		check("Panels", k.Panels, func(c *Chart) { c.Panels = true })
		check("Scatters", k.Scatters, func(c *Chart) { c.Series[0].Values[0].Across = 9 })
		check("Maps", k.Maps, func(c *Chart) { c.Shapes = c.Shapes[1:] })
	}
}
