package charts

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
)

func TestAwkwardValuesStartAtZero(t *testing.T) {
	sixty := make([]float64, 60)
	for i := range sixty {
		sixty[i] = float64(i + 1)
	}
	for _, numbers := range [][]float64{{5, 5}, {7}, {0, 0}, {30.5, 31.2}, {-4, 9}, {-4, -9}, sixty, {3, 3, 3, 3}} {
		for _, width := range []int{340, 700} {
			layOut(t, simple("matrix", numbers...), width)
			for _, kind := range []string{"bars", "columns", "lines"} {
				t.Run(fmt.Sprint(kind, width, numbers[0], len(numbers)), func(t *testing.T) {
					checkProportions(t, layOut(t, simple(kind, numbers...), width), numbers)
				})
			}
		}
	}
}

// checkProportions reads the marks against the axis, as a reader would.
func checkProportions(t *testing.T, d *drawing, numbers []float64) {
	zeroLine := d.shapes("ic-zero")[0]
	upright := zeroLine.Dy() == 0
	ticks, zero := d.written(xTickText), zeroLine.Min.X
	if upright {
		ticks, zero = d.written(yTickText), -zeroLine.Min.Y
	}
	if !slices.Contains(ticks, "0") {
		t.Fatalf("ticks %q lack zero", ticks)
	}
	// The second tick is never pushed inwards, as the first may be.
	tick := ticks[1]
	if tick == "0" {
		tick = ticks[0]
	}
	var value float64
	fmt.Sscan(tick, &value)
	at := d.find(t, tick).at.X
	if upright {
		at = capHeight/2 - d.find(t, tick).at.Y
	}
	if tick == ticks[0] && !upright {
		at = d.grid[0].to.X
	}
	unit := float64(at-zero) / value

	marks := d.shapes("ic-fill0")
	if d.Kind != "lines" {
		numbers = slices.DeleteFunc(slices.Clone(numbers), func(n float64) bool { return n == 0 })
	} else if len(numbers) > 10 {
		numbers = []float64{numbers[0], numbers[len(numbers)-1]}
		marks = append(marks[:1], marks[len(marks)-1])
	}
	if len(marks) != len(numbers) {
		t.Fatalf("%d marks for %v", len(marks), numbers)
	}
	for i, m := range marks {
		low, high := m.Min.X-zero, m.Max.X-zero
		if upright {
			low, high = -m.Max.Y-zero, -m.Min.Y-zero
		}
		got := float64(low + high)
		if d.Kind == "lines" {
			got /= 2
		} else if low != 0 && high != 0 {
			t.Errorf("the bar for %v runs from %d to %d, not from zero", numbers[i], low, high)
		}
		if want := numbers[i] * unit; math.Abs(got-want) > 1+math.Abs(numbers[i]/value)/2 {
			t.Errorf("%v is drawn %v from zero, want %.1f", numbers[i], got, want)
		}
	}
}

func TestNarrowBarsHaveLabelsAbove(t *testing.T) {
	c := simple("bars", 3, 4)
	c.Categories[0].Label = "Google-Extended"
	d := layOut(t, c, 700)
	if label, bar := d.find(t, "Google-Extended").box, d.shapes("ic-fill")[0]; label.Max.X > bar.Min.X {
		t.Errorf("wide: label %v is not before bar %v", label, bar)
	}
	d = layOut(t, c, 340)
	if label, bar := d.find(t, "Google-Extended").box, d.shapes("ic-fill")[0]; label.Max.Y > bar.Min.Y {
		t.Errorf("narrow: label %v is not above bar %v", label, bar)
	}
}

func TestWhatCannotFitBecomesBars(t *testing.T) {
	for _, c := range []Chart{typical("columns", 8, 1), typical("matrix", 3, 6)} {
		if ticks := layOut(t, c, 700).written(xTickText); ticks != nil {
			t.Errorf("%s at 700 became bars", c.Kind)
		}
		bars := c
		bars.Kind = "bars"
		if inline(t, c, 340) != inline(t, bars, 340) {
			t.Errorf("%s at 340 did not become bars", c.Kind)
		}
	}
}

func TestMissingValuesHaveALabelAndNoMark(t *testing.T) {
	for kind, class := range map[string]string{"bars": "ic-fill", "columns": "ic-fill", "lines": "ic-marker", "matrix": "ic-plus"} {
		c := simple(kind, 1, 2, 3, 4, 5)
		c.Series[0].Values[2] = Value{Number: 1000, Missing: true, Label: "–"}
		d := layOut(t, c, 700)
		d.find(t, "–")
		if n := len(d.shapes(class)); n != 4 {
			t.Errorf("%s has %d marks, want 4", kind, n)
		}
		if n := len(d.shapes("ic-line")); kind == "lines" && n != 2 {
			t.Errorf("the line has %d runs, want 2", n)
		}
	}
}

