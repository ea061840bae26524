package figures

import (
	"context"
	"io/fs"
	"runtime"
	"slices"

	"github.com/imprint/imprint/internal/dataset"
	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/fold"
	"github.com/imprint/imprint/internal/formula"
	"github.com/imprint/imprint/internal/layout"
	"github.com/imprint/imprint/internal/measure"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/suspect"
	"golang.org/x/sync/errgroup"
)

// Result is a computed report. A figure that could not be computed is a nil
// entry in Metrics.Figures, and its cause is among the problems.
type Result struct {
	Metrics  *metrics.Metrics
	Header   []string // the dataset's columns
	Numeric  []string // those that are read as numbers
	Complete bool     // nothing failed
}

// An engine measures a program's figures on the dataset.
type engine struct {
	*program
	ctx     context.Context
	table   *dataset.Table
	ev      *formula.Evaluator
	weights measure.Weights
	rows    formula.Set // those that count at least once
	members map[*named]formula.Group
	started map[*plan]func() *measured // each waits for its figure
	cores   errgroup.Group
	pending []*plan // figures that are waiting for the cells of others
}

// Compute computes a report's figures. Progress may be nil.
func Compute(ctx context.Context, fsys fs.FS, spec *Spec, progress func(done, total int64), problems *diag.List) *Result {
	p := &program{Spec: spec, problems: problems}
	r := new(Result)
	passed := problems.Passes(func() {
		problems.Accepting(spec.Accept, func() { p.compute(ctx, fsys, progress, r) })
	})
	r.Complete = passed && r.Header != nil && !slices.ContainsFunc(p.plans, func(pl *plan) bool { return r.Metrics.Figures[pl.name] == nil })
	return r
}

func (p *program) compute(ctx context.Context, fsys fs.FS, progress func(done, total int64), r *Result) {
	p.readSideTables(ctx, fsys)
	p.compile()
	r.Metrics = p.outline()
	e := p.load(ctx, fsys, progress, r)
	header := fold.NewSet(r.Header...)
	for word := range p.lookalikes {
		suspect.CheckWord(word, header, p.problems)
	}
	if e != nil {
		e.run(r.Metrics)
		suspect.Check(e.forChecks(fsys, r.Metrics), p.problems)
	}
}

// outline is the metrics without what the dataset decides.
func (p *program) outline() *metrics.Metrics {
	m := &metrics.Metrics{
		Format: metrics.Format, Report: p.Report, Version: p.Version, Date: p.Date, Dataset: p.dataset.Dataset, Facts: p.facts,
		Tables: map[string]metrics.File{}, Define: map[string]string{}, Groups: map[string]*metrics.Group{},
		Order: []string{}, Figures: map[string]*metrics.Figure{}, Errata: []metrics.Erratum{},
	}
	for name, t := range p.sides {
		m.Tables[name] = t.File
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
	for _, e := range p.Errata {
		m.Errata = append(m.Errata, e.Erratum)
	}
	return m
}

// load reads the columns in use. The engine is nil if there is nothing to measure.
func (p *program) load(ctx context.Context, fsys fs.FS, progress func(done, total int64), r *Result) *engine {
	d, usage := p.dataset, p.usage()
	if d.broken {
		return nil
	}
	if d.Weight != "" {
		usage.Columns = append(usage.Columns, formula.ColumnUse{Name: d.Weight, Pos: d.weight.pos})
		usage.Numeric = append(usage.Numeric, d.Weight)
	}
	options := dataset.Options{Dialect: d.Dialect, Numeric: usage.Numeric, Key: d.Key, Missing: d.Missing, Watch: suspect.Watchlist(), Progress: progress}
	for _, use := range usage.Columns {
		options.Columns = append(options.Columns, use.Name)
	}
	file := layout.DataFile(p.Report, d.Name)
	table, err := dataset.Read(ctx, fsys, file, options)
	if p.problems.Add(diag.Pos{File: file}, err) {
		return nil
	}
	r.Metrics.Dataset.File, r.Header, r.Numeric = table.File, table.Header, usage.Numeric
	if d.Key != "" {
		usage.Columns = append(usage.Columns, formula.ColumnUse{Name: d.Key, Pos: d.key.pos})
	}
	p.checkNames(table, append(usage.Columns, p.described...))
	e := &engine{program: p, ctx: ctx, table: table, members: map[*named]formula.Group{}, started: map[*plan]func() *measured{}}
	e.cores.SetLimit(runtime.GOMAXPROCS(0))
	e.ev = formula.NewEvaluator(table, func(name string) (formula.Group, error) { return e.membersOf(p.names[fold.Key(name)], nil) })
	err = e.readWeights()
	if p.problems.Add(d.weight.pos, err) {
		return nil
	}
	return e
}

// checkNames reports columns that the header lacks, and those that clash.
func (p *program) checkNames(table *dataset.Table, uses []formula.ColumnUse) {
	header := map[string]bool{}
	for _, name := range table.Header {
		header[fold.Key(name)] = name != ""
	}
	for _, use := range uses {
		if !header[fold.Key(use.Name)] {
			p.problems.Add(use.Pos, diag.Unknown("column", use.Name, slices.Concat(table.Header, p.spellings())))
		}
	}
	for _, n := range p.named {
		if header[fold.Key(n.name)] {
			p.problems.Errorf(n.pos, "%s is also a column of %s; rename it here, for example to by_%[1]s or is_%[1]s", n.name, p.dataset.Name)
		}
	}
}

func (e *engine) run(m *metrics.Metrics) {
	for i, rule := range e.require {
		if rule != nil {
			e.problems.Add(e.dataset.require[i].pos, e.enforce(rule, e.dataset.require[i]))
		}
	}
	for _, pl := range e.plans {
		e.start(pl)
	}
	for _, pl := range e.plans {
		if result := e.figure(pl); result != nil {
			m.Figures[pl.name] = result.Figure
		}
	}
	// Metrics describe every group, and the bundle's script checks each, used or not.
	for _, n := range e.named {
		if !n.broken && n.group != nil && n.group.Form != "values" && !n.evaluated {
			_, err := e.membersOf(n, nil)
			e.problems.Add(n.pos, err)
		}
	}
}
