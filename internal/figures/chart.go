package figures

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/imprint/imprint/charts"
	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/fold"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/tomlfile"
)

func (f *figure) readChart(t *tomlfile.Table) {
	f.Chart = metrics.Chart{
		Kind: t.Choice("kind", charts.KindNames()...), Sort: t.Choice("sort", "ascending", "descending"),
		Color: t.String("color"), Only: t.Strings("only"), Show: t.Choice("show", "n", "value"),
	}
	t.Done()
}

// chartKind is the kind of chart that the figure names, or else the one for its shape.
func (f *figure) chartKind() charts.Kind {
	return charts.KindFor(f.Chart.Kind, len(f.Definition.Split))
}

// kindsThat names the kinds of chart that pass a test, as in "bars or columns".
func kindsThat(test func(charts.Kind) bool) string {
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

// checkChartSettings checks what needs no data.
func (f *figure) checkChartSettings() error {
	fits := func(k charts.Kind) bool { return k.MinGroups <= len(f.Dimensions()) }
	switch kind := f.chartKind(); {
	case !fits(kind):
		return fmt.Errorf("a %s needs %s in by or split; choose %s", kind.Name, []string{1: "a group", 2: "two groups"}[kind.MinGroups], kindsThat(fits))
	case f.Chart.Only != nil && !f.measure.Splits:
		return errors.New("only lists members of a split; remove it")
	case f.Chart.Show == "n" && f.measure.Type.Rows == metrics.NoRows:
		return fmt.Errorf("a %s has no n; remove show", f.Measure)
	case f.Chart.Show == "n" && f.Weighted:
		return errors.New("show would draw numbers of respondents, which are not what a weighted figure is made from; remove it, or add weighted = false")
	}
	return nil
}

// checkChart checks the chart's names against the measured figure, and spells
// them as the figure does.
func (e *engine) checkChart(pl *plan) error {
	if err := pl.checkChartSettings(); err != nil {
		return err
	}
	chart, dimensions := &pl.Chart, pl.Dimensions()
	spell := func(kind string, name *string, valid []string) error {
		at := fold.Index(valid, *name)
		if at < 0 {
			return diag.Unknown(kind, *name, valid)
		}
		*name = valid[at]
		return nil
	}
	chart.Only = slices.Clone(chart.Only)
	for i := range chart.Only {
		last := len(dimensions) - 1
		if err := spell("member of "+dimensions[last], &chart.Only[i], pl.Keys(last)); err != nil {
			return err
		}
	}
	switch {
	case chart.Color == "":
		return nil
	case len(dimensions) == 0 || e.names[fold.Key(dimensions[0])].group == nil || len(dimensions) == 2 && len(chart.Only) != 1 || chart.Kind != "" && !pl.chartKind().Colors:
		return fmt.Errorf("color needs %s, one for each member of a group with attributes; remove it", kindsThat(func(k charts.Kind) bool { return k.Colors }))
	}
	return spell("attribute of "+dimensions[0], &chart.Color, e.names[fold.Key(dimensions[0])].group.Attributes)
}
