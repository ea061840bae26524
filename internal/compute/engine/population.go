package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/compute/groups"
	"github.com/imprint/imprint/internal/compute/measure"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/compute/spec"
	"github.com/imprint/imprint/internal/metrics"
	"golang.org/x/sync/errgroup"
)

// This file divides the events of an incidence by its population, which is counted as a figure of its own.

// noteDatasets records which datasets a figure's own rows come from.
func (e *engine) noteDatasets(m *measured) {
	for _, d := range []*spec.Dataset{m.Source, m.Population} {
		if d != nil && !m.Measure.Derived {
			e.drawOn(m, []string{d.ID}, d.MinCount)
		}
	}
}

// drawOn notes that a figure draws on some datasets, the highest min_count of which is given.
func (e *engine) drawOn(m *measured, datasets []string, minCount int64) {
	m.MinCount = max(m.MinCount, minCount)
	if len(e.spec.Datasets) > 1 {
		m.Datasets = slices.Compact(slices.Sorted(slices.Values(slices.Concat(m.Datasets, datasets))))
	}
}

// setUpPopulation sets up the denominator of an incidence. That is repeated along any periods which it cannot answer.
func (e *engine) setUpPopulation(m *measured) error {
	f := m.Denominator
	if f == nil {
		return nil
	}
	d := e.data[f.Dataset]
	lacking := func(exprs ...*rowexpr.Expr) string {
		for _, use := range rowexpr.Uses(exprs...).Columns {
			if d.Table.Column(use.Name) == nil {
				return use.Name
			}
		}
		return ""
	}
	refuse := func(pos diag.Pos, what, column string) error {
		return diag.At(pos,
			"%s applies to the population too, and %s has no column %s; give it that column, or define it under [%s.define]",
			what, d.Called(), diag.Quote(column), metrics.Section(d.ID))
	}
	if column := lacking(f.Among); column != "" {
		return refuse(f.AmongPos, "among, unlike the condition of an incidence,", column)
	}
	f.Groups = slices.DeleteFunc(f.Groups, func(g *groups.Group) bool {
		return g.Keys == metrics.Periods && lacking(g.Reads()...) != ""
	})
	f.Definition.By = nil
	for _, g := range f.Groups {
		f.Definition.By = append(f.Definition.By, g.Name)
	}
	for _, g := range f.AllGroups() {
		if column := lacking(g.Reads()...); column != "" {
			return refuse(f.ByPos, "the group "+g.Name, column)
		}
	}
	m.population = &measured{Figure: f, data: d}
	var err error
	e.problems.Rewording(d.Reword, func() { err = e.setUp(m.population) })
	if e.fails(m.Population, m.MeasurePos, err) {
		return diag.ErrReported
	}
	return nil
}

// measureRates measures an incidence's events beside its population, and divides the one by the other.
func (m *measured) measureRates() error {
	var counting errgroup.Group
	counting.Go(m.population.measureLayers)
	if err := cmp.Or(m.measureLayers(), counting.Wait()); err != nil {
		return err
	}
	people := make(map[string]*measure.Result, len(m.population.results))
	for i, r := range m.population.results {
		people[metrics.Address(r.Keys).Key()] = &m.population.results[i].Result
	}
	return m.eachResult(func(_ int, r *result) (err error) {
		var shared metrics.Address
		for _, name := range m.population.Definition.By {
			shared = append(shared, r.Keys[slices.Index(m.Definition.By, name)])
		}
		own := cmp.Or(people[shared.Key()], new(measure.Result))
		r.Result, err = measure.Divide(r.Result, *own, m.Definition, r.layer.standard)
		return m.explainOrphan(r, err)
	})
}

// explainOrphan adds the row, the cell and the remedy to an event without a population.
func (m *measured) explainOrphan(r *result, err error) error {
	orphan, ok := errors.AsType[*measure.OrphanError](err)
	if !ok {
		return err
	}
	cell := metrics.Cell{Key: r.Keys}.Address(m.Name).String()
	if s := r.layer.standard; s != nil {
		cell += fmt.Sprintf(" in the member %s of %s", diag.Quote(s.Members()[orphan.Stratum].Key), m.Standard.Name)
	}
	return diag.At(m.data.Table.Pos(orphan.Row),
		"%v: %s has nobody for %s; correct the row or the population, or merge that member with another",
		orphan, m.population.data.Called(), cell)
}
