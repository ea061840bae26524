package charts

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestClassesOfAMap(t *testing.T) {
	for want, numbers := range map[string][]float64{
		"10 plus0 20 plus1 30 plus2 40 plus3 50 plus5 60":      {12, 30, 41, 58},
		"0 plus0 1 plus1 2 plus2 5 plus3 10 plus4 20 plus5 50": {0.1, 0.5, 1.5, 3, 4, 9, 38},
		"-20 minus3 -10 minus1 0 plus1 10 plus3 20 plus5 30":   {-12, 3, 28},
		"0 plus0 1 plus1 10 plus2 100 plus3 1000 plus5 10000":  {0.2, 2, 3, 40, 9000},
		"0 plus1 1 plus3 2 plus5 3":                            {0, 1, 2, 2},
	} {
		c := newDrawing(simple("map", numbers...), 700, 0).classes()
		got := c.bounds[0].label
		for i, tone := range c.tones {
			got += fmt.Sprint(" ", strings.TrimPrefix(tone.fill, "ic-"), " ", c.bounds[i+1].label)
			if c.of(c.bounds[i].value) != tone {
				t.Errorf("%v: a class lacks its lower bound, %v", numbers, c.bounds[i].value)
			}
		}
		if got != want {
			t.Errorf("%v: %s, want %s", numbers, got, want)
		}
	}
}

// tipped returns the path of each mark that has a tip.
func tipped(t *testing.T, c Chart) map[string]string {
	paths := map[string]string{}
	for _, e := range parse(t, inline(t, c, 700)).all() {
		if e.XMLName.Local == "path" && len(e.Children) > 0 {
			paths[e.Children[0].Text] = e.attr("class") + " " + e.attr("d")
		}
	}
	return paths
}

func TestAMapIsNotMirrored(t *testing.T) {
	c := simple("map", 1, 2, 3)
	plain := tipped(t, c)
	c.RightToLeft = true
	if mirrored := tipped(t, c); len(plain) != 3 || fmt.Sprint(plain) != fmt.Sprint(mirrored) {
		t.Errorf("left to right:\n%v\nright to left:\n%v", plain, mirrored)
	}
}

func TestSmallShapesGetADotAndNamesStayText(t *testing.T) {
	const name = `</title><script>&amp;`
	c := simple("map", 1, 2, 3)
	c.MissingTitle, c.Series[0].Values[2].Missing = "none", true
	c.Shapes[1] = square(1, name, 1.5, 0.5, 1e-6)
	paths := tipped(t, c)
	if len(paths) != 2 || !strings.Contains(paths[name+" · v2"], "ic-speck") || strings.Contains(paths["place0 · v1"], "ic-speck") {
		t.Errorf("got %q", paths)
	}
	d := layOut(t, c, 700)
	if names := d.written(labelText); !slices.Equal(names, []string{"1", "2", "none", "place0"}) || len(d.shapes("ic-no-value")) != 2 {
		t.Errorf("names = %q, and %d shapes without a value", names, len(d.shapes("ic-no-value")))
	}
}
