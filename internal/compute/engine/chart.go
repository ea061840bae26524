package engine

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/imprint/imprint/charts"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/chartplan"
	"github.com/imprint/imprint/internal/compute/groups"
	"github.com/imprint/imprint/internal/compute/memberorder"
	"github.com/imprint/imprint/internal/compute/spec"
	"github.com/imprint/imprint/internal/input/geojson"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/paths"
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
func (e *engine) checkChartNames(m *measured) error {
	if err := chartplan.Check(m.Metrics(), m.Measure); err != nil {
		return err
	}
	chart, dimensions := &m.Chart, m.Dimensions()
	if chart.X != "" {
		if err := spell("group of "+m.Name, &chart.X, dimensions); err != nil {
			return err
		}
	}
	roles := chartplan.RolesOf(e.result.Metrics, m.Metrics())
	if err := cmp.Or(spellMembers(m.Metrics(), len(dimensions)-1, &chart.Only), spellMembers(m.Metrics(), roles.Highlighted(m.Metrics()), &chart.Highlight)); err != nil {
		return err
	}
	if chart.Color == "" {
		return nil
	}
	var colored *groups.Group
	if roles.Axis != chartplan.None && roles.HasOneSeries(m.Metrics()) && (chart.Kind == "" || roles.Kind.Colors) {
		colored = m.Dataset.Group(dimensions[roles.Axis])
	}
	if colored == nil || colored.IsDefinition() {
		return fmt.Errorf("color needs %s, one for each member of a group with attributes; remove it", chartplan.KindsThat(func(k charts.Kind) bool { return k.Colors }))
	}
	return spell("attribute of "+dimensions[roles.Axis], &chart.Color, colored.Attributes)
}

// checkChart checks that the figure can be drawn as its chart says. That may need other figures, and a file of shapes.
func (e *engine) checkChart(m *measured) error {
	roles := chartplan.RolesOf(e.result.Metrics, m.Metrics())
	if len(m.Cells) == 0 {
		return nil
	}
	if roles.Kind.Positions && roles.Axis != chartplan.None {
		e.checkLineOrder(m, roles)
	}
	switch {
	case roles.Kind.Stacks && roles.Series != chartplan.None:
		return e.checkStack(m, roles.Series)
	case roles.Kind.Scatters:
		return e.checkAgainst(m)
	case roles.Kind.Maps && (m.Chart.Limit > 0 || m.Chart.Only != nil && roles.Axis == len(m.Dimensions())-1):
		return errors.New("a place that limit or only leaves out would look as if it had no data; use highlight")
	case roles.Kind.Maps:
		return e.checkShapes(m, m.Keys(roles.Axis))
	}
	return nil
}

// checkLineOrder flags a line through members whose order may mean nothing.
func (e *engine) checkLineOrder(m *measured, roles chartplan.Roles) {
	group, keys := m.Dimensions()[roles.Axis], m.Keys(roles.Axis)
	sequence := memberorder.SequenceOf(e.result.Metrics, group, keys)
	if m.Chart.Sort != "" && !roles.RanksSeries(m.Metrics(), sequence) {
		if sequence.Timed {
			e.problems.Flag(diag.UnorderedLine.Of(m.Name), m.ChartPos, "sort puts the members of %s out of their order, and the chart of %s would still look like a course in time; remove sort, or choose bars", group, m.Name)
		}
		return
	}
	switch sequence.Doubt {
	case memberorder.Alphabetical:
		e.problems.Flag(diag.AlphabeticalLine.Of(m.Name), m.ChartPos, "the chart of %s joins the members of %s in alphabetical order (%s); give the group an order, or choose bars or dots", m.Name, group, diag.QuoteSome(keys))
	case memberorder.Unsorted:
		e.problems.Flag(diag.UnorderedLine.Of(m.Name), m.ChartPos, "the chart of %s joins the members of %s as texts are sorted (%s); give the group an order or, for dates, set their format under [columns] and use periods", m.Name, group, diag.QuoteSome(keys))
	case memberorder.Ambiguous:
		e.problems.Flag(diag.UnorderedLine.Of(m.Name), m.ChartPos, `the chart of %s cannot put %s in time order, since day or month may come first (%s); set date = "%%d/%%m/%%Y" or the like for its column under [columns]`, m.Name, group, diag.QuoteSome(keys))
	}
}

// checkAgainst checks the figure that runs across a scatter plot.
func (e *engine) checkAgainst(m *measured) error {
	if err := spell("figure", &m.Chart.Against, e.result.Metrics.Order); err != nil {
		return err
	}
	other := e.await(e.plan.Figure(m.Chart.Against))
	if other == nil {
		return diag.ErrReported
	}
	if !slices.Equal(other.Dimensions(), m.Dimensions()) {
		return fmt.Errorf("%s is not divided by %s, as %s is, so their cells make no pairs; give both the same by", other.Name, diag.QuoteSome(m.Dimensions()), m.Name)
	}
	return nil
}

// readShapes reads each file that a map is drawn on, once. One that cannot be read is nil.
func readShapes(s *spec.Spec, site fs.FS, problems *diag.List) map[string]*geojson.File {
	files := map[string]*geojson.File{}
	for _, name := range s.ShapeFiles() {
		if _, read := files[name]; !read {
			file, err := geojson.Read(site, paths.DataFile(s.Report, name))
			problems.Add(diag.Pos{}, err)
			files[name] = file
		}
	}
	return files
}

// checkShapes checks that a map's members find their shapes.
func (e *engine) checkShapes(m *measured, keys []string) error {
	file, match := e.result.Shapes[m.Chart.Shapes], m.Chart.Match
	if file == nil {
		return diag.ErrReported
	}
	switch shaped := file.CountMatched(match, keys); {
	case shaped == 0:
		return fmt.Errorf("no member of %s has a shape with its key as %s; %s", m.Name, diag.Quote(match), file.Advise(match, keys))
	case 2*shaped < len(keys):
		e.problems.Flag(diag.FewShapes.Of(m.Name), m.ChartPos, "only %d of the %d members of %s have a shape; %s", shaped, len(keys), m.Name, file.Advise(match, keys))
	}
	return nil
}
