// Package chartplan reads a figure's chart from report.toml, checks its settings, and decides what goes where:
// which group lies along the axis, and which gives the series. Start at RolesOf. Package charts draws.
package chartplan

import (
	"slices"

	"github.com/imprint/imprint/charts"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/memberorder"
	"github.com/imprint/imprint/internal/metrics"
)

// None is the dimension of a role that no group has.
const None = -1

// Roles says which of a figure's dimensions give a chart its categories and its series.
type Roles struct {
	Kind         charts.Kind
	Axis, Series int
}

// RolesOf finds the roles. The axis takes the group that x names, or else a group of periods, or else the first group.
// But periods that split a stack stay its parts, and a map or scatter plot puts the other group on its axis.
func RolesOf(m *metrics.Metrics, f *metrics.Figure) Roles {
	kind, groups := charts.KindFor(f.Chart.Kind, len(f.Definition.Split)), f.Dimensions()
	switch {
	case len(groups) == 0:
		return Roles{kind, None, None}
	case len(groups) == 1 && kind.Stacks && !kind.Positions && f.Chart.X == "": // one bar in parts
		return Roles{kind, None, 0}
	case len(groups) == 1:
		return Roles{kind, 0, None}
	}
	first, second := isPeriods(m, groups[0]), isPeriods(m, groups[1])
	swapped := second && !first
	switch {
	case f.Chart.X != "":
		swapped = !fold.Equal(f.Chart.X, groups[0])
	case kind.Maps || kind.Scatters:
		swapped = first && !second
	case kind.Stacks && len(f.Definition.Split) == 1:
		swapped = false
	}
	if swapped {
		return Roles{kind, 1, 0}
	}
	return Roles{kind, 0, 1}
}

// HasOneSeries reports whether the chart has one value for each category.
func (r Roles) HasOneSeries(f *metrics.Figure) bool {
	return r.Series == None || r.Series == len(f.Dimensions())-1 && len(f.Chart.Only) == 1
}

// RanksSeries reports whether sort and limit choose among the series, and not among the
// members along the axis. They do where several lines or bands run through members that have an order.
func (r Roles) RanksSeries(f *metrics.Figure, axis memberorder.Sequence) bool {
	severalLines := r.Kind.Positions && !r.HasOneSeries(f)
	return r.Axis == None || severalLines && (axis.Doubt != memberorder.Alphabetical || f.Chart.Limit > 0)
}

// Highlighted is the dimension whose members highlight lists: that of the series if there are
// several, and else that of the categories. Panels may have either.
func (r Roles) Highlighted(f *metrics.Figure) int {
	if r.Axis == None {
		return r.Series
	}
	isPanel := func(key string) bool { return fold.Contains(f.Keys(r.Series), key) }
	if r.HasOneSeries(f) || f.Chart.Panels && !slices.ContainsFunc(f.Chart.Highlight, isPanel) {
		return r.Axis
	}
	return r.Series
}

func isPeriods(m *metrics.Metrics, name string) bool {
	g := m.Group(name)
	return g != nil && g.Keys == metrics.Periods
}
