package figures

import (
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/formula"
	"github.com/imprint/imprint/internal/measure"
	"github.com/imprint/imprint/internal/metrics"
)

// measured is a figure with the exact values behind its cells.
type measured struct {
	*metrics.Figure
	exact   []*big.Rat // nil where there is no value
	unknown formula.Set
	base    formula.Set // the rows that meet among
	pooled  [2]bool     // whether a cell mixes the first or the last row with other values
}

// figure computes a figure once. It is nil if that fails.
func (e *engine) figure(pl *plan) *measured {
	if m, ok := e.done[pl]; ok || pl.broken {
		return m
	}
	m, err := e.cellsOf(pl)
	pos := pl.measurePos
	if err == nil {
		pos, err = pl.chartPos, e.checkChart(pl)
	}
	if e.problems.Add(pos, err) {
		m = nil
	}
	e.done[pl] = m
	return m
}

// cellsOf divides the rows that meet among into a base for each member of by,
// and has the figure's measure compute the cells of each.
func (e *engine) cellsOf(pl *plan) (*measured, error) {
	m := &measured{Figure: &pl.Figure, base: e.rows, unknown: formula.NoRows(e.table.Rows)}
	m.Cells = []metrics.Cell{}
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
	by, split := dimensions[:len(pl.Definition.By)], dimensions[len(pl.Definition.By):]
	perBase, err := e.prepare(pl, m, split)
	if err != nil {
		return nil, err
	}
	for members, base := range formula.Combinations(formula.Select(m.base), by) {
		keys := formula.Keys(members)
		results, err := perBase(base)
		if err != nil {
			return nil, e.explainBlanks(pl, keys, err)
		}
		err = e.addCells(m, keys, base, results)
		if err != nil {
			return nil, err
		}
	}
	m.addUnknown(by)
	m.Unknown = e.weights.Count(formula.Select(m.unknown.And(e.rows)))
	return m, measure.Describe(m.Figure)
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

// prepare gives the measure all that the figure's definition names.
func (e *engine) prepare(pl *plan, m *measured, split []formula.Group) (measure.PerBase, error) {
	in := &measure.Input{Figure: m.Figure, Expression: pl.expression, Split: split, Evaluator: e.ev, Weights: e.weights, Unknown: m.unknown}
	if pl.Definition.Group != "" {
		in.Size = e.sizeOf(pl.groups[len(pl.groups)-1])
	}
	var err error
	in.Operands, err = e.operands(pl)
	if err != nil {
		return nil, err
	}
	return pl.measure.Prepare(in)
}

// addCells adds the results for one base, whose keys in by are given.
func (e *engine) addCells(m *measured, keys []string, base formula.Selection, results []measure.Result) error {
	for _, r := range results {
		cell, err := r.Cell(keys, m.Definition.Decimals)
		if err != nil {
			return err
		}
		m.Cells, m.exact = append(m.Cells, cell), append(m.exact, r.Value)
		for edge, row := range e.edges() {
			m.pooled[edge] = m.pooled[edge] || r.Mixed && base.Has(row)
		}
	}
	return e.ctx.Err()
}

// addUnknown notes the rows that meet among and are unknown to a group in by.
func (m *measured) addUnknown(by []formula.Group) {
	added := map[*formula.Set]bool{}
	for _, g := range by {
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
