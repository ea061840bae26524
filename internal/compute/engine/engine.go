// Package engine computes a report's metrics from its report.toml and CSV files. All its arithmetic is exact.
//
// Compute takes a Spec through these steps, each of them once:
//
//  1. files.go reads the side tables that groups are made from, and package plan compiles the Spec.
//  2. data.go reads the columns that the plan demands, joins tables, and finds the rows that count.
//  3. measured.go divides each figure's rows by its groups, and package measure computes the cells.
//  4. claims.go judges the claims, and lint.go shows the result to package datalint.
//
// A mistake spoils only the figures that depend on it, so one run reports all that it can.
package engine

import (
	"context"
	"io/fs"
	"maps"
	"runtime"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/compute/datalint"
	"github.com/imprint/imprint/internal/compute/plan"
	"github.com/imprint/imprint/internal/compute/spec"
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

// An engine is one computation.
type engine struct {
	spec     *spec.Spec
	plan     *plan.Plan
	inputs   Inputs
	problems *diag.List
	result   *Result
	data     map[*plan.Dataset]*data

	started map[*plan.Figure]func() *measured // each waits for its figure
	cores   errgroup.Group
	pending []*plan.Figure // those that are waiting for the cells of others
}

// Compute computes a report's figures and claims.
func Compute(ctx context.Context, s *spec.Spec, in Inputs, problems *diag.List) *Result {
	r := new(Result)
	e := &engine{inputs: in, problems: problems, result: r, started: map[*plan.Figure]func() *measured{}}
	e.cores.SetLimit(runtime.GOMAXPROCS(0))
	f := newFiles(ctx, s, in)
	passed := problems.Passes(func() {
		problems.Accepting(s.Accept, func() { e.compute(f) })
	})
	if r.Metrics.Withholds() {
		r.Metrics.ForgetUnusedGroups()
	}
	if !f.areExtracts {
		r.Columns = r.columnNames()
	}
	failed := slices.Contains(slices.Collect(maps.Values(r.Metrics.Figures)), nil)
	r.Complete = passed && r.Fields != nil && !failed
	return r
}

// Restore returns a published version's figures without computing them, since some of its data is withheld.
// It reads only the files that the bundle holds: to describe them, and for the rows that readers can browse.
func Restore(ctx context.Context, s *spec.Spec, in Inputs, problems *diag.List) *Result {
	r := Compute(ctx, s, in, new(diag.List)) // whatever needs a withheld file fails
	r.Metrics, r.Columns, r.Refuted = in.Published, nil, nil
	r.Complete = problems.Passes(func() { r.Shapes = readShapes(s, in.Site, problems) })
	return r
}

func (e *engine) compute(f *files) {
	f.readSideTables(e.problems)
	e.spec, e.plan = f.spec, plan.Make(f.spec, f.sides, e.problems)
	r := e.result
	r.Metrics = outline(e.plan, f)

	d := load(e.plan.Dataset, f, r, e.problems)
	r.checkLookalikes(e.plan.Dataset, e.problems)
	if d == nil {
		return
	}
	d.checkRequired()
	d.checkMatchCase()
	e.data = map[*plan.Dataset]*data{d.Dataset: d}

	for _, figure := range e.plan.Figures {
		e.start(figure)
	}
	r.Shapes = readShapes(e.spec, e.inputs.Site, e.problems)
	for _, figure := range e.plan.Figures {
		e.finish(figure)
	}
	for _, g := range d.Groups {
		if !f.areExtracts {
			e.problems.Add(g.Pos, d.CheckUnused(g))
		}
	}
	for _, c := range e.spec.Claims {
		e.problems.Add(c.Pos, e.judge(c))
	}
	if !f.areExtracts { // the files that extracts are made from have been checked
		report := e.forLint(d)
		r.Used, r.Named = d.used(), e.namedCells(slices.Concat(report.Used.Mentions, report.Required.Mentions))
		datalint.Check(report, e.problems)
	}
}
