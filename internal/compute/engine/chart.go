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
	"github.com/imprint/imprint/internal/compute/calc"
	"github.com/imprint/imprint/internal/compute/chartplan"
	"github.com/imprint/imprint/internal/compute/groups"
	"github.com/imprint/imprint/internal/compute/measure"
	"github.com/imprint/imprint/internal/compute/memberorder"
	"github.com/imprint/imprint/internal/compute/plan"
	"github.com/imprint/imprint/internal/compute/spec"
	"github.com/imprint/imprint/internal/input/geojson"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/paths"
)

// This file checks a chart's settings against its measured figure.

// spell gives a name the spelling that it has among the valid names, or reports that it is unknown.
func spell(kind string, name *string, valid []string) error {
	at := fold.Index(valid, *name)
	if at < 0 {
		return diag.Unknown(kind, *name, valid)
	}
	*name = valid[at]
	return nil
}

// spellMembers spells some keys as the members of one of a figure's groups are spelled.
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
	f, chart, dimensions := m.Metrics(), &m.Chart, m.Dimensions()
	if err := chartplan.Check(f, m.Measure); err != nil {
		return err
	}
	if chart.X != "" {
		if err := spell("group of "+m.Name, &chart.X, dimensions); err != nil {
			return err
		}
	}
	roles := chartplan.RolesOf(e.result.Metrics, f)
	err := cmp.Or(
		spellMembers(f, len(dimensions)-1, &chart.Only), spellMembers(f, roles.Highlighted(f), &chart.Highlight))
	if err != nil || chart.Color == "" {
		return err
	}
	var colored *groups.Group
	if roles.Axis != chartplan.None && roles.HasOneSeries(f) && (chart.Kind == "" || roles.Kind.Colors) {
		colored = m.Dataset.Group(dimensions[roles.Axis])
	}
	if colored == nil || colored.IsDefinition() {
		return fmt.Errorf("color needs %s, one for each member of a group with attributes; remove it",
			chartplan.KindsThat(func(k charts.Kind) bool { return k.Colors }))
	}
	return spell("attribute of "+dimensions[roles.Axis], &chart.Color, colored.Attributes)
}

// checkChart checks that the figure can be drawn as its chart says. It may need other figures, and shapes.
func (e *engine) checkChart(m *measured) error {
	roles := chartplan.RolesOf(e.result.Metrics, m.Metrics())
	if len(m.Cells) == 0 {
		return nil
	}
	if roles.Kind.Positions && roles.Axis != chartplan.None {
		if group := m.Dimensions()[roles.Axis]; e.names.Group(group).IsMixed() {
			return fmt.Errorf("a line would join members of different groups in %s; choose bars or dots", group)
		}
		e.checkLineOrder(m, roles)
	}
	switch {
	case m.Chart.Limit > 0 && roles.Axis != chartplan.None && e.names.Group(m.Dimensions()[roles.Axis]).IsMixed():
		return errors.New(
			"limit would leave out whole groups of the banner or the model, whatever their values; remove it")
	case roles.Kind.Stacks && roles.Series != chartplan.None:
		return e.checkStack(m, roles)
	case roles.Kind.Scatters:
		return e.checkAgainst(m)
	case roles.Kind.Maps && (m.Chart.Limit > 0 || m.Chart.Only != nil && roles.Axis == len(m.Dimensions())-1):
		return errors.New("a place that limit or only leaves out would look as if it had no data; use highlight")
	case roles.Kind.Maps:
		return e.checkShapes(m, e.drawn(m, roles, roles.Axis))
	}
	return nil
}

// drawn lists the members of a dimension that have a mark.
func (e *engine) drawn(m *measured, roles chartplan.Roles, dimension int) []string {
	return slices.DeleteFunc(slices.Clone(m.Keys(dimension)), func(key string) bool {
		return !roles.Draws(e.names, m.Metrics(), dimension, key)
	})
}

// checkLineOrder flags a line through members whose order may mean nothing.
func (e *engine) checkLineOrder(m *measured, roles chartplan.Roles) {
	group, keys := m.Dimensions()[roles.Axis], e.drawn(m, roles, roles.Axis)
	sequence := memberorder.SequenceOf(e.result.Metrics, group, keys)
	if m.Chart.Sort != "" && !roles.RanksSeries(m.Metrics(), sequence) {
		if sequence.Timed {
			e.problems.Flag(diag.UnorderedLine.Of(m.Name), m.ChartPos,
				"sort puts the members of %s out of their order, and the chart of %s would still look like a course in time; remove sort, or choose bars",
				group, m.Name)
		}
		return
	}
	switch sequence.Doubt {
	case memberorder.Alphabetical:
		e.problems.Flag(diag.AlphabeticalLine.Of(m.Name), m.ChartPos,
			"the chart of %s joins the members of %s in alphabetical order (%s); give the group an order, or choose bars or dots",
			m.Name, group, diag.QuoteSome(keys))
	case memberorder.Unsorted:
		e.problems.Flag(diag.UnorderedLine.Of(m.Name), m.ChartPos,
			"the chart of %s joins the members of %s as texts are sorted (%s); give the group an order or, for dates, set their format under [columns] and use periods",
			m.Name, group, diag.QuoteSome(keys))
	case memberorder.Ambiguous:
		e.problems.Flag(diag.UnorderedLine.Of(m.Name), m.ChartPos,
			`the chart of %s cannot put %s in time order, since day or month may come first (%s); set date = "%%d/%%m/%%Y" or the like for its column under [columns]`,
			m.Name, group, diag.QuoteSome(keys))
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
		return fmt.Errorf("%s is not divided by %s, as %s is, so their cells make no pairs; give both the same by",
			other.Name, diag.QuoteSome(m.Dimensions()), m.Name)
	}
	return nil
}

