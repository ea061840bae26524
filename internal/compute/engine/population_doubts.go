package engine

import (
	"fmt"
	"maps"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/datalint"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/metrics"
)

// This file finds signs that the denominator of an incidence is not the population of its events.

// checkPopulation flags the first such sign.
func (m *measured) checkPopulation() {
	if m.population == nil || m.data.files.areExtracts {
		return
	}
	signs := []func() string{
		m.lacksWeight, m.repeatsPeople, m.choosesEvents, m.choosesPeople, m.poolsYears, m.lacksYears, m.lacksPeople,
	}
	for _, sign := range signs {
		if doubt := sign(); doubt != "" {
			m.data.Problems.Flag(diag.WrongPopulation.Of(m.Name), m.MeasurePos, "%s", doubt)
			return
		}
	}
}

func columnsOf(exprs ...*rowexpr.Expr) fold.Set {
	names := fold.Set{}
	for _, use := range rowexpr.Uses(exprs...).Columns {
		names.Add(use.Name)
	}
	return names
}

func (m *measured) lacksWeight() string {
	people := m.population.data
	exceeds := func(r result) bool { return r.N != nil && r.Of != nil && *r.N > *r.Of }
	if people.Weight != "" ||
		!slices.ContainsFunc(people.Table.Header, datalint.IsNameOfPeople) && !slices.ContainsFunc(m.results, exceeds) {
		return ""
	}
	return fmt.Sprintf("%s counts each row of %s as one person; if a column says how many there are, name it in weight",
		m.Name, people.Called())
}

func (m *measured) repeatsPeople() string {
	people := m.population.data
	if people.Weight == "" || people.Table.Repeats == 0 {
		return ""
	}
	return fmt.Sprintf("a row of %s is there twice, so %s counts its people twice; set that dataset's key to find it",
		people.Called(), m.Name)
}

// eventColumns are those that choose the events.
func (m *measured) eventColumns() fold.Set {
	return columnsOf(m.data.Filter, m.layers[0].Expressions[0])
}

func (m *measured) choosesEvents() string {
	people := m.population.data
	for _, name := range slices.Sorted(maps.Values(m.eventColumns())) {
		if people.hasTrait(name) && !columnsOf(people.Filter).Has(name) {
			return fmt.Sprintf(
				"%s chooses its events by the column %s, which %s has too, and yet divides by all its people; move that condition to among, which applies to both",
				m.Name, diag.Quote(name), people.Called())
		}
	}
	return ""
}

// hasTrait reports whether the dataset has a column, and that is not its weight.
func (d *data) hasTrait(column string) bool {
	return fold.Contains(d.Table.Header, column) && !fold.Equal(column, d.Weight)
}

func (m *measured) choosesPeople() string {
	p := m.population
	for _, name := range slices.Sorted(maps.Values(columnsOf(p.data.Filter))) {
		if m.data.hasTrait(name) && !m.eventColumns().Has(name) && !columnsOf(p.Reads()...).Has(name) {
			return fmt.Sprintf(
				"the where of %s chooses people by the column %s, which %s has too, and yet %s counts all its events; give both datasets that where",
				p.data.Called(), diag.Quote(name), m.data.Called(), m.Name)
		}
	}
	return ""
}

// undivided returns the population's columns that none of the figure's groups reads, and a table that has them.
func (m *measured) undivided() (*dataset.Table, []string) {
	p := m.population
	var exprs []*rowexpr.Expr
	for _, g := range p.AllGroups() {
		exprs = append(exprs, g.Reads()...)
	}
	divided := columnsOf(exprs...)
	names := slices.DeleteFunc(slices.Clone(p.data.Table.Header), func(name string) bool {
		return divided.Has(name) || !p.data.hasTrait(name)
	})
	return p.data.withColumns(names), names
}

func (m *measured) poolsYears() string {
	table, names := m.undivided()
	column := datalint.ColumnOfYears(table, names, m.population.layers[0].base)
	if column == nil {
		return ""
	}
	return fmt.Sprintf(
		"%s has several years in the column %s, and %s adds up the people of all of them; put the years in by, or keep one with where; if person-years are meant, accept this",
		m.population.data.Called(), diag.Quote(column.Name), m.Name)
}

// lacksYears finds a first or last time that has people and no event at all, because the population has several years
// and the events do not reach that far, or among leaves them out.
func (m *measured) lacksYears() string {
	p := m.population
	for d, g := range m.Groups {
		reads := columnsOf(g.Reads()...)
		if g.Keys == metrics.Periods && !slices.Contains(p.Definition.By, g.Name) {
			reads = columnsOf(p.Among)
		}
		keys := m.Keys(d)
		if keys == nil || datalint.ColumnOfYears(p.data.Table, slices.Sorted(maps.Values(reads)), p.data.Rows) == nil {
			continue
		}
		for _, end := range []string{keys[0], keys[len(keys)-1]} {
			hasEvents := func(r result) bool { return r.Keys[d] == end && (r.N == nil || *r.N > 0) }
			hasRate := func(r result) bool { return r.Keys[d] == end && r.Value != nil }
			if !slices.ContainsFunc(m.results, hasEvents) && slices.ContainsFunc(m.results, hasRate) {
				return fmt.Sprintf(
					"%s has no event at all in %s, and gives it a rate of 0; if its events are not of that time, leave it out with where in both datasets",
					m.Name, diag.Quote(end))
			}
		}
	}
	return ""
}

// lacksPeople finds a column in which all people have one value, such as one sex, and over a tenth of events another.
func (m *measured) lacksPeople() string {
	table, names := m.undivided()
	for _, name := range names {
		if table == nil || !m.data.hasTrait(name) || table.Column(name) == nil || len(table.Column(name).Values) != 2 {
			continue
		}
		events, only, others := m.data.withColumns([]string{name}), table.Column(name).Values[1], 0
		if events == nil || events.Column(name) == nil {
			continue
		}
		for row := range m.layers[0].base.Rows() {
			if cell := events.Column(name).Cell(row); cell != "" && !fold.Equal(cell, only) {
				others++
			}
		}
		if 10*others > m.layers[0].base.Len() {
			return fmt.Sprintf(
				"all people in %s have %s in the column %s, and many events of %s have something else; choose the same with among",
				m.population.data.Called(), diag.Quote(only), diag.Quote(name), m.Name)
		}
	}
	return ""
}
