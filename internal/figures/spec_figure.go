package figures

import (
	"slices"

	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/fold"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/tomlfile"
)

// A figure is a [figures.NAME] table.
type figure struct {
	metrics.Figure
	name                                       string
	pos, measurePos, amongPos, byPos, chartPos diag.Pos
	broken, ownDecimals                        bool
}

var (
	measures        = []string{"count", "share", "split", "sum", "mean", "median", "min", "max", "size", "difference", "ratio"}
	defaultDecimals = map[string]int{"share": 1, "split": 1, "mean": 1, "difference": 1, "ratio": 2}
	// proseWords begin a reference to something other than a figure.
	proseWords = []string{"chart", "table", "highlights", "facts", "dataset", "report"}
)

func (f *figure) counts() bool  { return f.Measure == "count" || f.IsShare() }
func (f *figure) derived() bool { return f.Measure == "difference" || f.Measure == "ratio" }

func (s *Spec) readFigures(t *tomlfile.Table, problems *diag.List) {
	taken := map[string]bool{}
	for _, name := range t.Keys() {
		f := &figure{name: name, pos: t.Pos(name)}
		f.broken = !problems.Passes(func() {
			switch key := fold.Key(name); {
			case slices.Contains(proseWords, key):
				t.Errorf(name, "%s has a meaning of its own in prose; rename the figure", name)
			case !metrics.IsName(name) || len(name) > 100:
				t.Errorf(name, "%s cannot name a figure; use up to 100 letters, digits, - and _", diag.Quote(name))
			case taken[key]:
				t.Errorf(name, "%s differs from another figure only by case; rename one", name)
			}
			if table := t.Table(name); t.IsTable(name) {
				f.read(table)
			}
		})
		taken[fold.Key(name)] = true
		s.figures = append(s.figures, f)
	}
}

func (f *figure) read(t *tomlfile.Table) {
	defer t.Done()
	d := &f.Definition
	f.Measure = only(t, "measure", measures...)
	f.measurePos, f.amongPos, f.byPos, f.chartPos = t.Pos(f.Measure), t.Pos("among"), t.Pos("by"), t.Pos("chart")
	d.Among, d.By, d.Blanks = settingOf(t, "among").text, t.Strings("by"), t.Choice("blanks", "exclude", "no")
	d.Interval, d.Unit = t.Bool("interval"), t.String("unit")
	f.Grouping = t.Bool("grouping") || !t.Has("grouping")
	if places, ok := defaultDecimals[f.Measure]; ok {
		d.Decimals = &places
	}
	if places := t.Int("decimals"); places < 0 || places > 20 {
		t.Errorf("decimals", "decimals is out of range; write a number from 0 to 20")
	} else if t.Has("decimals") {
		d.Decimals, f.ownDecimals = &places, true
	}
	f.readChart(t.Table("chart"))
	if f.Measure == "" {
		return
	}
	t.Require(f.Measure)
	switch {
	case f.Measure == "split":
		d.Split = t.Strings("split")
	case f.Measure == "size":
		d.Group = t.String("size")
	case f.derived():
		d.Cells = t.Strings(f.Measure)
		if len(d.Cells) != 2 {
			t.Errorf(f.Measure, `%s needs two cells; write it like ["a", "b.yes"]`, f.Measure)
		}
	default:
		d.Expression = t.String(f.Measure)
	}
	f.checkSettings(t)
}

func (f *figure) checkSettings(t *tomlfile.Table) {
	applies := map[string]bool{"among": !f.derived(), "by": !f.derived(), "blanks": f.counts(), "interval": f.IsShare(), "unit": !f.IsShare()}
	for key, ok := range applies {
		if !ok && t.Has(key) {
			t.Errorf(key, "%s does not apply to a %s; remove it", key, f.Measure)
		}
	}
	switch dimensions := len(f.Dimensions()); {
	case dimensions > 2:
		t.Errorf("by", "by and split name %d groups, and a figure has at most two; make several figures", dimensions)
	case f.Chart.Kind == "matrix" && dimensions < 2:
		t.Errorf("chart", "a matrix needs two groups in by or split; choose bars, columns or lines")
	case f.Chart.Only != nil && f.Measure != "split":
		t.Errorf("chart", "only lists members of a split; remove it")
	case f.Chart.Show == "n" && (f.derived() || f.Measure == "size"):
		t.Errorf("chart", "a %s has no n; remove show", f.Measure)
	}
}

func (f *figure) readChart(t *tomlfile.Table) {
	f.Chart = metrics.Chart{
		Kind: t.Choice("kind", "bars", "columns", "lines", "matrix"), Sort: t.Choice("sort", "ascending", "descending"),
		Color: t.String("color"), Only: t.Strings("only"), Show: t.Choice("show", "n", "value"),
	}
	t.Done()
}
