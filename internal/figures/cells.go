package figures

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"sync"

	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/formula"
	"github.com/imprint/imprint/internal/measure"
	"github.com/imprint/imprint/internal/metrics"
)

// measured is a figure with the exact values behind its cells.
type measured struct {
	*metrics.Figure
	exact    []*big.Rat // nil where there is no value
	unknown  formula.Set
	base     formula.Set // the rows that meet among
	by       []formula.Group
	operands []operand
}

// start begins to compute a figure, unless that is under way. What figures share
// is worked out here, on one goroutine; the cells then follow on any free core.
func (e *engine) start(pl *plan) {
	if e.started[pl] != nil || pl.broken {
		return
	}
	m := &measured{Figure: &pl.Figure, base: e.rows, unknown: formula.NoRows(e.table.Rows)}
	m.Cells = []metrics.Cell{}
	outcome := make(chan error, 1)
	if perBase, err := e.setUp(pl, m); err != nil {
		outcome <- err
	} else {
		e.cores.Go(func() error {
			outcome <- e.measureBases(pl, m, perBase)
			return nil
		})
	}
	e.started[pl] = sync.OnceValue(func() *measured {
		pos, err := pl.measurePos, <-outcome
		if err == nil {
			pos, err = pl.chartPos, e.checkChart(pl)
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

// setUp finds the rows that meet among and the groups in by, and prepares the measure.
func (e *engine) setUp(pl *plan, m *measured) (measure.PerBase, error) {
	if pl.among != nil {
		among, err := e.ev.Condition(pl.among)
		if err != nil {
			return nil, err
		}
		m.base, m.unknown = m.base.And(among.True), slices.Clone(among.Unknown)
	}
	dimensions, err := e.dimensions(pl, m.base)
	if err != nil {
		return nil, err
	}
	m.by = dimensions[:len(pl.Definition.By)]
	in := &measure.Input{Figure: m.Figure, Expression: pl.expression, Split: dimensions[len(m.by):], Evaluator: e.ev, Weights: e.weights, Unknown: m.unknown}
	if pl.Definition.Group != "" {
		in.Size, err = e.sizeOf(pl.groups[len(pl.groups)-1])
	} else {
		m.operands, err = e.operands(pl)
	}
	if err != nil {
		return nil, err
	}
	for _, o := range m.operands {
		in.Operands = append(in.Operands, measure.Operand{Kind: o.figure.Kind, Value: o.figure.exact[o.cell]})
	}
	return pl.measure.Prepare(in)
}

// measureBases divides the rows into a base for each member of by, and adds the
// cells of each. It changes nothing but m.
func (e *engine) measureBases(pl *plan, m *measured, perBase measure.PerBase) error {
	for members, base := range formula.Combinations(formula.Select(m.base), m.by) {
		keys := formula.Keys(members)
		results, err := perBase(base)
		if err != nil {
			return e.explainBlanks(pl, keys, err)
		}
		err = e.addCells(pl, m, keys, results)
		if err != nil {
			return err
		}
	}
	m.addUnknown()
	m.Unknown = e.weights.Count(formula.Select(m.unknown.And(e.rows)))
	return measure.Describe(m.Figure)
}

// dimensions returns the groups in a figure's by and split.
func (e *engine) dimensions(pl *plan, base formula.Set) ([]formula.Group, error) {
	var groups []formula.Group
	cells := 1
	for _, n := range pl.groups[:len(pl.Dimensions())] {
		g, err := e.membersOf(n, base)
		if err != nil {
			return nil, err
		}
		groups, cells = append(groups, g), cells*len(g.Members())
	}
	if cells > maxCells {
		return nil, fmt.Errorf("the figure has %d cells, and the limit is %d; use groups with fewer members", cells, maxCells)
	}
	return groups, nil
}

// addCells adds the results for one base, whose keys in by are given.
func (e *engine) addCells(pl *plan, m *measured, keys []string, results []measure.Result) error {
	for _, r := range results {
		cell, err := pl.measure.Cell(r, keys, m.Definition.Decimals)
		if err != nil {
			return err
		}
		m.Cells, m.exact = append(m.Cells, cell), append(m.exact, r.Value)
	}
	return e.ctx.Err()
}

// addUnknown notes the rows that meet among and are unknown to a group in by.
func (m *measured) addUnknown() {
	added := map[*formula.Set]bool{}
	for _, g := range m.by {
		for _, member := range g.Members() {
			if !added[member.Unknown] {
				added[member.Unknown] = true
				formula.Select(m.base).And(*member.Unknown).AddTo(m.unknown)
			}
		}
	}
}

// explainBlanks adds the cell, the row and the remedy to a measure's complaint
// about empty cells. It returns any other error as it is.
func (e *engine) explainBlanks(pl *plan, keys []string, err error) error {
	blanks, ok := errors.AsType[*measure.BlanksError](err)
	if !ok {
		return err
	}
	return diag.At(pl.pos, `%s is %v (first at %s, with %s); add blanks = "exclude" to leave them out of the denominator, or blanks = "no" to count them as not matching`,
		metrics.Cell{Key: slices.Concat(keys, blanks.Keys)}.Address(pl.name), blanks, e.table.Pos(blanks.Row), e.cells(blanks.Row, pl.parts()...))
}
