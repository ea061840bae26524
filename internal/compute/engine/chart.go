package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/imprint/imprint/charts"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/memberorder"
	"github.com/imprint/imprint/internal/metrics"
)

// This file holds a chart's settings to its figure, once that is measured.

// spell replaces a name with the valid one that it equals.
func spell(kind string, name *string, valid []string) error {
	at := fold.Index(valid, *name)
	if at < 0 {
		return diag.Unknown(kind, *name, valid)
	}
	*name = valid[at]
	return nil
}

// spellMembers does so with members of one of a figure's groups.
func spellMembers(f *metrics.Figure, dimension int, keys *[]string) error {
	*keys = slices.Clone(*keys)
	for i := range *keys {
		if err := spell("member of "+f.Dimensions()[dimension], &(*keys)[i], f.Keys(dimension)); err != nil {
			return err
		}
	}
	return nil
}

// checkChartNames checks the chart's names, and spells them as the figure does.
func (e *engine) checkChartNames(pl *plan) error {
	if err := pl.checkChartSettings(); err != nil {
		return err
	}
	chart, dimensions := &pl.Chart, pl.Dimensions()
	if chart.X != "" {
		if err := spell("group of "+pl.name, &chart.X, dimensions); err != nil {
			return err
		}
	}
	roles := memberorder.RolesOf(e.result.Metrics, &pl.Figure)
	if err := cmp.Or(spellMembers(&pl.Figure, len(dimensions)-1, &chart.Only), spellMembers(&pl.Figure, roles.Highlighted(&pl.Figure), &chart.Highlight)); err != nil {
		return err
	}
	if chart.Color == "" {
		return nil
	}
	var colored *group
	if roles.Axis != memberorder.None && roles.HasOneSeries(&pl.Figure) && (chart.Kind == "" || roles.Kind.Colors) {
		colored = e.names[fold.Key(dimensions[roles.Axis])].group
	}
	if colored == nil {
		return fmt.Errorf("color needs %s, one for each member of a group with attributes; remove it", kindsThat(func(k charts.Kind) bool { return k.Colors }))
	}
	return spell("attribute of "+dimensions[roles.Axis], &chart.Color, colored.Attributes)
}

// checkChart checks that the figure can be drawn as its chart says. That may need other figures, and a file of shapes.
func (e *engine) checkChart(pl *plan, m *measured) error {
	roles := memberorder.RolesOf(e.result.Metrics, m.Figure)
	if len(m.Cells) == 0 {
		return nil
	}
	if roles.Kind.Positions && roles.Axis != memberorder.None {
		e.checkLineOrder(pl, roles)
	}
	switch {
	case roles.Kind.Stacks && roles.Series != memberorder.None:
		return e.checkStack(pl, m, roles.Series)
	case roles.Kind.Scatters:
		return e.checkAgainst(pl)
	case roles.Kind.Maps && (pl.Chart.Limit > 0 || pl.Chart.Only != nil && roles.Axis == len(pl.Dimensions())-1):
		return errors.New("a place that limit or only leaves out would look as if it had no data; use highlight")
	case roles.Kind.Maps:
		return e.checkShapes(pl, m.Keys(roles.Axis))
	}
	return nil
}

// checkLineOrder flags a line through members whose order may mean nothing.
func (e *engine) checkLineOrder(pl *plan, roles memberorder.Roles) {
	group, keys := pl.Dimensions()[roles.Axis], pl.Keys(roles.Axis)
	sequence := memberorder.SequenceOf(e.result.Metrics, group, keys)
	if pl.Chart.Sort != "" && !roles.RanksSeries(&pl.Figure, sequence) {
		if sequence.Timed {
			e.problems.Flag(diag.UnorderedLine.Of(pl.name), pl.chartPos, "sort puts the members of %s out of their order, and the chart of %s would still look like a course in time; remove sort, or choose bars", group, pl.name)
		}
		return
	}
	switch sequence.Doubt {
	case memberorder.Alphabetical:
		e.problems.Flag(diag.AlphabeticalLine.Of(pl.name), pl.chartPos, "the chart of %s joins the members of %s in alphabetical order (%s); give the group an order, or choose bars or dots", pl.name, group, diag.Some(keys))
	case memberorder.Unsorted:
		e.problems.Flag(diag.UnorderedLine.Of(pl.name), pl.chartPos, "the chart of %s joins the members of %s as texts are sorted (%s); give the group an order or, for dates, set their format under [columns] and use periods", pl.name, group, diag.Some(keys))
	case memberorder.Ambiguous:
		e.problems.Flag(diag.UnorderedLine.Of(pl.name), pl.chartPos, `the chart of %s cannot put %s in time order, since day or month may come first (%s); set date = "%%d/%%m/%%Y" or the like for its column under [columns]`, pl.name, group, diag.Some(keys))
	}
}

// checkAgainst checks the figure that runs across a scatter plot.
func (e *engine) checkAgainst(pl *plan) error {
	if err := spell("figure", &pl.Chart.Against, e.result.Metrics.Order); err != nil {
		return err
	}
	other := e.figure(e.planned[fold.Key(pl.Chart.Against)])
	if other == nil {
		return diag.ErrReported
	}
	if !slices.Equal(other.Dimensions(), pl.Dimensions()) {
		return fmt.Errorf("%s is not divided by %s, as %s is, so their cells make no pairs; give both the same by", other.name, diag.Some(pl.Dimensions()), pl.name)
	}
	return nil
}
