package chartplan

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/imprint/imprint/charts"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/compute/measure"
	"github.com/imprint/imprint/internal/metrics"
)

// Read reads the table chart of a figure.
func Read(t *tomlfile.Table) metrics.Chart {
	c := metrics.Chart{
		Kind: t.Choice("kind", charts.KindNames()...), Sort: t.Choice("sort", "ascending", "descending"),
		Color: t.String("color"), Only: t.Strings("only"), Show: t.Choice("show", "n", "value"),
		X: t.String("x"), Limit: t.Int("limit"), Highlight: t.Strings("highlight"), Panels: t.Bool("panels"),
		Table: t.Choice("table", "open", "folded", "folded-on-phones"), Center: tomlfile.Decimal(t.Value("center")),
		Against: t.String("against"), Shapes: t.FileName("shapes"), Match: t.String("match"),
	}
	if counts := t.Bool("counts"); t.Has("counts") && !counts {
		c.Counts = &counts
	}
	if _, isText := t.Value("log").(string); isText {
		c.Log = t.Choice("log", "x", "y")
	} else if t.Bool("log") {
		c.Log = "xy"
	}
	if t.Has("limit") && c.Limit < 1 {
		t.Errorf("limit", "limit is how many to draw; write a number from 1")
	}
	_, half, _ := strings.Cut(c.Center, ".")
	if t.Has("center") && (c.CenterAt() <= 0 || half != "" && half != "5") {
		t.Errorf("center",
			"center is how many members lie before zero; write a number such as 2, or 2.5 to halve the third")
	}
	return c
}

// KindsThat names the kinds of chart that pass a test, as in "bars or columns".
func KindsThat(test func(charts.Kind) bool) string {
	names := slices.DeleteFunc(charts.KindNames(), func(name string) bool {
		kind, _ := charts.KindNamed(name)
		return !test(kind)
	})
	last := len(names) - 1
	if last < 1 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:last], ", ") + " or " + names[last]
}

// Check checks a chart's settings against its figure's, without any data.
func Check(f *metrics.Figure, m *measure.Measure) error {
	c, kind, groups := f.Chart, KindOf(f), len(f.Dimensions())
	scatters, maps := func(k charts.Kind) bool { return k.Scatters }, func(k charts.Kind) bool { return k.Maps }
	for _, s := range []struct { // the settings that only some kinds of chart take
		key      string
		set      bool
		takes    func(charts.Kind) bool
		required string // what to write, if those kinds need the setting
	}{
		{"highlight", c.Highlight != nil, func(k charts.Kind) bool { return k.Mutes }, ""},
		{"panels", c.Panels, func(k charts.Kind) bool { return k.Panels }, ""},
		{"center", c.Center != "", func(k charts.Kind) bool { return k.Stacks && !k.Positions }, ""},
		{"log", c.Log != "", scatters, ""},
		{"against", c.Against != "", scatters, "the figure that runs across"},
		{"shapes", c.Shapes != "", maps, "a GeoJSON file beside report.toml"},
		{"match", c.Match != "", maps, "the shapes' property that holds the members' keys"},
	} {
		if s.set && !s.takes(kind) {
			return fmt.Errorf("%s is for a chart whose kind is %s; set that, or remove %[1]s",
				s.key, KindsThat(s.takes))
		} else if !s.set && s.required != "" && s.takes(kind) {
			return fmt.Errorf(`a %s needs %s; add %s = "…"`, kind.Name, s.required, s.key)
		}
	}
	fits := func(k charts.Kind) bool { return k.MinGroups <= groups }
	switch {
	case !fits(kind):
		noun, needed := kind.Name, []string{1: "a group", 2: "two groups"}[kind.MinGroups]
		if kind.Stacks {
			noun = "stack"
		}
		return fmt.Errorf("a %s needs %s in by or split; choose %s", noun, needed, KindsThat(fits))
	case f.IsModel() && (!kind.Effects || c.X != "" || c.Show == "n"):
		return errors.New("a model is drawn as dots, with its terms down the side; remove kind, x and show")
	case groups == 3 && (kind.Maps || kind.Scatters):
		return fmt.Errorf("a %s shows at most two groups; make several figures, or choose one member with at()",
			kind.Name)
	case groups == 3 && fold.Equal(c.X, f.Dimensions()[0]):
		return fmt.Errorf("the first of three groups gives the chart its panels; put %s later in by", c.X)
	case c.Only != nil && !m.Splits:
		return errors.New("only lists members of a split; remove it")
	case c.Show == "n" && m.Type.Rows == metrics.NoRows:
		return fmt.Errorf("a %s has no n; remove show", f.Measure)
	case c.Show == "n" && f.Weighted:
		return errors.New(
			"show would draw numbers of respondents, which are not what a weighted figure is made from; remove it, or add weighted = false")
	case groups == 0 && (c.X != "" || c.Limit > 0 || c.Highlight != nil):
		return errors.New(
			"x, limit and highlight choose among groups and members, and the figure has no by or split; remove them")
	case c.Center != "" && groups == 1 && (c.Sort != "" || c.Limit > 0):
		return errors.New("sort and limit would move the parts of the one bar across its center; remove them")
	case c.Panels && groups < 2:
		return errors.New(
			"panels draws a chart for each member of a second group, and the figure has none; add one to by, or remove panels")
	case kind.Maps && groups == 2 && !c.Panels && len(c.Only) != 1:
		return errors.New(
			"a map shows one value for each place, and the figure has two groups; add panels = true, or choose one member with only or at()")
	}
	return nil
}
