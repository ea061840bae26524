package figures

import (
	"cmp"
	"fmt"
	"iter"
	"math/big"
	"slices"

	"github.com/imprint/imprint/internal/decimal"
	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/formula"
	"github.com/imprint/imprint/internal/metrics"
)

// measured is a figure with the exact values behind its cells.
type measured struct {
	*metrics.Figure
	exact   []*big.Rat // nil where the base is empty
	unknown formula.Set
	base    formula.Set // the rows that meet among
	pooled  [2]bool     // whether a statistic mixes the first or the last row with other values
}

func (m *measured) add(cell metrics.Cell, value *big.Rat) {
	cell.Key = append([]string{}, cell.Key...)
	if value != nil {
		var text string
		if places := m.Definition.Decimals; places != nil {
			text = decimal.Round(value, *places)
		} else {
			text = decimal.Exact(value)
		}
		cell.Value = &text
	}
	m.Cells, m.exact = append(m.Cells, cell), append(m.exact, value)
}

// measure computes a figure once. It is nil if that fails.
func (e *engine) measure(pl *plan) *measured {
	if m, ok := e.done[pl]; ok || pl.broken {
		return m
	}
	m := &measured{Figure: &pl.Figure, unknown: e.ev.None}
	m.Cells = []metrics.Cell{}
	compute := e.overRows
	if pl.derived() {
		compute = e.derive
	}
	if e.problems.Add(pl.measurePos, compute(pl, m)) || e.problems.Add(pl.chartPos, e.checkChart(pl)) {
		m = nil
	} else {
		m.Unknown = e.count(m.unknown.And(e.rows))
	}
	e.done[pl] = m
	return m
}

func (e *engine) overRows(pl *plan, m *measured) error {
	base := e.rows
	if pl.among != nil {
		among, err := e.ev.Condition(pl.among)
		if err != nil {
			return err
		}
		base, m.unknown = base.And(among.True), among.Unknown
	}
	m.base = base
	by := len(pl.Definition.By)
	var dimensions [][]formula.Member
	cells := 1
	for _, g := range pl.groups[:len(pl.Dimensions())] {
		members, err := e.membersOf(g, base)
		if err != nil {
			return err
		}
		dimensions, cells = append(dimensions, members), cells*len(members)
	}
	if cells > maxCells {
		return fmt.Errorf("the figure has %d cells, and the limit is %d; use groups with fewer members", cells, maxCells)
	}
	measure, err := e.measurer(pl, m, dimensions[by:])
	if err != nil {
		return err
	}
	for keys, member := range e.combinations(dimensions[:by]) {
		if err := cmp.Or(e.ctx.Err(), measure(keys, base.And(member.True))); err != nil {
			return err
		}
	}
	for _, members := range dimensions[:by] {
		for _, member := range members {
			m.unknown = m.unknown.Or(base.And(member.Unknown))
		}
	}
	return nil
}

// combinations yields each choice of one member from every group. A row that
// is unknown to one of the members is unknown to the choice.
func (e *engine) combinations(groups [][]formula.Member) iter.Seq2[[]string, formula.Truth] {
	return func(yield func([]string, formula.Truth) bool) {
		if len(groups) == 0 {
			yield(nil, formula.Truth{True: e.ev.All, Unknown: e.ev.None})
			return
		}
		for keys, t := range e.combinations(groups[:len(groups)-1]) {
			for _, m := range groups[len(groups)-1] {
				if !yield(append(slices.Clip(keys), m.Key), formula.Truth{True: t.True.And(m.True), Unknown: t.Unknown.Or(m.Unknown)}) {
					return
				}
			}
		}
	}
}

// measurer returns the function that adds the cells for one base.
func (e *engine) measurer(pl *plan, m *measured, split [][]formula.Member) (func(keys []string, base formula.Set) error, error) {
	switch pl.Measure {
	case "size":
		return func(keys []string, base formula.Set) error {
			size, err := e.size(pl.groups[len(pl.groups)-1], base)
			m.add(metrics.Cell{Key: keys}, big.NewRat(int64(size), 1))
			return err
		}, nil
	case "count", "share":
		t, err := e.ev.Condition(pl.measure)
		return func(keys []string, base formula.Set) error { return e.addCount(pl, m, keys, base, t) }, err
	case "split":
		for i, g := range pl.groups[len(pl.Definition.By):] {
			if g.definition != nil && pl.Definition.Blanks == "no" { // here "no" is a member, so the blanks go to it
				yes := split[i][0]
				split[i] = []formula.Member{yes, {Key: "no", Truth: formula.Truth{True: e.ev.All.Without(yes.True), Unknown: yes.Unknown}}}
			}
		}
		return func(keys []string, base formula.Set) error {
			for more, t := range e.combinations(split) {
				if err := cmp.Or(e.ctx.Err(), e.addCount(pl, m, slices.Concat(keys, more), base, t)); err != nil {
					return err
				}
			}
			return nil
		}, nil
	}
	numbers, err := e.ev.Numbers(pl.measure)
	return e.statistic(pl, m, numbers), err
}

func (e *engine) size(g *named, base formula.Set) (int, error) {
	if g.group != nil && g.group.Form == "values" && g.group.Order == nil { // may be far more than maxMembers
		folded, err := e.ev.Keys(g.exprs[0])
		if err != nil {
			return 0, err
		}
		return len(e.distinct(e.table.Column(g.group.Values), folded, base)), nil
	}
	members, err := e.membersOf(g, nil) // the same in every base
	return len(members), err
}

func (e *engine) addCount(pl *plan, m *measured, keys []string, base formula.Set, t formula.Truth) error {
	unknown := base.And(t.Unknown)
	n, of, blanks := e.count(base.And(t.True)), e.count(base), e.count(unknown)
	if blanks > 0 {
		m.unknown = m.unknown.Or(unknown)
		switch pl.Definition.Blanks {
		case "exclude":
			of -= blanks
		case "":
			row := unknown.First()
			return diag.At(pl.pos, `%s is unknown for %d of the %d rows in its base, because of empty cells (first at %s, with %s); `+
				`add blanks = "exclude" to leave them out of the denominator, or blanks = "no" to count them as not matching`,
				metrics.Cell{Key: keys}.Address(pl.name), blanks, of, e.table.Pos(row), e.cells(row, pl.parts()...))
		}
	}
	cell := metrics.Cell{Key: keys, N: &n, Of: &of}
	var value *big.Rat
	switch {
	case pl.Measure == "count":
		value = big.NewRat(n, 1)
	case of > 0:
		value = big.NewRat(100*n, of)
		if pl.Definition.Interval {
			low, high := wilson(n, of)
			cell.Low, cell.High = decimal.Round(low, *pl.Definition.Decimals), decimal.Round(high, *pl.Definition.Decimals)
		}
	}
	m.add(cell, value)
	return nil
}
