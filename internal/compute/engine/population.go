package engine

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/datalint"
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
	return e.setUp(m.population)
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

// checkPopulation flags a denominator that is probably not the population of the events.
func (m *measured) checkPopulation() {
	p := m.population
	if p == nil || m.data.files.areExtracts {
		return
	}
	columns := func(exprs ...*rowexpr.Expr) fold.Set {
		names := fold.Set{}
		for _, use := range rowexpr.Uses(exprs...).Columns {
			names.Add(use.Name)
		}
		return names
	}
	flag := func(format string, args ...any) {
		m.data.Problems.Flag(diag.WrongPopulation.Of(m.Name), m.MeasurePos, format, args...)
	}
	ofEvents, ofPeople := columns(m.data.Filter, m.layers[0].Expressions[0]), columns(p.data.Filter)
	ofBoth := columns(p.Reads()...)
	for _, name := range slices.Sorted(maps.Values(ofEvents)) {
		if fold.Contains(p.data.Table.Header, name) && !ofPeople.Has(name) && !fold.Equal(name, p.data.Weight) {
			flag(
				"%s chooses its events by the column %s, which %s has too, and yet divides by all its people; move that condition to among, which applies to both",
				m.Name, diag.Quote(name), p.data.Called())
			return
		}
	}
	for _, name := range slices.Sorted(maps.Values(ofPeople)) {
		if fold.Contains(m.data.Table.Header, name) && !ofEvents.Has(name) && !ofBoth.Has(name) {
			flag(
				"the where of %s chooses people by the column %s, which %s has too, and yet %s counts all its events; give both datasets that where",
				p.data.Called(), diag.Quote(name), m.data.Called(), m.Name)
			return
		}
	}
	unused := slices.DeleteFunc(slices.Clone(p.data.Table.Header), func(name string) bool {
		return ofPeople.Has(name) || ofBoth.Has(name) || fold.Equal(name, p.data.Weight)
	})
	if column := datalint.ColumnOfYears(p.data.withColumns(unused), unused, p.layers[0].base); column != nil {
		flag(
			"%s has several years in the column %s, and %s adds up the people of all of them; pick one with among or where, or put the years in by; if person-years are meant, accept this",
			p.data.Called(), diag.Quote(column.Name), m.Name)
	}
}
