package charts

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestRandomChartsFit(t *testing.T) {
	for seed := range uint64(900) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			c := randomChart(rand.New(rand.NewPCG(seed, 0)))
			for _, width := range []int{minWidth, 340, 700} {
				layOut(t, c, width)
			}
		})
	}
}

func randomChart(r *rand.Rand) Chart {
	pieces := []string{"a ", "Search ", "W", "训练与数据", "（標識）、", "الذكاء الاصطناعي ", "\u2066101–500\u2069 ", "C++", "Жщ", "😀"}
	longest := []int{2, 3, 16}[r.IntN(3)]
	text := func() (s string) {
		for range r.IntN(longest) {
			s += pieces[r.IntN(len(pieces))]
		}
		return s
	}
	c := Chart{
		Kind: kinds[r.IntN(len(kinds))].Name, Language: []string{"en", "zh", "ja", "ar"}[r.IntN(4)],
		Stamp: text(), CategoryTitle: text(), SeriesTitle: text(), ValueTitle: text(),
		Numeric: r.IntN(2) == 0, Whole: r.IntN(4) == 0,
	}
	c.RightToLeft = c.Language == "ar"
	for range r.IntN(2) * 9 {
		c.Colors = append(c.Colors, text())
	}
	for range 1 + r.IntN([]int{3, 8, 30}[r.IntN(3)]) {
		c.Categories = append(c.Categories, Category{Label: text(), Color: r.IntN(9), Position: float64(r.IntN(50))})
	}
	magnitude := math.Pow(10, []float64{-7, 0, 1, 2, 2, 3, 9, 60}[r.IntN(8)])
	offset := []float64{0, 0, 0.3, 1}[r.IntN(4)]
	detailed, wordy := r.IntN(2) == 0, r.IntN(8) == 0
	for range []int{1, 1, 2, 3, 8}[r.IntN(5)] {
		s := Series{Label: text()}
		for range c.Categories {
			n := (r.Float64() - offset) * magnitude
			v := Value{Number: n, Label: fmt.Sprintf("%.3g", n), Missing: r.IntN(12) == 0}
			v.Interval, v.Low, v.High = r.IntN(4) == 0, n-magnitude/9, n+magnitude/7
			if detailed {
				v.Detail = "(211/891)"
			}
			if wordy {
				v.Label, v.Detail = text(), text()
			}
			s.Values = append(s.Values, v)
		}
		c.Series = append(c.Series, s)
	}
	addRandomSettings(&c, r, text)
	addRandomSections(&c, r, text)
	return c
}

func addRandomSettings(c *Chart, r *rand.Rand, text func() string) {
	c.Panels, c.MissingTitle = r.IntN(4) == 0, text()
	c.Log, c.Across = r.IntN(3) == 0, Axis{Title: text(), Log: r.IntN(3) == 0}
	c.Center = float64(r.IntN(2)*r.IntN(2*len(c.Series))) / 2
	mutesSeries, mutesCategories := r.IntN(4) == 0, r.IntN(4) == 0
	for s, series := range c.Series {
		c.Series[s].Muted = mutesSeries && r.IntN(2) == 0
		for i := range series.Values {
			v := &series.Values[i]
			v.Partial, v.Across = r.IntN(9) == 0, math.Pow(10, 6*r.Float64()-2)
			if c.Kind == "scatter" && c.Log || c.Center > 0 {
				v.Number = math.Abs(v.Number)
			}
		}
	}
	for i := range c.Categories {
		c.Categories[i].Muted = mutesCategories && r.IntN(2) == 0
		c.Shapes = append(c.Shapes, square(i-r.IntN(2), text(), 100*r.Float64(), 60*r.Float64(), math.Pow(40, r.Float64())-1))
	}
	if r.IntN(3) == 0 {
		c.Numeric, c.Rulers = true, []Ruler{nil}
		for i := range c.Categories {
			c.Categories[i].Position = float64(i)
			c.Rulers[0] = append(c.Rulers[0], Notch{float64(i), text(), text()})
		}
	}
}

func addRandomSections(c *Chart, r *rand.Rand, text func() string) {
	if r.IntN(3) == 0 {
		sections := []string{"", text(), text()}
		for i := range c.Categories {
			c.Categories[i].Section, c.Categories[i].Short = sections[i/2%3], text()
		}
	}
	c.Effects = r.IntN(2) == 0
	for _, s := range c.Series {
		for i := 0; i < len(s.Values) && c.Kind == "dots" && c.Effects && c.Log; i++ {
			v := &s.Values[i]
			v.Number = math.Abs(v.Number)
			v.Low, v.High = v.Number/3, v.Number*2
		}
	}
	if r.IntN(5) == 0 && c.Kind != "map" && c.Kind != "scatter" {
		c.Facets, c.Panels = []Facet{{text(), c.Series}, {text(), slices.Clone(c.Series)}}, false
		slices.Reverse(c.Facets[1].Series)
	}
}
