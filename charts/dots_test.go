package charts

import (
	"image"
	"slices"
	"strings"
	"testing"
)

func centres(boxes []image.Rectangle) (xs, ys []int) {
	for _, b := range boxes {
		xs, ys = append(xs, (b.Min.X+b.Max.X)/2), append(ys, (b.Min.Y+b.Max.Y)/2)
	}
	return xs, ys
}

func TestDotsNeedNoZero(t *testing.T) {
	c := simple("dots", 71, 74, 78)
	c.Series[0].Values[1] = Value{Number: 74, Label: "mid", Interval: true, Low: 72, High: 77}
	d := layOut(t, c, 700)
	xs, _ := centres(d.shapes("ic-marker"))
	interval := d.shapes("ic-line")[0]
	nearly(t, "dots", []int{xs[0], d.find(t, "72").at.X, interval.Min.X, xs[1], interval.Max.X, xs[2]}, 71, 72, 72, 74, 77, 78)
	if ticks := d.written(xTickText); slices.Contains(ticks, "0") {
		t.Errorf("ticks = %q", ticks)
	}
}

func TestSeriesOfDotsShareARow(t *testing.T) {
	d := layOut(t, parts("dots", []float64{5, 9}, []float64{8, 2}), 700)
	_, first := centres(d.shapes("ic-fill0")[:2])
	_, second := centres(d.shapes("ic-fill1")[:2])
	if !slices.Equal(first, second) || first[0] == first[1] {
		t.Errorf("the series lie at the heights %v and %v", first, second)
	}
	if low, high := d.find(t, "v2"), d.find(t, "v9"); low.box.Max.X > d.shapes("ic-fill1")[1].Min.X || high.ink != inkClass(0) {
		t.Errorf("the ends are labelled %+v and %+v", low, high)
	}
}

func TestScatterOnLogarithmicAxes(t *testing.T) {
	c := simple("scatter", 0.1, 1, 1000)
	c.Log, c.Across.Log = true, true
	for i, across := range []float64{2, 20, 200} {
		c.Series[0].Values[i].Across = across
	}
	d := layOut(t, c, 700)
	xs, ys := centres(d.shapes("ic-dot"))
	nearly(t, "across", append(xs[:2:2], d.find(t, "20").at.X, xs[2]), 0, 1, 1, 2)
	nearly(t, "up", ys, -1, 0, 3)
	if ticks := d.written(yTickText); !slices.Equal(ticks, []string{"0.1", "1", "10", "100", "1000"}) {
		t.Errorf("ticks = %q", ticks)
	}
	if names := d.written(labelText); len(names) != 3 {
		t.Errorf("names = %q", names)
	}
	c.Series[0].Values[0].Number = 0
	if _, err := c.Draw(700); err == nil || !strings.Contains(err.Error(), "logarithmic") {
		t.Errorf("a zero gave %v", err)
	}
}

func TestHighlightedDotsAreNamedInACrowd(t *testing.T) {
	numbers := make([]float64, 400)
	for i := range numbers {
		numbers[i] = float64(i * 7 % 20)
	}
	c := simple("scatter", numbers...)
	for i := range c.Categories {
		c.Categories[i].Muted = i != 190 && i != 191
	}
	names := layOut(t, c, 340).written(labelText)
	slices.Sort(names)
	if !slices.Equal(names, []string{"c190", "c191"}) {
		t.Errorf("names = %q", names)
	}
}
