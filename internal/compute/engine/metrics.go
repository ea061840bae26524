package engine

import (
	"fmt"
	"maps"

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
		Dataset: s.Dataset.Dataset, Columns: spec.Readings(s.Dataset.Columns),
		Tables: map[string]metrics.File{}, Joins: map[string]*metrics.Join{},
		Define: map[string]string{}, Groups: map[string]*metrics.Group{},
		Order: []string{}, Figures: map[string]*metrics.Figure{},
		Released: map[string]*string{}, Claims: map[string]*metrics.Claim{}, Errata: []metrics.Erratum{},
	}
	if f.Published.HasOldRules() {
		m.Format = f.Published.Format
	}
	if f.areExtracts { // for the tables that no figure uses
		maps.Copy(m.Tables, f.Published.Tables)
		maps.Copy(m.Joins, f.Published.Joins)
	}
	for name, t := range f.sides {
		m.Tables[name] = f.record(name, t.File)
	}
	for _, g := range p.Dataset.Groups {
		if g.IsDefinition() {
			m.Define[g.Name] = g.Subject
		} else {
			m.Groups[g.Name] = &g.Group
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
