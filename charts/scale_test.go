package charts

import (
	"strings"
	"testing"
)

func TestTicksAreRound(t *testing.T) {
	for _, test := range []struct {
		numbers        []float64
		whole, percent bool
		intervals      int
		want           string
	}{
		{numbers: []float64{23.7}, intervals: 5, want: "0 5 10 15 20 25"},
		{numbers: []float64{25}, intervals: 5, want: "0 5 10 15 20 25"},
		{numbers: []float64{25.01}, intervals: 5, want: "0 10 20 30"},
		{numbers: []float64{0.3}, intervals: 3, want: "0 0.1 0.2 0.3"},
		{numbers: []float64{-12.5, 30.5}, intervals: 5, want: "-20 0 20 40"},
		{numbers: []float64{-7}, intervals: 4, want: "-8 -6 -4 -2 0"},
		{numbers: []float64{2}, intervals: 5, want: "0 0.5 1 1.5 2"},
		{numbers: []float64{2}, whole: true, intervals: 5, want: "0 1 2"},
		{numbers: []float64{0}, whole: true, intervals: 5, want: "0 1"},
		{numbers: []float64{0}, percent: true, intervals: 4, want: "0 25 50 75 100"},
		{numbers: []float64{99.9}, percent: true, intervals: 3, want: "0 50 100"},
		{numbers: []float64{100.00000000000001}, percent: true, intervals: 5, want: "0 20 40 60 80 100"},
		{numbers: []float64{3e-7}, intervals: 3, want: "0 0.0000001 0.0000002 0.0000003"},
		{numbers: []float64{4e9}, intervals: 2, want: "0 2000000000 4000000000"},
	} {
		c := simple("bars", test.numbers...)
		c.Whole, c.Percent = test.whole, test.percent
		var labels []string
		for _, tick := range newDrawing(c, 700, 0).scale(test.intervals).ticks {
			labels = append(labels, tick.label)
		}
		if got := strings.Join(labels, " "); got != test.want {
			t.Errorf("%v: ticks = %s, want %s", test.numbers, got, test.want)
		}
	}
}

func TestTickFormatsTheLabels(t *testing.T) {
	for _, kind := range []string{"bars", "columns", "lines"} {
		c := simple(kind, 2.4)
		c.Tick = func(s string) string { return strings.ReplaceAll(s, ".", ",") + " kg" }
		layOut(t, c, 700).find(t, "1,5 kg")
	}
}

func TestExtremeMagnitudes(t *testing.T) {
	for _, numbers := range [][]float64{{maxMagnitude, -maxMagnitude}, {5e-324}, {1e-290, 2e-290}, {1e12, 1}} {
		for _, kind := range KindNames() {
			layOut(t, simple(kind, numbers...), 340)
		}
	}
	if bars := layOut(t, simple("bars", 1e12, 1), 700).shapes("ic-fill"); bars[1].Dx() != 1 {
		t.Errorf("a tiny value has a bar %d long, want 1", bars[1].Dx())
	}
}
