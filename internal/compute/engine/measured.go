package engine

import (
	"slices"
	"sync"

	"github.com/imprint/imprint/internal/base/calendar"
	"github.com/imprint/imprint/internal/compute/calc"
	"github.com/imprint/imprint/internal/compute/measure"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/metrics"
)

// measured is a figure with the exact values behind its cells.
type measured struct {
	*metrics.Figure
	name     string
	results  []result // one for each cell
	layers   []*layer
	meetings []meeting
	doubts   calc.Doubts
	coverage func(keys []string) calendar.Coverage
}

// A result is a cell before it is rounded, with all its keys.
type result struct {
	measure.Result
	layer *layer
	base  int // which of the layer's bases it is about
}

// start begins to compute a figure, unless that is under way. What figures share
// is worked out here, on one goroutine; the cells then follow on any free core.
func (e *engine) start(pl *plan) {
	if e.started[pl] != nil || pl.broken {
		return
	}
	m := &measured{Figure: &pl.Figure, name: pl.name}
	outcome := make(chan error, 1)
	if err := e.setUp(pl, m); err != nil {
		outcome <- err
	} else {
		e.cores.Go(func() error {
			outcome <- e.measure(pl, m)
			return nil
		})
	}
	e.started[pl] = sync.OnceValue(func() *measured {
		pos, err := pl.measurePos, <-outcome
		if err == nil {
			pos, err = pl.chartPos, e.checkChartNames(pl)
		}
		if e.problems.Add(pos, err) {
			return nil
		}
		return m
	})
}

// figure waits for a figure. It is nil if that failed.
func (e *engine) figure(pl *plan) *measured {
	if pl.broken {
		return nil
	}
	e.start(pl)
	return e.started[pl]()
}

// measure makes the figure's cells. It changes nothing but m.
func (e *engine) measure(pl *plan, m *measured) error {
	for _, l := range m.layers {
		if err := e.measureBases(pl, m, l); err != nil {
			return err
		}
		l.addUnknown()
		m.Unknown += e.weights.Count(rowexpr.Select(l.unknown.And(e.sampleOf(pl).rows)))
	}
	m.interleave()
	m.Cells = make([]metrics.Cell, len(m.results))
	for i, r := range m.results {
		var err error
		m.Cells[i], err = pl.measure.Cell(r.Result, m.Definition)
		if err != nil {
			return err
		}
		if e.early {
			m.Cells[i].Unrounded = ""
		}
		if r.DividedByZero && m.doubts.DividedByZero == nil {
			m.doubts.DividedByZero = m.Cells[i].Key
		}
	}
	return measure.Describe(m.Figure)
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
