// Package engine computes a report's metrics from its report.toml and CSV files. All its arithmetic is exact.
//
// Compute takes a Spec through these steps, each of them once:
//
//  1. files.go reads the side tables that groups are made from, and package plan compiles the Spec.
//  2. data.go reads the columns that the plan demands, joins tables, and finds the rows that count.
//  3. layers.go divides each figure's rows by its groups, and measured.go has package measure compute the cells.
//     size.go keeps the report within its limits.
//  4. hiding.go has package disclosure choose the cells that min_count hides.
//  5. derived.go makes the other figures and judges the claims, and lint.go shows the result to package datalint.
//
// A mistake spoils only the figures that depend on it, so one run reports all that it can.
package engine

import (
	"context"
	"io/fs"
	"iter"
	"maps"
	"runtime"
	"slices"
	"sync"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/compute/calc"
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
	// Published is set to compute a release again, by the rules of its format and with its order of members.
	// If the release has extracts, Site holds those in place of the whole files.
	Published *metrics.Metrics
	// WithholdUnchosen is set if a file without a choice of publish is to be withheld, as it is in a draft.
	WithholdUnchosen bool

	// A new version with a min_count needs these two. Either may be nil.
	Quoted  []metrics.Address // what its text refers to: cells, claims.NAME, dataset.rows and the like
	Earlier EarlierFinder
}

// Result is a computed report. A figure that could not be computed is a nil
// entry in Metrics.Figures, and its cause is among the problems.
type Result struct {
	Metrics    *metrics.Metrics
	Fields     map[string][]Field             // of the dataset and the joined tables, by file name
	Outlines   map[string]Outline             // of all the CSV files
	Shapes     map[string]*geojson.File       // of the maps, by file name
	Browsed    *Browsed                       // nil without browse
	Used       map[string]Used                // of the files with publish = "used", by name; nil if they were extracts
	Behind     []RowsBehind                   // nil if extracts were read
	NamedCells map[string]map[string][]string // see namedCells, by dataset; nil if every file is published whole
	Columns    []string                       // see columnNames; nil if extracts were read, which lack some columns
	Refuted    []Refuted                      // not among the problems, since they stop only the jobs that publish
	Checks     map[string]calc.Check          // what each claim compared, by its name
	Complete   bool                           // nothing failed
}

// An engine is one computation.
type engine struct {
	*files
	plan     *plan.Plan
	problems *diag.List
	result   *Result
	data     map[*plan.Dataset]*data
	names    *metrics.Metrics // the groups and definitions as they are written, which no step changes

	started map[*plan.Figure]func() *measured // each function waits until its figure is measured
	cores   errgroup.Group
	size    size
	pending []*plan.Figure // the figures that are waiting for the cells of others
}

// Compute computes a report's figures and claims.
func Compute(ctx context.Context, s *spec.Spec, in Inputs, problems *diag.List) *Result {
	e := newEngine(ctx, s, in, problems)
	r := e.result
	passed := problems.Passes(func() { problems.Accepting(s.Accept, e.compute) })
	if r.Metrics.Withholds() || in.WithholdUnchosen && s.Withholds() || r.Metrics.Datasets != nil {
		r.Metrics.ForgetUnusedGroups()
	}
	if !e.areExtracts {
		r.Columns = r.columnNames()
	}
	failed := slices.Contains(slices.Collect(maps.Values(r.Metrics.Figures)), nil)
	r.Complete = passed && len(e.data) == len(s.Datasets) && !failed
	return r
}

func newEngine(ctx context.Context, s *spec.Spec, in Inputs, problems *diag.List) *engine {
	e := &engine{files: newFiles(ctx, s, in), problems: problems, data: map[*plan.Dataset]*data{}}
	e.result = &Result{Fields: map[string][]Field{}, Outlines: map[string]Outline{}, Checks: map[string]calc.Check{}}
	e.started = map[*plan.Figure]func() *measured{}
	e.cores.SetLimit(runtime.GOMAXPROCS(0))
	return e
}

// Restore returns a published version's figures without computing them, since some of its data is withheld.
// It reads only the files that the bundle holds: to describe them, and for the rows that readers can browse.
func Restore(ctx context.Context, s *spec.Spec, in Inputs, problems *diag.List) *Result {
	r := Compute(ctx, s, in, new(diag.List)) // whatever needs a withheld file fails
	r.Metrics, r.Columns, r.Refuted, r.Checks = in.Published, nil, nil, nil
	r.Complete = problems.Passes(func() { r.Shapes = readShapes(s, in.Site, problems) })
	return r
}

