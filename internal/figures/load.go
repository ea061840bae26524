package figures

import (
	"context"
	"iter"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/dataset"
	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/fold"
	"github.com/imprint/imprint/internal/formula"
	"github.com/imprint/imprint/internal/layout"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/suspect"
)

// This file reads the columns that a report uses, from the dataset and from the tables that it joins.

// A demand is what a report needs of one CSV file, by the file's own names.
type demand struct {
	named          []formula.ColumnUse // must be in the header
	patterns       []formula.ColumnUse // must match some column
	numeric, dated []string
	lent           []string // those of a joined table that the report reads
}

// demands sorts all that the report reads by the join that lends it. The dataset's own is under nil.
func (p *program) demands() map[*join]*demand {
	all := map[*join]*demand{nil: {}}
	for _, j := range p.joins {
		all[j] = &demand{}
	}
	need := func(column string, pos diag.Pos) {
		j, name := p.lender(column)
		all[j].named, all[j].lent = append(all[j].named, formula.ColumnUse{Name: name, Pos: pos}), append(all[j].lent, name)
	}
	usage := p.usage()
	for _, use := range usage.Columns {
		need(use.Name, use.Pos)
	}
	if d := p.dataset; d.Weight != "" {
		need(d.Weight, d.weight.pos)
		usage.Numeric = append(usage.Numeric, d.Weight)
	}
	needAll := func(columns []string, pos diag.Pos) {
		for _, column := range columns {
			if j, _ := p.lender(column); j == nil && strings.HasSuffix(column, "*") {
				all[nil].patterns = append(all[nil].patterns, formula.ColumnUse{Name: column, Pos: pos})
			} else {
				need(column, pos)
			}
		}
	}
	for _, g := range p.groups {
		needAll(g.Columns, g.positions["columns"])
	}
	if d := p.dataset; len(d.browse) > 0 {
		needAll(d.browse, p.Pos("browse"))
		needAll(d.Key, d.keyPos)
	}
	for j, name := range p.behind(usage.Numeric) {
		all[j].numeric = append(all[j].numeric, name)
	}
	for j, name := range p.behind(usage.Dated) {
		all[j].dated = append(all[j].dated, name)
	}
	for _, j := range p.joins {
		for own, theirs := range j.On {
			all[nil].named = append(all[nil].named, formula.ColumnUse{Name: own, Pos: j.pos})
			all[j].named = append(all[j].named, formula.ColumnUse{Name: theirs, Pos: j.pos})
		}
	}
	return all
}

// behind yields the columns that some names stand for, each with the join that lends it.
func (p *program) behind(names []string) iter.Seq2[*join, string] {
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

// load reads the dataset and joins its tables. The engine is nil if there is nothing to measure.
func (p *program) load(ctx context.Context, in Inputs, r *Result) *engine {
	d, demands := p.dataset, p.demands()
	if d.broken {
		return nil
	}
	options := demands[nil].options(d.Dialect, p.columnsOf(nil))
	options.Key, options.Missing, options.Watch, options.Progress = d.Key, d.Missing, suspect.Watchlist(), in.Progress
	file := layout.DataFile(p.Report, d.Name)
	table, err := dataset.Read(ctx, in.Site, file, options)
	if p.problems.Add(diag.Pos{File: file}, err) {
		return nil
	}
	r.Metrics.Dataset.File, r.Fields = table.File, map[string][]Field{d.Name: fields(table, demands[nil], p.columnsOf(nil))}
	r.Outlines = map[string]Outline{d.Name: {table.Header, table.Records}}
	for name, side := range p.sides {
		r.Outlines[name] = Outline{side.Header, side.Records}
	}
	for _, column := range d.Key {
		demands[nil].named = append(demands[nil].named, formula.ColumnUse{Name: column, Pos: d.keyPos})
	}
	p.checkNames(table, demands[nil], p.columnsOf(nil), "column", p.spellings())
	p.checkClashes(table)
	e := newEngine(ctx, p, in, table, r)
	for _, j := range p.joins {
		p.problems.Add(j.pos, e.join(j, demands[j]))
	}
	for _, n := range p.named {
		if n.form() == "columns" && !n.broken {
			n.broken = p.problems.Add(n.pos, e.listColumns(n))
		}
	}
	if p.problems.Add(d.weight.pos, e.readWeights()) || p.problems.Add(d.where.pos, e.applyWhere()) || p.problems.Add(d.survey.weight.pos, e.readSurvey()) {
		return nil
	}
	r.Browsed, err = e.browsed()
	p.problems.Add(p.Pos("browse"), err)
	return e
}

// checkNames reports the columns that a header lacks. Others are further names to suggest.
func (p *program) checkNames(table *dataset.Table, d *demand, entries map[string]*columnEntry, kind string, others []string) {
	header, patterns := fold.NewSet(table.Header...), slices.Clone(d.patterns)
	delete(header, "")
	for name, entry := range entries {
		patterns = append(patterns, formula.ColumnUse{Name: name, Pos: entry.pos})
	}
	patterns = slices.DeleteFunc(patterns, func(use formula.ColumnUse) bool {
		return header.Has(use.Name) || len(metrics.Expand(use.Name, table.Header)) > 0
	})
	for _, use := range slices.Concat(d.named, patterns) {
		switch {
		case header.Has(use.Name):
		case fold.Contains(others, use.Name):
			p.problems.Errorf(use.Pos, "%s is a name from report.toml, and only a column of the data can stand here", diag.Quote(use.Name))
		default:
			p.problems.Add(use.Pos, diag.Unknown(kind, use.Name, slices.Concat(table.Header, others)))
		}
	}
}

// checkClashes reports the names in report.toml that hide a column of the dataset.
func (p *program) checkClashes(table *dataset.Table) {
	header := fold.NewSet(table.Header...)
	for _, n := range p.named {
		if header.Has(n.name) {
			p.problems.Errorf(n.pos, "%s is also a column of %s; rename it here, for example to by_%[1]s or is_%[1]s", n.name, p.dataset.Name)
		}
	}
	for _, column := range table.Header {
		if j, _ := p.lender(column); j != nil {
			p.problems.Errorf(j.pos, "%s has a column %s, which would be taken for one of %s; give that table another name in as", p.dataset.Name, diag.Quote(column), j.file)
		}
	}
}