func TestWhiskersSpanTheInterval(t *testing.T) {
	c := simple("bars", 10, 20, 30)
	c.Series[0].Values[1] = Value{Number: 20, Label: "mid", Interval: true, Low: 10, High: 30}
	d := layOut(t, c, 700)
	bars, stem := d.shapes("ic-fill"), d.shapes("ic-whisker")[1]
	if stem.Min.X != bars[0].Max.X || stem.Max.X != bars[2].Max.X || d.find(t, "mid").box.Min.X <= stem.Max.X {
		t.Errorf("whisker %v, bars %v, label %v", stem, bars, d.find(t, "mid").box)
	}
	c.Kind = "columns"
	d = layOut(t, c, 700)
	bars, stem = d.shapes("ic-fill"), d.shapes("ic-whisker")[1]
	if stem.Max.Y != bars[0].Min.Y || stem.Min.Y != bars[2].Min.Y || d.find(t, "mid").box.Max.Y > stem.Min.Y {
		t.Errorf("whisker %v, columns %v, label %v", stem, bars, d.find(t, "mid").box)
	}
}

func TestNumericLinesKeepTheirSpacing(t *testing.T) {
	c := simple("lines", 1, 2, 3)
	c.Numeric = true
	c.Categories[0].Position, c.Categories[1].Position, c.Categories[2].Position = 2040, 2000, 2010
	d := layOut(t, c, 700)
	first, second, last := d.find(t, "c1").at.X, d.find(t, "c2").at.X, d.find(t, "c0").at.X
	if off := 4*(second-first) - (last - first); first >= last || off < -4 || off > 4 {
		t.Errorf("2000, 2010 and 2040 are at %d, %d and %d", first, second, last)
	}
}

func TestCrowdedLinesKeepNotableLabels(t *testing.T) {
	numbers := make([]float64, 61)
	for i := range numbers {
		numbers[i] = float64(60 - max(i-40, 40-i))
	}
	c := simple("lines", numbers...)
	c.Numeric = true
	for i := range c.Categories {
		c.Categories[i] = Category{Label: fmt.Sprint(1957 + i), Position: float64(1957 + i)}
	}
	d := layOut(t, c, 340)
	if got, want := d.written(valueText), []string{"v40", "v20", "v60"}; !slices.Equal(got, want) {
		t.Errorf("values = %q, want the last, the first and the highest", got)
	}
	if got, want := d.written(labelText), []string{"1960", "1980", "2000"}; !slices.Equal(got, want) {
		t.Errorf("years = %q, want %q", got, want)
	}
}

func TestSeriesDifferInMoreThanColour(t *testing.T) {
	c := simple("bars", make([]float64, patternCount)...)
	for i := range c.Categories {
		c.Categories[i].Color, c.Colors = i, append(c.Colors, fmt.Sprint("k", i))
	}
	patterns := map[int]bool{}
	for _, l := range layOut(t, c, 700).layers {
		patterns[l.pattern] = true
	}
	if len(patterns) != patternCount {
		t.Errorf("%d colours have %d patterns", patternCount, len(patterns))
	}

	markers := map[string]bool{}
	for look := range 2 * markerCount {
		c := newDrawing(Chart{}, 700, 0)
		c.marker(look, 10, 10, false)
		markers[fmt.Sprint(strings.Fields(c.layers[0].class)[0], c.layers[0].steps)] = true
	}
	if len(markers) != 2*markerCount {
		t.Errorf("%d lines have %d markers", 2*markerCount, len(markers))
	}

	names := layOut(t, withSeries(simple("bars", 1, 2), colorCount+1), 700).written(labelText)
	if len(names) != 2*(colorCount+1) {
		t.Errorf("with more series than colours, the bars are named %q", names)
	}
}

func TestTwoThousandMarks(t *testing.T) {
	for _, kind := range KindNames() {
		d := layOut(t, typical(kind, 500, 4), 700)
		if n := len(d.written(valueText)); slices.Contains([]string{"bars", "columns", "matrix"}, kind) && n != 2000 {
			t.Errorf("%s has %d value labels", kind, n)
		}
	}
}

func TestLabelAboveMatrixRowTakesOnlyItsOwnRoom(t *testing.T) {
	c := withSeries(simple("matrix", 1, 2, 3), 2)
	c.Categories[2].Label = strings.Repeat("W", 80)
	d := layOut(t, c, 340)
	if pitch := d.find(t, "c1").at.Y - d.find(t, "c0").at.Y; pitch != 40+cellGap+d.leading+4 {
		t.Errorf("rows with labels of one line are %d px apart", pitch)
	}
}

func TestStampBreaksBetweenClauses(t *testing.T) {
	const english = "n = 1,264 · Synthetic rows, November 9, 2026 · Version 1.0"
	for _, test := range []struct {
		stamp string
		width int
		want  []string
	}{
		{english, 700, []string{english}},
		{english, 380, []string{"n = 1,264 · Synthetic rows, November 9, 2026", "Version 1.0"}},
		{english, 300, []string{"n = 1,264 · Synthetic rows,", "November 9, 2026 · Version 1.0"}},
		{"サイト全体のルール、上位2,000件、2026年10月28日", 300, []string{"サイト全体のルール、上位2,000件、", "2026年10月28日"}},
	} {
		c := simple("bars", 1)
		c.Stamp = test.stamp
		if got := layOut(t, c, test.width).written(quietText); !slices.Equal(got, test.want) {
			t.Errorf("at %d: %q, want %q", test.width, got, test.want)
		}
	}
}