func (e *engine) compute() {
	if !e.load() {
		return
	}
	r := e.result
	e.measureRows()
	if e.dropIfTooLarge() {
		return
	}
	e.hideSmallCounts()
	r.Shapes = readShapes(e.spec, e.Site, e.problems)
	for _, figure := range e.plan.Figures {
		e.problems.Rewording(figure.Source.Reword, func() { e.finish(figure) })
	}
	if e.dropIfTooLarge() {
		return
	}
	for _, c := range e.spec.Claims {
		e.problems.Add(c.Pos, e.judge(c))
	}
	if e.areExtracts { // the files that extracts are made from have been checked
		return
	}
	r.Used, r.NamedCells = map[string]Used{}, map[string]map[string][]string{}
	figures := e.figuresForLint()
	for d := range e.datasets() {
		e.problems.Rewording(d.Reword, func() {
			for _, g := range d.OwnGroups() {
				e.problems.Add(g.Pos, d.CheckUnused(g))
			}
			report := e.forLint(d, figures)
			if e.spec.Withholds() {
				d.addUsed(r.Used)
				r.Behind = append(r.Behind, d.rowsBehind()...)
				r.NamedCells[d.ID] = e.namedCells(d, slices.Concat(report.Used.Mentions, report.Required.Mentions))
			}
			datalint.Check(report, e.problems)
		})
	}
}

// load plans the report and reads its datasets. It reports whether any could be read.
func (e *engine) load() bool {
	r := e.result
	e.readSideTables(e.problems)
	e.plan = plan.Make(e.spec, e.sides, e.problems)
	r.Metrics = newMetrics(e.plan, e.files)
	e.names = writtenNames(e.spec)
	for name, side := range e.sides {
		r.Outlines[name] = Outline{side.Header, side.Records}
	}
	for _, read := range e.readDatasets(e.plan.Datasets) {
		p := read.Dataset
		e.problems.Rewording(p.Reword, func() {
			if d := load(read, e.files, r, e.problems); d != nil {
				e.data[p] = d
			}
			r.checkLookalikes(p, e.problems)
		})
	}
	for d := range e.datasets() {
		e.setPrivacy(d)
	}
	return len(e.data) > 0
}

// datasets yields those that could be read, in order.
func (e *engine) datasets() iter.Seq[*data] {
	return func(yield func(*data) bool) {
		for _, p := range e.plan.Datasets {
			if d := e.data[p]; d != nil && !yield(d) {
				return
			}
		}
	}
}

// measureRows starts the figures that are made from rows, which finds their groups' members.
func (e *engine) measureRows() {
	for _, f := range e.plan.Figures {
		if !f.Broken && !f.Measure.Derived {
			e.start(f)
		}
	}
	e.recordGroups()
}

// start begins to compute a figure, unless that is under way. What figures share
// is worked out here, on one goroutine; the cells then follow on any free core.
func (e *engine) start(f *plan.Figure) {
	if e.started[f] != nil || !e.canMeasure(f) {
		return
	}
	m := &measured{Figure: f, data: e.data[f.Dataset], report: e.names}
	outcome := make(chan error, 1)
	var err error
	e.problems.Rewording(f.Source.Reword, func() { err = e.setUp(m) })
	if err != nil {
		outcome <- err
	} else if !e.countCells(m) {
		outcome <- diag.ErrReported
	} else {
		e.cores.Go(func() error {
			outcome <- m.measure()
			return nil
		})
	}
	e.started[f] = sync.OnceValue(func() *measured {
		if e.fails(f.Source, f.MeasurePos, <-outcome) || e.fails(f.Source, f.ChartPos, e.checkChartNames(m)) {
			return nil
		}
		return m
	})
}

// fails is problems.Add, for an error that is about a dataset.
func (e *engine) fails(d *spec.Dataset, pos diag.Pos, err error) bool {
	e.problems.Rewording(d.Reword, func() { e.problems.Add(pos, err) })
	return err != nil
}

func (e *engine) canMeasure(f *plan.Figure) bool {
	hasData := e.data[f.Dataset] != nil && (f.Denominator == nil || e.data[f.Denominator.Dataset] != nil)
	return hasData && !f.Broken && !e.size.exceeded
}

// await waits for a figure. The result is nil if the figure failed.
func (e *engine) await(f *plan.Figure) *measured {
	if !e.canMeasure(f) {
		return nil
	}
	e.start(f)
	return e.started[f]()
}

// finish waits for a figure, checks its chart, and puts it into the metrics with its warnings.
func (e *engine) finish(f *plan.Figure) {
	m := e.await(f)
	if m == nil || !e.countMemberText(m) || e.problems.Add(f.ChartPos, e.checkChart(m)) {
		return
	}
	e.result.Metrics.Figures[f.Name] = m.Metrics()
	if m.trace != nil {
		m.data.browsed.Traces[f.Name] = m.trace
	}
	e.flagDoubts(f.Name, f.MeasurePos, m.doubts)
	m.checkDivisions()
	m.checkResults()
	m.checkLetters()
	m.checkCycles()
	m.checkPopulation()
}
