package charts

import (
	"image"
	"slices"
	"strings"
	"testing"
)

// parts returns a chart with a series for each list of numbers.
func parts(kind string, series ...[]float64) Chart {
	c := withSeries(simple(kind, series[0]...), len(series))
	for s, numbers := range series {
		c.Series[s].Values = simple(kind, numbers...).Series[0].Values
	}
	return c
}

// nearly expects pixels that lie in the proportions of some numbers, from the first of each.
func nearly(t *testing.T, what string, pixels []int, numbers ...float64) {
	t.Helper()
	last := len(numbers) - 1
	if len(pixels) != len(numbers) {
		t.Fatalf("%s: %v for %v", what, pixels, numbers)
	}
	for i, n := range numbers {
		want := pixels[0] + round((n-numbers[0])/(numbers[last]-numbers[0])*float64(pixels[last]-pixels[0]))
		if pixels[i] < want-1 || pixels[i] > want+1 || pixels[last] == pixels[0] {
			t.Errorf("%s: %v are not in the proportions of %v", what, pixels, numbers)
		}
	}
}

// firstOf returns the first shape of each class, which is a mark and not a swatch.
func (d *drawing) firstOf(classes ...string) (boxes []image.Rectangle) {
	for _, class := range classes {
		boxes = append(boxes, d.shapes(class)[0])
	}
	return boxes
}

func TestNegativePartsStackBeforeZero(t *testing.T) {
	d := layOut(t, parts("stacked", []float64{30}, []float64{-10}, []float64{20}, []float64{-15}), 700)
	p, zero := d.firstOf("ic-part0", "ic-part1", "ic-part2", "ic-part3"), d.shapes("ic-zero")[0].Min.X
	nearly(t, "edges", []int{p[3].Min.X, p[3].Max.X, p[1].Min.X, p[1].Max.X, zero, p[0].Min.X, p[0].Max.X, p[2].Min.X, p[2].Max.X}, -25, -10, -10, 0, 0, 0, 30, 30, 50)
	if !d.find(t, "v-15").at.In(p[3]) {
		t.Errorf("the value at %v is not on its part, %v", d.find(t, "v-15").at, p[3])
	}
}

func TestCenterLiesOnZero(t *testing.T) {
	c := parts("stacked", []float64{10}, []float64{20}, []float64{30}, []float64{40})
	c.Center = 2
	d := layOut(t, c, 700)
	p := d.firstOf("ic-plus4", "ic-plus2", "ic-minus2", "ic-minus4")
	nearly(t, "2", []int{p[0].Min.X, p[1].Min.X, d.shapes("ic-zero")[0].Min.X, p[2].Min.X, p[3].Min.X, p[3].Max.X}, -30, -20, 0, 0, 30, 70)
	if ticks := d.written(xTickText); !slices.Equal(ticks, []string{"20", "0", "20", "40", "60"}) {
		t.Errorf("ticks = %q; a part before the centre is not negative", ticks)
	}
	c.Center = 2.5
	d = layOut(t, c, 700)
	p = d.firstOf("ic-plus4", "ic-neutral", "ic-minus4")
	nearly(t, "2.5", []int{p[0].Min.X, p[1].Min.X, d.shapes("ic-zero")[0].Min.X, p[1].Max.X, p[2].Max.X}, -45, -15, 0, 15, 55)

	c.Series[0].Values[0].Number = -1
	if _, err := c.Draw(700); err == nil || !strings.Contains(err.Error(), "negative") {
		t.Errorf("a negative part beside a centre gave %v", err)
	}
}

func TestAValueBesideAStackMeansOnePart(t *testing.T) {
	for want, numbers := range map[string][]float64{
		"v1 v20 v25 v30 v2": {1, 20, 25, 30, 2},
		"v1 v20 v50":        {1, 20, 50, 3, 2},
		"v50 v20 v2":        {1, 3, 50, 20, 2},
		"v50 v20 v3":        {1, 2, 50, 20, 3, 0},
	} {
		var series [][]float64
		for _, n := range numbers {
			series = append(series, []float64{n, 30}) // the second bar leaves room beside the first
		}
		c := parts("stacked", series...)
		c.Center = 2.5
		d := layOut(t, c, 500)
		texts := slices.DeleteFunc(slices.Clone(d.texts), func(p placed) bool { return p.role != valueText || p.at.Y != d.find(t, "v20").at.Y })
		slices.SortFunc(texts, func(a, b placed) int { return a.at.X - b.at.X })
		var got []string
		for _, p := range texts {
			got = append(got, p.text)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%v is labelled %q, want %s", numbers, got, want)
		}
	}
}

func TestAreasStackAndLeaveGaps(t *testing.T) {
	c := parts("area", []float64{10, 10, 10, 10, 10}, []float64{20, 20, 20, 20, 20}, []float64{-5, -5, -5, -5, -5})
	d := layOut(t, c, 700)
	p := d.firstOf("ic-part0", "ic-part1", "ic-part2")
	nearly(t, "bands", []int{p[2].Max.Y, p[2].Min.Y, p[0].Max.Y, p[0].Min.Y, p[1].Max.Y, p[1].Min.Y}, -5, 0, 0, 10, 10, 30)
	for s, name := range []string{"s0", "s1", "s2"} {
		if at := d.find(t, name).at; at.X < p[s].Max.X || at.Y < p[s].Min.Y || at.Y > p[s].Max.Y {
			t.Errorf("%s at %v does not follow its band, %v", name, at, p[s])
		}
	}

	c.Series[1].Values[4].Missing = true
	if d := layOut(t, c, 700); d.find(t, "s1").at.Y > d.shapes("ic-part1")[0].Min.Y {
		t.Error("a band that has ended is named beside the last category, and not in a legend")
	}

	c.Series[0].Values[2].Missing = true
	d = layOut(t, c, 700)
	pieces := d.shapes("ic-part0")[:2]
	nearly(t, "gap", []int{pieces[0].Min.X, pieces[0].Max.X, pieces[1].Min.X, pieces[1].Max.X}, 0, 1.5, 2.5, 4)
	if above := d.shapes("ic-part1")[0]; above.Max.Y != pieces[0].Max.Y {
		t.Errorf("the band above, %v, does not come down to zero in the gap", above)
	}
}