// readShapes reads the files that the maps are drawn on. A file that cannot be read is nil.
func readShapes(s *spec.Spec, site fs.FS, problems *diag.List) map[string]*geojson.File {
	files := map[string]*geojson.File{}
	for _, name := range s.ShapeFiles() {
		file, err := geojson.Read(site, paths.DataFile(s.Report, name))
		problems.Add(diag.Pos{}, err)
		files[name] = file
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
		return fmt.Errorf("no member of %s has a shape with its key as %s; %s",
			m.Name, diag.Quote(match), file.Advise(match, keys))
	case 2*shaped < len(keys):
		e.problems.Flag(diag.FewShapes.Of(m.Name), m.ChartPos, "only %d of the %d members of %s have a shape; %s",
			shaped, len(keys), m.Name, file.Advise(match, keys))
	}
	return nil
}

const insteadOfStack = "choose bars, dots or lines"

// checkStack checks that the members of one dimension are parts of a whole.
func (e *engine) checkStack(m *measured, roles chartplan.Roles) error {
	parts := roles.Series
	group, drawn := m.Dimensions()[parts], fold.NewSet(e.drawn(m, roles, parts)...)
	if e.names.Group(group).IsMixed() {
		return fmt.Errorf("%s mixes the members of several groups, which make no whole; choose bars or dots", group)
	}
	count := len(drawn)
	if err := e.checkApart(m.Figure, group, drawn, map[*plan.Figure]bool{}); err != nil {
		return err
	}
	// The cells of a split share their base. So do those of a group of columns, which are of the same rows.
	sameBase := parts >= len(m.Definition.By) || m.Dataset.Group(group).Keys == metrics.ColumnNames
	if !m.Measure.Stacks(sameBase || m.Chart.Show == "n" && m.Rows == metrics.MatchingRows) {
		return fmt.Errorf(
			"a stack adds its parts up, and %s for each of %s makes no total; stack a count, a sum or a split of %[2]s, or %s",
			measure.WithArticle(m.Measure.Name), group, insteadOfStack)
	}
	if m.Chart.Center == "" {
		return nil
	}
	if m.Chart.CenterAt() >= float64(count) {
		return fmt.Errorf("center is %s, and %s has only %d members to draw; write a lower number",
			m.Chart.Center, group, count)
	}
	negative := func(c metrics.Cell) bool { return c.Exact != nil && c.Exact.Sign() < 0 }
	if at := slices.IndexFunc(m.Cells, negative); at >= 0 {
		return fmt.Errorf(
			"%s is negative, and so cannot lie on its side of the centre; remove center, and negative parts are drawn before zero",
			m.Cells[at].Address(m.Name))
	}
	return nil
}

// checkApart returns an error if a row counts in two of some members of a group, in a figure or in the operands of its
// calc.
func (e *engine) checkApart(f *plan.Figure, group string, drawn fold.Set, seen map[*plan.Figure]bool) error {
	if f == nil || seen[f] || e.await(f) == nil {
		return nil
	}
	seen[f] = true
	m := e.await(f)
	sources, _ := calc.References(m.Definition.Calc)
	for _, name := range sources {
		if err := e.checkApart(e.plan.Figure(name), group, drawn, seen); err != nil {
			return err
		}
	}
	dimension := slices.Index(m.Dimensions(), group)
	if dimension < 0 || m.Measure.Derived {
		return nil
	}
	if m.Dataset.Group(group).Keys == metrics.ColumnNames && m.Rows == metrics.MatchingRows {
		return fmt.Errorf(
			"the members of %s overlap, since each column holds every row, and a stack would count a row in each; %s",
			group, insteadOfStack)
	}
	for _, l := range m.layers {
		g := slices.Concat(l.by, l.split)[dimension]
		isDrawn := func(place int) bool { return drawn.Has(g.Members()[place].Key) }
		if row, place := m.data.Eval.Overlap(g, l.base, isDrawn); row >= 0 {
			return fmt.Errorf(
				"the members of %s overlap: the row at %s is in %s and in an earlier one, and a stack would count it twice; make them exclusive, or %s",
				group, m.data.Table.Pos(row), diag.Quote(g.Members()[place].Key), insteadOfStack)
		}
	}
	return nil
}
