package engine

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"runtime"
	"slices"
	"sync"

	"github.com/imprint/imprint/internal/base/calendar"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/compute/calc"
	"github.com/imprint/imprint/internal/compute/groups"
	"github.com/imprint/imprint/internal/compute/measure"
	"github.com/imprint/imprint/internal/compute/plan"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/metrics"
)

// This file computes a figure's cells, once layers.go has found its rows and groups.

// measured is a figure on its way to the metrics, with the exact values behind its cells.
type measured struct {
	*plan.Figure
	data       *data
	report     *metrics.Metrics // see engine.names
	families   []family
	cells      int      // how many cells the groups give the figure
	results    []result // one for each cell
	layers     []*layer
	found      map[string]groups.Found // of each of its groups, by name
	population *measured               // of an incidence
	gatherers  map[string]*data        // see noteOthers
	operations []calc.Operation        // on the cells of other figures
	doubts     calc.Doubts
	isRank     bool   // see calc.IsRank
	trace      *Trace // nil unless readers can browse its rows
	coverage   func(keys []string) calendar.Coverage
}

// A result is a cell before it is rounded, with all its keys.
type result struct {
	measure.Result
	layer *layer
	base  int    // the index of the cell's base among the layer's bases
	cause string // see metrics.Cell.Cause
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
	measureAll := m.measureLayers
	if m.population != nil {
		measureAll = m.measureRates
	}
	if err := measureAll(); err != nil {
		return err
	}
	m.traceRows()
	for i, r := range m.results {
		if r.N != nil && *r.N >= m.MinCount && measure.RowsBeyond(m.Definition, *r.N) < m.MinCount {
			return fmt.Errorf(
				"%s has fewer than %d rows beyond it, so it is nearly one person's own value; choose an at that is nearer to 50, or larger groups",
				metrics.Cell{Key: r.Keys}.Address(m.Name), m.MinCount)
		}
		m.results[i].Result = m.Measure.Suppress(withCoverage(r.Result, m.coverage(r.Keys)), m.Definition.MinBase)
	}
	if err := m.testPairs(); err != nil {
		return err
	}
	return m.round()
}

func (m *measured) measureLayers() error {
	for _, l := range m.layers {
		if err := m.measureBases(l); err != nil {
			return err
		}
		l.addUnknown(l.by...)
		l.unknown = l.unknown.And(m.sample().rows)
		m.Unknown += metrics.Tally(m.data.Weights.Count(rowexpr.Select(l.unknown)))
	}
	m.interleave()
	return nil
}

// round turns the results into cells.
func (m *measured) round() error {
	m.Cells = make([]metrics.Cell, len(m.results))
	err := m.eachResult(func(i int, r *result) (err error) {
		m.Cells[i], err = m.Measure.Cell(r.Result, m.Definition)
		return err
	})
	if err != nil {
		return err
	}
	for i, r := range m.results {
		if m.data.files.Published.HasOldRules() {
			m.Cells[i].Unrounded, m.Cells[i].Margin, m.Cells[i].Test = "", "", metrics.Test{}
		}
		if m.MinCount > 0 { // more digits could tell the counts behind a value
			m.Cells[i].Unrounded, m.Cells[i].Exact = "", nil
		}
		m.Cells[i].Cause = r.cause
		if r.DividedByZero && m.doubts.DividedByZero == nil {
			m.doubts.DividedByZero = m.Cells[i].Key
		}
	}
	m.addLetters()
	return measure.Describe(m.Metrics())
}

// manyCells is where sharing out the results of one figure among the cores starts to pay.
const manyCells = 1 << 9

// eachResult works on each result, on several cores if they are many. It returns the error of the first that fails.
func (m *measured) eachResult(work func(i int, r *result) error) error {
	errs := make([]error, min(1+len(m.results)/manyCells, runtime.GOMAXPROCS(0)))
	var workers sync.WaitGroup
	for w := range errs {
		workers.Go(func() {
			for i := w * len(m.results) / len(errs); i < (w+1)*len(m.results)/len(errs) && errs[w] == nil; i++ {
				errs[w] = work(i, &m.results[i])
			}
		})
	}
	workers.Wait()
	return cmp.Or(errs...)
}

