package engine

import (
	"fmt"
	"maps"
	"slices"

	"github.com/imprint/imprint/internal/compute/groups"
	"github.com/imprint/imprint/internal/compute/measure"
	"github.com/imprint/imprint/internal/compute/plan"
	"github.com/imprint/imprint/internal/compute/spec"
	"github.com/imprint/imprint/internal/metrics"
)

// newMetrics starts the metrics with all that is known before the dataset is read.
func newMetrics(p *plan.Plan, f *files) *metrics.Metrics {
	s := f.spec
	m := &metrics.Metrics{
		Format: metrics.Format, Report: s.Report, Version: s.Version, Date: s.Date, Facts: s.Facts,
		Dataset: s.Main().Dataset, Columns: spec.Readings(s.Main().Columns),
		Tables: map[string]metrics.File{}, Joins: map[string]*metrics.Join{},
		Define: map[string]string{}, Groups: map[string]*metrics.Group{},
		Order: []string{}, Figures: map[string]*metrics.Figure{},
		Released: map[string]*string{}, Claims: map[string]*metrics.Claim{}, Errata: []metrics.Erratum{},
	}
	for _, d := range s.Datasets[1:] {
		if m.Datasets == nil {
			m.Datasets = map[string]*metrics.Source{}
		}
		m.Datasets[d.ID] = &metrics.Source{
			Name: d.ID, Dataset: new(d.Dataset), Columns: spec.Readings(d.Columns), Joins: map[string]*metrics.Join{},
		}
	}
	if f.Published != nil {
		m.SameData = f.Published.SameData
		for _, source := range m.Sources() {
			source.Columns.KeepNames(f.Published.Source(source.Name).Columns)
		}
	}
	if f.Published.HasOldRules() {
		m.Format = f.Published.Format
	}
	if f.areExtracts { // for the tables that no figure uses
		maps.Copy(m.Tables, f.Published.Tables)
		for _, source := range m.Sources() {
			maps.Copy(source.Joins, f.Published.Source(source.Name).Joins)
		}
	}
	for name, t := range f.sides {
		m.Tables[name] = f.record(name, t.File)
	}
	for _, g := range s.Groups {
		if g.IsDefinition() {
			m.Define[g.Name] = g.Subject
		} else {
			m.Groups[g.Name] = &p.Datasets[0].Group(g.Name).Group // until recordGroups knows better
		}
	}
	for _, figure := range s.Figures {
		m.Order, m.Figures[figure.Name] = append(m.Order, figure.Name), nil
	}
	for _, c := range s.Claims {
		m.Claims[c.Name] = &metrics.Claim{Expression: c.Text}
	}
	for _, e := range s.Errata {
		m.Errata = append(m.Errata, e.Erratum)
	}
	return m
}

// recordGroups describes each group as it is in the datasets whose figures use it or, failing those, in a population.
func (e *engine) recordGroups() {
	for name := range e.result.Metrics.Groups {
		var own, serving []*groups.Group
		for _, d := range e.plan.Datasets {
			if g := d.Group(name); plan.Uses(d.Figures, g) && slices.Contains(d.Groups, g) {
				own = append(own, g)
			} else if plan.Uses(d.Denominators, g) {
				serving = append(serving, g)
			}
		}
		if own == nil && serving != nil {
			own = serving[:1]
		}
		if own == nil {
			continue
		}
		record, err := groups.Joined(own)
		e.problems.Add(own[0].Pos, err)
		record.Merged = record.Merged || slices.ContainsFunc(serving, func(g *groups.Group) bool { return g.Merged })
		e.result.Metrics.Groups[name] = record
	}
}

// ParseMetrics reads a metrics.json. It also fills in what the file leaves to measures and forms of group.
func ParseMetrics(data []byte) (*metrics.Metrics, error) {
	m, err := metrics.Parse(data)
	if err != nil {
		return nil, err
	}
	for name, f := range m.Figures {
		if err := measure.Describe(f); err != nil {
			return nil, fmt.Errorf("figure %s: %w", name, err)
		}
	}
	for name, g := range m.Groups {
		if err := groups.Describe(g); err != nil {
			return nil, fmt.Errorf("group %s: %w", name, err)
		}
	}
	return m, nil
}

// writtenNames returns metrics that have only the groups and definitions. Figures read them while they are measured.
func writtenNames(s *spec.Spec) *metrics.Metrics {
	m := &metrics.Metrics{Groups: map[string]*metrics.Group{}, Define: map[string]string{}}
	for _, d := range s.Datasets {
		for _, g := range s.GroupsOf(d) {
			if g.IsDefinition() {
				m.Define[g.Name] = g.Subject
			} else {
				m.Groups[g.Name] = &g.Group
			}
		}
	}
	return m
}
