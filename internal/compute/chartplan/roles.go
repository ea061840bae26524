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

// Roles says which of a figure's dimensions give a chart its categories and its series. The first of three gives it
// its panels.
type Roles struct {
	Kind         charts.Kind
	Axis, Series int
}

// KindOf returns the kind of a figure's chart.
func KindOf(f *metrics.Figure) charts.Kind {
	return charts.KindFor(f.Chart.Kind, len(f.Definition.Split), f.IsModel())
}

// RolesOf finds the roles. The axis takes the group that x names, or else a group of periods, a banner or a model's
// terms, or else the first group.
// But periods that split a stack stay its parts, and a map or scatter plot puts the other group on its axis.
func RolesOf(m *metrics.Metrics, f *metrics.Figure) Roles {
	kind, groups := KindOf(f), f.Dimensions()
	switch {
	case len(groups) == 0:
		return Roles{kind, None, None}
	case len(groups) == 1 && kind.Stacks && !kind.Positions && f.Chart.X == "": // one bar in parts
		return Roles{kind, None, 0}
	case len(groups) == 1:
		return Roles{kind, 0, None}
	}
	at := len(groups) - 2
	groups = groups[at:]
	first, second := m.Group(groups[0]).Holds(metrics.Periods), m.Group(groups[1]).Holds(metrics.Periods)
	swapped := f.IsModel() || !first && (second || m.Group(groups[1]).IsMixed())
	switch {
	case f.Chart.X != "":
		swapped = !fold.Equal(f.Chart.X, groups[0])
	case kind.Maps || kind.Scatters:
		swapped = first && !second
	case kind.Stacks && len(f.Definition.Split) == 1:
		swapped = false
	}
	if swapped {
		return Roles{kind, at + 1, at}
	}
	return Roles{kind, at, at + 1}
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

// Draws reports whether a chart has a mark for a member of one of a figure's dimensions. A net would be counted twice
// in a stack, and has no place on a line or a map. An intercept is no effect.
func (r Roles) Draws(m *metrics.Metrics, f *metrics.Figure, dimension int, key string) bool {
	groups := f.Dimensions()
	switch group := groups[dimension]; {
	case dimension == len(groups)-1 && f.Chart.Only != nil:
		return fold.Contains(f.Chart.Only, key)
	case m.Group(group).Holds(metrics.Terms):
		return key != metrics.Intercept
	case dimension == r.Series && r.Kind.Stacks, dimension == r.Axis && (r.Kind.Positions || r.Kind.Maps):
		return !m.IsNet(group, key)
	}
	return true
}
