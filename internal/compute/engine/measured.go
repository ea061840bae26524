package engine

import (
	"slices"
	"sync"

	"github.com/imprint/imprint/internal/base/calendar"
	"github.com/imprint/imprint/internal/compute/calc"
	"github.com/imprint/imprint/internal/compute/measure"
	"github.com/imprint/imprint/internal/compute/plan"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/metrics"
)

// measured is a figure on its way to the metrics, with the exact values behind its cells.
type measured struct {
	*plan.Figure
	data       *data
	cells      int      // how many its groups give it
	results    []result // one for each cell
	layers     []*layer
	operations []operation
	doubts     calc.Doubts
	coverage   func(keys []string) calendar.Coverage
}

// A result is a cell before it is rounded, with all its keys.
type result struct {
	measure.Result
	layer *layer
	base  int // which of the layer's bases it is about
}

// start begins to compute a figure, unless that is under way. What figures share
// is worked out here, on one goroutine; the cells then follow on any free core.
func (e *engine) start(f *plan.Figure) {
	if e.started[f] != nil || f.Broken {
		return
	}
	m := &measured{Figure: f, data: e.data[f.Dataset]}
	outcome := make(chan error, 1)
	if err := e.setUp(m); err != nil {
		outcome <- err
	} else {
		e.cores.Go(func() error {
			outcome <- m.measure()
			return nil
		})
	}
	e.started[f] = sync.OnceValue(func() *measured {
		if e.problems.Add(f.MeasurePos, <-outcome) || e.problems.Add(f.ChartPos, e.checkChartNames(m)) {
			return nil
		}
		return m
	})
}

// await waits for a figure. The result is nil if the figure failed.
func (e *engine) await(f *plan.Figure) *measured {
	if f.Broken {
		return nil
	}
	e.start(f)
	return e.started[f]()
}

// finish waits for a figure, checks its chart, and puts it into the metrics with its warnings.
func (e *engine) finish(f *plan.Figure) {
	m := e.await(f)
	if m == nil || e.problems.Add(f.ChartPos, e.checkChart(m)) {
		return
	}
	e.result.Metrics.Figures[f.Name] = m.Metrics()
	e.flagDoubts(f.Name, f.MeasurePos, m.doubts)
	m.checkDivisions()
	m.checkIntervals()
	m.checkCycles()
}

// sample returns the rows that may be in the figure's base.
func (m *measured) sample() sample {
	if m.Weighted {
		return m.data.weighted
	}
	return sample{m.data.Rows, m.data.simple}
}

// measure makes the figure's cells. It changes nothing but m.
func (m *measured) measure() error {
	for _, l := range m.layers {
		if err := m.measureBases(l); err != nil {
			return err
		}
		l.addUnknown()
		m.Unknown += m.data.Weights.Count(rowexpr.Select(l.unknown.And(m.sample().rows)))
	}
	m.interleave()
	m.Cells = make([]metrics.Cell, len(m.results))
	for i, r := range m.results {
		var err error
		m.Cells[i], err = m.Measure.Cell(r.Result, m.Definition)
		if err != nil {
			return err
		}
		if m.data.files.Published.HasOldRules() {
			m.Cells[i].Unrounded = ""
		}
		if r.DividedByZero && m.doubts.DividedByZero == nil {
			m.doubts.DividedByZero = m.Cells[i].Key
		}
	}
	return measure.Describe(m.Metrics())
}

// interleave puts the results of several layers in the order of the first group's members.
func (m *measured) interleave() {
	if len(m.layers) == 1 {
		return
	}
	places := map[string]int{}
	for _, r := range m.results {
		if _, seen := places[r.Keys[0]]; !seen {
			places[r.Keys[0]] = len(places)
		}
	}
	slices.SortStableFunc(m.results, func(a, b result) int { return places[a.Keys[0]] - places[b.Keys[0]] })
}
