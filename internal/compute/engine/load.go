package engine

import (
	"context"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/datalint"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/paths"
)

// This file reads the columns that a report uses, from the dataset and from the tables that it joins.

// load reads the dataset, joins its tables and finds the rows that count. The engine is nil if there is nothing to measure.
func (p *program) load(ctx context.Context, in Inputs, r *Result) *engine {
	d, demands := p.dataset, p.demands(!p.fromExtracts)
	if d.broken {
		return nil
	}
	table := p.readMainTable(ctx, in, demands[nil], r)
	if table == nil {
		return nil
	}
	e := newEngine(ctx, p, in, table, r)
	for _, j := range p.joins {
		p.problems.Add(j.pos, e.join(j, demands[j]))
	}
	for _, n := range p.named {
		if n.form() == "columns" && !n.broken && (!p.fromExtracts || p.isUsed(n)) {
			n.broken = p.problems.Add(n.pos, e.listColumns(n))
		}
	}
	// Each step narrows the rows that the one before has found.
	if p.problems.Add(d.weight.pos, e.readWeights()) || p.problems.Add(d.where.pos, e.applyWhere()) || p.problems.Add(d.survey.weight.pos, e.readSurvey()) {
		return nil
	}
	browsed, err := e.browsed()
	p.problems.Add(p.Pos("browse"), err)
	r.Browsed = browsed
	return e
}

// readMainTable reads the dataset's file, describes it in the result, and checks the report's
// names against its header. It is nil if the file cannot be read.
func (p *program) readMainTable(ctx context.Context, in Inputs, needed *demand, r *Result) *dataset.Table {
	d, entries := p.dataset, p.columnsOf(nil)
	options := needed.options(d.Dialect, entries)
	options.Key, options.Missing, options.Watch, options.Progress = d.Key, d.Missing, datalint.Watchlist(), in.Progress
	file := paths.DataFile(p.Report, d.Name)
	table, err := p.readCSV(ctx, in.Site, d.Name, options)
	if p.problems.Add(diag.Pos{File: file}, err) {
		return nil
	}
	r.Metrics.Dataset.File = p.record(d.Name, table.File)
	r.Fields = map[string][]Field{d.Name: fields(table, needed, entries)}
	r.Outlines = map[string]Outline{d.Name: {table.Header, table.Records}}
	for name, side := range p.sides {
		r.Outlines[name] = Outline{side.Header, side.Records}
	}
	if !p.fromExtracts {
		for _, column := range d.Key {
			needed.name(column, d.keyPos)
		}
	}
	p.checkNames(table, needed, entries, "column", p.spellings())
	p.checkClashes(table)
	return table
}

// checkNames reports the columns that a header lacks. Others are further names to suggest.
func (p *program) checkNames(table *dataset.Table, d *demand, entries map[string]*columnEntry, kind string, others []string) {
	header, patterns := fold.NewSet(table.Header...), slices.Clone(d.patterns)
	delete(header, "")
	if !p.fromExtracts {
		for name, entry := range entries {
			patterns = append(patterns, rowexpr.ColumnUse{Name: name, Pos: entry.pos})
		}
	}
	patterns = slices.DeleteFunc(patterns, func(use rowexpr.ColumnUse) bool {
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