// interleave puts the results of several layers in the order of the members of each group in by.
func (m *measured) interleave() {
	if len(m.layers) == 1 {
		return
	}
	places := make([]map[string]int, len(m.Definition.By))
	for d := range places {
		places[d] = map[string]int{}
		for _, r := range m.results {
			if _, seen := places[d][r.Keys[d]]; !seen {
				places[d][r.Keys[d]] = len(places[d])
			}
		}
	}
	slices.SortStableFunc(m.results, func(a, b result) (order int) {
		for d := 0; d < len(places) && order == 0; d++ {
			order = places[d][a.Keys[d]] - places[d][b.Keys[d]]
		}
		return order
	})
}

// manyRows is where sharing out the bases of one figure among the cores starts to pay.
const manyRows = 1 << 16

// A section is the rows under one member of the first group in by, or all rows without by.
// Each section is measured on one core.
type section struct {
	results [][]measure.Result // for each of its bases
	err     error
}

// measureBases divides a layer's rows into a base for each member of by, and adds the results of each.
func (m *measured) measureBases(l *layer) error {
	base := 0
	m.results = slices.Grow(m.results, m.cells/len(m.layers))
	for _, s := range m.measureSections(l) {
		if s.err != nil {
			return s.err
		}
		for _, results := range s.results {
			for _, r := range results {
				m.results = append(m.results, result{Result: r, layer: l, base: base})
			}
			base++
		}
	}
	return nil
}

// measureSections returns a layer's sections in order. Each worker finds the
// next section's rows when it is free, so that few are in memory at once.
func (m *measured) measureSections(l *layer) (sections []*section) {
	next, stop := iter.Pull2(rowexpr.Combinations(rowexpr.Select(l.base), l.by[:min(len(l.by), 1)]))
	defer stop()
	var turn sync.Mutex
	var workers sync.WaitGroup
	for range min(1+l.base.Len()/manyRows, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for {
				turn.Lock()
				members, rows, ok := next()
				if !ok {
					turn.Unlock()
					return
				}
				s, keys := new(section), rowexpr.Keys(members)
				sections = append(sections, s)
				turn.Unlock()
				s.results, s.err = m.measureSection(l, keys, rows)
			}
		})
	}
	workers.Wait()
	return sections
}

// measureSection divides a section's rows by the other groups in by, and measures each base.
func (m *measured) measureSection(l *layer, outer []string, rows rowexpr.Selection) ([][]measure.Result, error) {
	var all [][]measure.Result
	for members, base := range rowexpr.Combinations(rows, l.by[len(outer):]) {
		if err := m.data.Ctx.Err(); err != nil {
			return nil, err
		}
		keys := slices.Concat(outer, rowexpr.Keys(members))
		results, err := l.perBase(base)
		if err != nil {
			return nil, m.explain(l, keys, err)
		}
		for i := range results {
			results[i].Keys = slices.Concat(keys, results[i].Keys)
		}
		all = append(all, results)
	}
	return all, nil
}

// withCoverage marks a result whose days the data covers in part, and takes the value from one outside them.
func withCoverage(r measure.Result, coverage calendar.Coverage) measure.Result {
	switch coverage {
	case calendar.Outside: // Partial passes on to any sum that lacks this cell
		return measure.Result{Keys: r.Keys, N: r.N, Of: r.Of, Basis: r.Basis, Void: true, Partial: true}
	case calendar.Partly:
		r.Partial = true
	}
	return r
}

// explain adds the row and the remedy to a measure's complaint about some rows' cells. It returns any other error as it
// is.
func (m *measured) explain(l *layer, keys []string, err error) error {
	if odd, ok := errors.AsType[*measure.RowError](err); ok {
		return diag.At(m.data.Table.Pos(odd.Row),
			"%v, and for %s this row has %s; correct it, or leave it out with where",
			odd, m.Name, m.data.quoteCells(odd.Row, l.Expressions...))
	}
	if _, ok := errors.AsType[*measure.BaseError](err); ok {
		return fmt.Errorf("in %s, %w", metrics.Cell{Key: keys}.Address(m.Name), err)
	}
	blanks, ok := errors.AsType[*measure.BlanksError](err)
	if !ok {
		return err
	}
	address, d := metrics.Cell{Key: slices.Concat(keys, blanks.Keys)}.Address(m.Name), m.data
	return diag.At(m.Pos,
		`%s is %v (first at %s, with %s); add blanks = "exclude" to leave them out of the denominator, or blanks = "no" to count them as not matching`,
		address, blanks, d.Table.Pos(blanks.Row), d.quoteCells(blanks.Row, l.Reads()...))
}
