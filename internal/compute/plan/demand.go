package plan

import (
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/compute/groups"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/compute/spec"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/metrics"
)

// This file gathers which columns a report needs, so that only those are read.

// A Demand is what a report needs of one CSV file, by the file's own names.
type Demand struct {
	Named          []rowexpr.ColumnUse // must be in the header
	Patterns       []rowexpr.ColumnUse // end in *, and must match some column
	Numeric, Dated []string
	Lent           []string // the columns of a joined table that the report reads
}

// Demands holds a Demand for each joined table, and the dataset's own under nil.
type Demands map[*spec.Join]*Demand

// Name adds a column that the header must have.
func (d *Demand) Name(column string, pos diag.Pos) {
	d.Named = append(d.Named, rowexpr.ColumnUse{Name: column, Pos: pos})
}

// Demands sorts what the report reads by the file that holds it: everything, or else only what
// the figures, where and browse need, which is what an extract holds.
func (d *Dataset) Demands(everything bool) Demands {
	all := Demands{nil: {}}
	for _, j := range d.Joins {
		all[j] = &Demand{}
	}
	usage := d.Usage(everything)
	for _, use := range usage.Columns {
		d.demandColumn(all, use.Name, use.Pos)
	}
	if d.Weight != "" {
		d.demandColumn(all, d.Weight, d.WeightPos)
		usage.Numeric = append(usage.Numeric, d.Weight)
	}
	for _, g := range d.Groups {
		if everything || d.IsUsed(g) {
			d.demandList(all, g.Columns, g.PosOf("columns"))
		}
	}
	if len(d.Browse) > 0 {
		d.demandList(all, d.Browse, d.BrowsePos)
		if everything || d.PublishOf(d.Name) != metrics.UsedPart {
			d.demandList(all, d.Key, d.KeyPos)
		}
	}
	for _, column := range d.columnsBehind(usage.Numeric) {
		j, name := d.Lender(column)
		all[j].Numeric = append(all[j].Numeric, name)
	}
	for _, column := range d.columnsBehind(usage.Dated) {
		j, name := d.Lender(column)
		all[j].Dated = append(all[j].Dated, name)
	}
	for _, j := range d.Joins {
		if !everything && all[j].Lent == nil {
			continue
		}
		for own, theirs := range j.On {
			all[nil].Name(own, j.Pos)
			all[j].Name(theirs, j.Pos)
		}
	}
	return all
}

func (d *Dataset) demandColumn(all Demands, column string, pos diag.Pos) {
	j, name := d.Lender(column)
	all[j].Name(name, pos)
	all[j].Lent = append(all[j].Lent, name)
}

// demandList is demandColumn for a list, in which a name of the dataset's may end in *.
func (d *Dataset) demandList(all Demands, columns []string, pos diag.Pos) {
	for _, column := range columns {
		if j, _ := d.Lender(column); j == nil && strings.HasSuffix(column, "*") {
			all[nil].Patterns = append(all[nil].Patterns, rowexpr.ColumnUse{Name: column, Pos: pos})
		} else {
			d.demandColumn(all, column, pos)
		}
	}
}

// columnsBehind puts the columns of each group of columns in place of its name.
func (d *Dataset) columnsBehind(names []string) (columns []string) {
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		if d.columnsNamed(name) != "" {
			columns = append(columns, d.Group(name).Columns...)
		} else {
			columns = append(columns, name)
		}
	}
	return columns
}

// Options asks package dataset for the demanded columns.
func (d *Demand) Options(dialect metrics.Dialect, entries map[string]*spec.Column) dataset.Options {
	return dataset.Options{
		Dialect: dialect, Readings: spec.Readings(entries),
		Columns: namesOf(d.Named), Patterns: namesOf(d.Patterns), Numeric: d.Numeric,
	}
}

// Columns lists the demanded names, some of which may end in *.
func (d *Demand) Columns() []string { return namesOf(slices.Concat(d.Named, d.Patterns)) }

func namesOf(uses []rowexpr.ColumnUse) (names []string) {
	for _, use := range uses {
		names = append(names, use.Name)
	}
	return names
}

// Usage is what the report's expressions read: all of them, or else those that the figures depend on.
func (d *Dataset) Usage(everything bool) rowexpr.Usage {
	exprs := append(d.Design.Reads(), d.Filter)
	if everything {
		exprs = append(exprs, d.Conditions...)
		for _, g := range d.Groups {
			exprs = append(exprs, g.Reads()...)
		}
	}
	for _, f := range d.Figures {
		exprs = append(exprs, f.Reads()...)
	}
	return rowexpr.Uses(exprs...)
}

// IsUsed reports whether a figure depends on a definition or group.
func (d *Dataset) IsUsed(g *groups.Group) bool {
	return slices.ContainsFunc(d.Figures, func(f *Figure) bool { return slices.Contains(f.Uses, g.Name) })
}
