package engine

import (
	"errors"
	"iter"
	"runtime"
	"slices"
	"sync"

	"github.com/imprint/imprint/internal/base/calendar"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/compute/measure"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/metrics"
)

// manyRows is where sharing out the bases of one figure among the cores starts to pay.
const manyRows = 1 << 16

// A section is the rows under one member of the first group in by, or all rows without by.
// Sections are what cores share out.
type section struct {
	keys    []string           // of that member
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
				r = m.Measure.Suppress(withCoverage(r, m.coverage(r.Keys)), m.Definition.MinBase)
				m.results = append(m.results, result{r, l, base})
			}
			base++
		}
	}
	return nil
}

// measureSections returns a layer's sections in order. A section's rows are
// found only when a worker is free for it, so that few are in memory at once.
func (m *measured) measureSections(l *layer) (sections []*section) {
	first, workers := l.by[:min(len(l.by), 1)], 1
	if len(first) > 0 {
		workers = min(1+l.base.Len()/manyRows, runtime.GOMAXPROCS(0))
	}
	next, stop := iter.Pull2(rowexpr.Combinations(rowexpr.Select(l.base), first))
	defer stop()
	var mu sync.Mutex
	take := func() (*section, rowexpr.Selection) {
		mu.Lock()
		defer mu.Unlock()
		members, rows, ok := next()
		if !ok {
			return nil, rows
		}
		s := &section{keys: rowexpr.Keys(members)}
		sections = append(sections, s)
		return s, rows
	}
	var working sync.WaitGroup
	for range workers {
		working.Go(func() {
			for s, rows := take(); s != nil; s, rows = take() {
				s.results, s.err = m.measureSection(l, s.keys, rows)
			}
		})
	}
	working.Wait()
	return sections
}

// measureSection divides a section's rows by the other groups in by, and measures each base.
func (m *measured) measureSection(l *layer, outer []string, rows rowexpr.Selection) (all [][]measure.Result, err error) {
	for members, base := range rowexpr.Combinations(rows, l.by[len(outer):]) {
		if err := m.data.Ctx.Err(); err != nil {
			return nil, err
		}
		keys := slices.Concat(outer, rowexpr.Keys(members))
		results, err := l.perBase(base)
		if err != nil {
			return nil, m.explainBlanks(l, keys, err)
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
		return measure.Result{Keys: r.Keys, N: r.N, Of: r.Of, Void: true, Partial: true}
	case calendar.Partly:
		r.Partial = true
	}
	return r
}

// explainBlanks adds the cell, the row and the remedy to a measure's complaint
// about empty cells. It returns any other error as it is.
func (m *measured) explainBlanks(l *layer, keys []string, err error) error {
	blanks, ok := errors.AsType[*measure.BlanksError](err)
	if !ok {
		return err
	}
	return diag.At(m.Pos, `%s is %v (first at %s, with %s); add blanks = "exclude" to leave them out of the denominator, or blanks = "no" to count them as not matching`,
		metrics.Cell{Key: slices.Concat(keys, blanks.Keys)}.Address(m.Name), blanks, m.data.Table.Pos(blanks.Row), m.data.quoteCells(blanks.Row, l.Reads()...))
}
