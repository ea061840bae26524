package charts

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// Within each of the last three benchmarks, a case that is ten times as large
// should take about ten times as long.

func BenchmarkSmall(b *testing.B) {
	for _, c := range []Chart{typical("bars", 14, 1), typical("columns", 8, 1), typical("lines", 10, 2), typical("matrix", 2, 2)} {
		b.Run(c.Kind, func(b *testing.B) { benchmarkDrawings(b, c) })
	}
}

func BenchmarkSeries(b *testing.B) {
	for _, kind := range KindNames() {
		benchmarkSizes(b, kind, []int{100, 1000}, func(n int) Chart { return typical(kind, 12, n) })
	}
	// How hard it is to find room for the labels depends on how the lines lie.
	for _, shape := range []struct {
		name   string
		number func(series, category int, noise float64) float64
	}{
		{"tangled", func(_, _ int, noise float64) float64 { return 100 * noise }},
		{"bunched", func(_, category int, noise float64) float64 { return float64(5*category) + noise }},
		{"rising", func(series, _ int, _ float64) float64 { return float64(series) }},
	} {
		benchmarkSizes(b, "lines-"+shape.name, []int{100, 1000}, func(n int) Chart {
			c, r := typical("lines", 12, n), rand.New(rand.NewPCG(1, 0))
			for s, series := range c.Series {
				for i := range series.Values {
					series.Values[i].Number = shape.number(s, i, r.Float64())
				}
			}
			return c
		})
	}
}

func BenchmarkCategories(b *testing.B) {
	for _, kind := range KindNames() {
		benchmarkSizes(b, kind, []int{200, 2000}, func(n int) Chart { return typical(kind, n, 2) })
	}
}

func BenchmarkLabels(b *testing.B) {
	for _, text := range []struct{ name, unit string }{
		{"word", "abcdefghij"},
		{"words", "some words "},
		{"clauses", "n = 891 · October 28, 2026, "},
		{"cjk", "训练与数据、"},
		{"arabic", "الذَّكَاءُ"},
		{"invisible", strings.Repeat("\u200b", 100) + "a, "},
		{"isolates", "\u2066101–500\u2069 "},
	} {
		benchmarkSizes(b, text.name, []int{1000, 10_000, 100_000}, func(bytes int) Chart {
			s := strings.Repeat(text.unit, bytes/len(text.unit))
			c := typical("lines", 3, 2)
			c.Title, c.Stamp, c.Notes, c.Categories[0].Label, c.Series[0].Label = s, s, []string{s}, s, s
			return c
		})
	}
}

func benchmarkSizes(b *testing.B, name string, sizes []int, chart func(size int) Chart) {
	for _, size := range sizes {
		b.Run(fmt.Sprintf("%s/%d", name, size), func(b *testing.B) { benchmarkDrawings(b, chart(size)) })
	}
}

// benchmarkDrawings draws a chart as a site does: wide, narrow and as a file.
func benchmarkDrawings(b *testing.B, c Chart) {
	b.ReportAllocs()
	for b.Loop() {
		for _, width := range []int{700, 340} {
			if _, err := c.Draw(width); err != nil {
				b.Fatal(err)
			}
		}
		if _, err := c.Standalone(""); err != nil {
			b.Fatal(err)
		}
	}
}
