package engine

import (
	"context"
	"io/fs"
	"maps"
	"runtime"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/datalint"
	"github.com/imprint/imprint/internal/compute/measure"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/compute/stats"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/input/geojson"
	"github.com/imprint/imprint/internal/metrics"
	"golang.org/x/sync/errgroup"
)

// Inputs are what a report is computed from, besides its report.toml.
type Inputs struct {
	Site fs.FS
	// Release finds the metrics of a release that a calc or claim quotes. It may be nil if none does.
	Release  func(report string, version metrics.Version) (*metrics.Metrics, error)
	Progress func(done, total int64) // of reading the dataset; may be nil
	// Published is set to compute a released version again: by the rules of its format, with its
	// order of members, and from any extracts that it has, which then stand in Site for their files.
	Published *metrics.Metrics
}

// Result is a computed report. A figure that could not be computed is a nil
// entry in Metrics.Figures, and its cause is among the problems.
type Result struct {
	Metrics  *metrics.Metrics
	Fields   map[string][]Field       // of the dataset and the joined tables, by file name
	Outlines map[string]Outline       // of all the CSV files
	Shapes   map[string]*geojson.File // of the maps, by file name
	Browsed  *Browsed                 // nil without browse
	Used     map[string]Used          // of the files with publish = "used", by name, unless they were extracts already
	Named    map[string][]string      // by column, the cells that are members or that report.toml quotes; nil if every file is published whole
	Columns  []string                 // of the dataset and the tables that it joins, as report.toml names them; nil if only some are known
	Refuted  []Refuted                // not among the problems, since they stop only the jobs that publish
	Complete bool                     // nothing failed
}

// An engine measures a program's figures on the dataset.
type engine struct {
	*program
	ctx      context.Context
	inputs   Inputs
	result   *Result
	table    *dataset.Table
	joined   []joined
	ev       *rowexpr.Evaluator
	weights  measure.Weights
	simple   *stats.Design    // of all rows, as a simple random sample
	weighted sample           // by the survey, if there is one
	clusters map[string]int64 // see metrics.Extract
	rows     rowexpr.Set      // those that meet where, and count at least once
	excluded rowexpr.Set      // those that do not meet where
	members  map[*named]rowexpr.Group
	bound    map[string]*binding
	started  map[*plan]func() *measured // each waits for its figure
	cores    errgroup.Group
	pending  []*plan // figures that are waiting for the cells of others
}

func newEngine(ctx context.Context, p *program, in Inputs, table *dataset.Table, r *Result) *engine {
	e := &engine{
		program: p, ctx: ctx, inputs: in, result: r, table: table,
		members: map[*named]rowexpr.Group{}, bound: map[string]*binding{}, started: map[*plan]func() *measured{},
	}
	e.cores.SetLimit(runtime.GOMAXPROCS(0))
	e.ev = rowexpr.NewEvaluator(table, func(parts *rowexpr.Expr) (rowexpr.Group, error) { return e.membersOf(p.byParts[parts], nil) })
	return e
}

// Compute computes a report's figures and claims.
func Compute(ctx context.Context, spec *Spec, in Inputs, problems *diag.List) *Result {
	p := &program{Spec: spec, problems: problems, published: in.Published, early: in.Published.HasEarlyRules()}
	p.narrowToExtracts()
	r := new(Result)
	passed := problems.Passes(func() {
		problems.Accepting(spec.Accept, func() { p.compute(ctx, in, r) })
	})
	if r.Metrics.Withholds() {
		r.Metrics.ForgetUnusedGroups()
	}
	if !p.fromExtracts {
		r.Columns = r.columnNames()
	}
	r.Complete = passed && r.Fields != nil && !slices.ContainsFunc(p.plans, func(pl *plan) bool { return r.Metrics.Figures[pl.name] == nil })
	return r
}

func (p *program) compute(ctx context.Context, in Inputs, r *Result) {
	p.readSideTables(ctx, in.Site)
	p.compile()
	r.Metrics = p.outline()
	e := p.load(ctx, in, r)
	header := fold.Set{}
	for _, field := range r.Fields[p.dataset.Name] {
		header.Add(field.Name)
	}
	for word := range p.lookalikes {
		datalint.CheckWord(word, header, p.problems)
	}
	if e != nil {
		e.run()
	}
	if e != nil && !p.fromExtracts { // the files that extracts are made from have been checked
		checked := e.forChecks()
		r.Used, r.Named = e.used(), e.namedCells(slices.Concat(checked.Used.Mentions, checked.Required.Mentions))
		datalint.Check(checked, p.problems)
	}
}

// outline is the metrics without what the dataset decides.
func (p *program) outline() *metrics.Metrics {
	m := &metrics.Metrics{
		Format: metrics.Format, Report: p.Report, Version: p.Version, Date: p.Date, Dataset: p.dataset.Dataset, Facts: p.facts,
		Tables: map[string]metrics.File{}, Define: map[string]string{}, Groups: map[string]*metrics.Group{},
		Order: []string{}, Figures: map[string]*metrics.Figure{}, Errata: []metrics.Erratum{},
		Columns: readings(p.columns), Joins: map[string]*metrics.Join{}, Released: map[string]*string{}, Claims: map[string]*metrics.Claim{},
	}
	if p.early {
		m.Format = p.published.Format
	}
	if p.fromExtracts { // for the tables that no figure uses
		maps.Copy(m.Tables, p.published.Tables)
		maps.Copy(m.Joins, p.published.Joins)
	}
	for name, t := range p.sides {
		m.Tables[name] = p.record(name, t.File)
	}
	for _, n := range p.named {
		if n.group != nil {
			m.Groups[n.name] = n.result
		} else {
			m.Define[n.name] = n.definition.text
		}
	}
	for _, f := range p.figures {
		m.Order, m.Figures[f.name] = append(m.Order, f.name), nil
	}
	for _, c := range p.claims {
		m.Claims[c.name] = &metrics.Claim{Expression: c.text}
	}
	for _, e := range p.Errata {
		m.Errata = append(m.Errata, e.Erratum)
	}
	return m
}

// run checks the rows, measures the figures and judges the claims.
func (e *engine) run() {
	for i, rule := range e.require {
		if rule != nil {
			e.problems.Add(e.dataset.require[i].pos, e.enforce(rule, e.dataset.require[i]))
		}
	}
	e.checkMatchCase()
	for _, pl := range e.plans {
		e.start(pl)
	}
	e.result.Shapes = e.readShapes(e.inputs.Site, e.problems)
	for _, pl := range e.plans {
		e.finish(pl)
	}
	for _, n := range e.named {
		if !n.broken && n.group != nil && n.form() != "columns" && !n.evaluated && !e.fromExtracts {
			e.problems.Add(n.pos, e.evaluateUnused(n))
		}
	}
	for _, c := range e.claims {
		e.problems.Add(c.pos, e.judge(c))
	}
}

// finish waits for a figure, checks its chart, and puts it into the metrics with its warnings.
func (e *engine) finish(pl *plan) {
	m := e.figure(pl)
	if m == nil || e.problems.Add(pl.chartPos, e.checkChart(pl, m)) {
		return
	}
	e.result.Metrics.Figures[pl.name] = m.Figure
	e.flagDoubts(pl.name, pl.measurePos, m.doubts)
	e.checkDivisions(pl, m)
	e.checkIntervals(pl, m)
	e.checkCycles(pl, m)
}
