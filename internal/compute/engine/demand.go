package engine

import (
	"iter"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/metrics"
)

// This file gathers which columns a report needs, so that only those are read.

// A demand is what a report needs of one CSV file, by the file's own names.
type demand struct {
	named          []rowexpr.ColumnUse // must be in the header
	patterns       []rowexpr.ColumnUse // must match some column
	numeric, dated []string
	lent           []string // those of a joined table that the report reads
}

// demands holds a demand for each joined table, and the dataset's own under nil.
type demands map[*join]*demand

func (d *demand) name(column string, pos diag.Pos) {
	d.named = append(d.named, rowexpr.ColumnUse{Name: column, Pos: pos})
}

// demands sorts what the report reads by the file that holds it: all of it, or else only what
// the figures, where and browse need, which is what an extract holds.
func (p *program) demands(everything bool) demands {
	all := demands{nil: {}}
	for _, j := range p.joins {
		all[j] = &demand{}
	}
	usage := p.usage(everything)
	for _, use := range usage.Columns {
		p.demandColumn(all, use.Name, use.Pos)
	}
	if d := p.dataset; d.Weight != "" {
		p.demandColumn(all, d.Weight, d.weight.pos)
		usage.Numeric = append(usage.Numeric, d.Weight)
	}
	for _, n := range p.named {
		if n.group != nil && (everything || p.isUsed(n)) {
			p.demandList(all, n.group.Columns, n.group.positions["columns"])
		}
	}
	if d := p.dataset; len(d.browse) > 0 {
		p.demandList(all, d.browse, p.Pos("browse"))
		if everything || p.PublishOf(d.Name) != metrics.UsedPart {
			p.demandList(all, d.Key, d.keyPos)
		}
	}
	for j, name := range p.columnsBehind(usage.Numeric) {
		all[j].numeric = append(all[j].numeric, name)
	}
	for j, name := range p.columnsBehind(usage.Dated) {
		all[j].dated = append(all[j].dated, name)
	}
	for _, j := range p.joins {
		if !everything && all[j].lent == nil {
			continue
		}
		for own, theirs := range j.On {
			all[nil].name(own, j.pos)
			all[j].name(theirs, j.pos)
		}
	}
	return all
}

func (p *program) demandColumn(all demands, column string, pos diag.Pos) {
	j, name := p.lender(column)
	all[j].name(name, pos)
	all[j].lent = append(all[j].lent, name)
}

// demandList is demandColumn for a list, in which a name of the dataset's may end in *.
func (p *program) demandList(all demands, columns []string, pos diag.Pos) {
	for _, column := range columns {
		if j, _ := p.lender(column); j == nil && strings.HasSuffix(column, "*") {
			all[nil].patterns = append(all[nil].patterns, rowexpr.ColumnUse{Name: column, Pos: pos})
		} else {
			p.demandColumn(all, column, pos)
		}
	}
}

// columnsBehind yields the columns that some names stand for, each with the join that lends it.
func (p *program) columnsBehind(names []string) iter.Seq2[*join, string] {
	return func(yield func(*join, string) bool) {
		for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
			columns := []string{name}
			if p.columnsNamed(name) != "" {
				columns = p.names[fold.Key(name)].group.Columns
			}
			for _, column := range columns {
				if !yield(p.lender(column)) {
					return
				}
			}
		}
	}
}

func (d *demand) options(dialect metrics.Dialect, entries map[string]*columnEntry) dataset.Options {
	o := dataset.Options{Dialect: dialect, Numeric: d.numeric, Readings: readings(entries)}
	for _, use := range d.named {
		o.Columns = append(o.Columns, use.Name)
	}
	for _, use := range d.patterns {
		o.Patterns = append(o.Patterns, use.Name)
	}
	return o
}

// usage is what the report reads from the dataset, but for key, weight, joins and groups of columns.
func (p *program) usage(everything bool) rowexpr.Usage {
	exprs := append(p.survey.all(), p.where)
	if everything {
		exprs = append(exprs, p.require...)
		for _, n := range p.named {
			exprs = append(exprs, n.parts()...)
		}
	}
	for _, pl := range p.plans {
		exprs = append(exprs, pl.parts()...)
	}
	return rowexpr.Uses(exprs...)
}

// isUsed reports whether a figure depends on a definition or group.
func (p *program) isUsed(n *named) bool {
	return slices.ContainsFunc(p.plans, func(pl *plan) bool { return slices.Contains(pl.Uses, n.name) })
}
