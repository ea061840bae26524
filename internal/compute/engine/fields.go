package engine

import (
	"cmp"

	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/plan"
	"github.com/imprint/imprint/internal/compute/spec"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/metrics"
)

// A Field is a column of a CSV file, for the bundle's dictionary.
type Field struct {
	Name, Description string
	metrics.Reading
	Numeric bool // the report reads it as numbers
	Dated   bool // it reads it as dates, and no cell has a time of day
	Passed  bool // the report reads another column of this name

	// These are set if the report uses it; see dataset.Column.
	Values, Empties []string
	Padded          bool
}

// An Outline is the rest of what the bundle says of a CSV file.
type Outline struct {
	Names []string // of its columns
	dataset.Records
}

// fields describes each of a table's columns.
func fields(t *dataset.Table, d *plan.Demand, entries map[string]*spec.Column) []Field {
	expanded := func(names []string) fold.Set {
		set := fold.Set{}
		for _, name := range names {
			set.Add(metrics.Expand(name, t.Header)...)
		}
		return set
	}
	all, seen := make([]Field, len(t.Header)), map[string]int{}
	numeric, dated, readings := expanded(d.Numeric), expanded(d.Dated), spec.Readings(entries)
	for i, name := range t.Header {
		seen[fold.Key(name)]++
		f := Field{Name: name, Reading: readings.Of(name, t.Header)}
		if f.Position > 0 && f.Position != seen[fold.Key(name)] {
			all[i] = Field{Name: name, Passed: true}
			continue
		}
		for _, key := range metrics.Applying(entries, name, t.Header) {
			f.Description = cmp.Or(entries[key].Description, f.Description)
		}
		f.Numeric, f.Dated = numeric.Has(name), dated.Has(name) && !t.Column(name).HasTimes()
		if column := t.Column(name); column != nil {
			f.Values, f.Empties, f.Padded = column.Values, column.Empties, column.Padded
		}
		all[i] = f
	}
	return all
}

// columnNames lists the columns of the dataset and of the tables that it joins, as report.toml names them.
func (r *Result) columnNames() (names []string) {
	for file, fields := range r.Fields {
		prefix := ""
		if j := r.Metrics.Joins[file]; j != nil {
			prefix = j.As + "."
		}
		for _, field := range fields {
			names = append(names, prefix+field.Name)
		}
	}
	return names
}
