package engine

import (
	"cmp"
	"strings"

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
	Numeric  bool // the report reads the column as numbers
	Dated    bool // the report reads the column as dates, and no cell has a time of day
	Shadowed bool // the report reads another column of this name

	// These are set if the report uses the column; see dataset.Column.
	Values, Empties []string
	Padded          bool
}

// An Outline is the rest of what the bundle says of a CSV file.
type Outline struct {
	Names []string // of its columns
	dataset.Records
}

// describe puts a file's columns into the result. A dataset's own account of its file comes before a join's.
func (r *Result) describe(file string, t *dataset.Table, needed *plan.Demand, entries map[string]*spec.Column) {
	if r.Fields[file] == nil || !t.IsSide() {
		r.Fields[file], r.Outlines[file] = fields(t, needed, entries), Outline{t.Header, t.Records}
	}
}

// fields describes each of a table's columns.
func fields(t *dataset.Table, d *plan.Demand, entries map[string]*spec.Column) []Field {
	all, seen := make([]Field, len(t.Header)), map[string]int{}
	numeric, dated := expandAll(d.Numeric, t.Header), expandAll(d.Dated, t.Header)
	readingOf, applying := spec.Readings(entries).In(t.Header), metrics.Applying(entries, t.Header)
	for i, name := range t.Header {
		seen[fold.Key(name)]++
		f := Field{Name: name, Reading: readingOf(name)}
		if f.Position > 0 && f.Position != seen[fold.Key(name)] {
			all[i] = Field{Name: name, Shadowed: true}
			continue
		}
		for _, key := range applying(name) {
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

// expandAll returns some names, with the columns that match any name that ends in *.
func expandAll(names, header []string) fold.Set {
	all := fold.NewSet(names...)
	for _, name := range all.Texts() {
		if strings.HasSuffix(name, "*") {
			all.Add(metrics.Expand(name, header)...)
		}
	}
	return all
}

// columnNames lists the columns of the datasets and of the tables that they join, as report.toml names them.
func (r *Result) columnNames() (names []string) {
	add := func(prefix, file string) {
		for _, field := range r.Fields[file] {
			names = append(names, prefix+field.Name)
		}
	}
	for _, s := range r.Metrics.Sources() {
		for _, file := range s.Dataset.FileNames() {
			add("", file)
		}
		for file, j := range s.Joins {
			add(j.As+".", file)
		}
		if s.Dataset.FileColumn != "" {
			names = append(names, s.Dataset.FileColumn)
		}
	}
	return names
}
