package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/calc"
	"github.com/imprint/imprint/internal/compute/expr"
	"github.com/imprint/imprint/internal/compute/measure"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/metrics"
)

// This file supplies the cells of other figures to what is made from them.

// An operand is a cell of another figure.
type operand struct {
	figure *measured
	cell   int
}

// A operation is two cells that a figure adds, subtracts or divides.
type operation struct {
	operator string
	cells    [2]operand
}

// derive fills in what a figure takes from others.
func (e *engine) derive(m *measured, in *measure.Input) error {
	e.pending = append(e.pending, m.Figure)
	defer func() { e.pending = e.pending[:len(e.pending)-1] }()
	if m.Definition.Calc != "" {
		return e.calculate(m, in)
	}
	both := operation{operator: "/"}
	if m.Measure.KeepsUnit {
		both.operator = "-"
	}
	for i, text := range m.Definition.Cells {
		address, err := metrics.ParseAddress(text)
		if err != nil {
			return err
		}
		other, err := e.needed(m, address[0])
		if err != nil {
			return err
		}
		index, err := other.Find(address)
		if err != nil {
			return err
		}
		both.cells[i] = operand{other, index}
		in.Operands = append(in.Operands, measure.Operand{Type: other.Type, Result: other.results[index].Result, Measure: other.Measure.Name})
	}
	m.operations = []operation{both}
	return nil
}

func (e *engine) calculate(m *measured, in *measure.Input) error {
	outcome, err := calc.Number(m.Definition.Calc, e.source(m, m.Name, m.MeasurePos))
	if err != nil {
		return err
	}
	in.Calculated, m.doubts = outcome.Grid, outcome.Doubts
	figures := map[string]*measured{}
	for _, met := range outcome.Operations {
		both := operation{operator: met.Operator}
		for i, origin := range met.Cells {
			if figures[origin.Figure] == nil {
				figures[origin.Figure] = e.await(e.plan.Figure(origin.Figure))
			}
			both.cells[i] = operand{figures[origin.Figure], origin.Cell}
		}
		m.operations = append(m.operations, both)
	}
	return nil
}

// needed waits for a figure that the figure by is made from, and passes on to by what
// it uses and whether it is weighted. For a claim, by is nil.
func (e *engine) needed(by *measured, name string) (*measured, error) {
	if len(e.pending) > expr.MaxDepth+1 {
		return nil, rowexpr.ErrTooDeep
	}
	f := e.plan.Figure(name)
	if f == nil && fold.Contains(e.data[e.plan.Dataset].Table.Header, name) {
		return nil, fmt.Errorf("%s is a column, and only a figure can stand here; define one, such as { sum = '%s' }, and name that", name, rowexpr.Spell(name))
	}
	if f == nil {
		return nil, diag.Unknown("figure", name, e.result.Metrics.Order)
	}
	if at := slices.Index(e.pending, f); at >= 0 {
		var circle []string
		for _, waiting := range e.pending[at:] {
			circle = append(circle, waiting.Name)
		}
		return nil, fmt.Errorf("%s refers to itself (%s → %[1]s); break the circle", f.Name, strings.Join(circle, " → "))
	}
	other := e.await(f)
	if other == nil {
		return nil, diag.ErrReported
	}
	if by != nil {
		by.Uses = slices.Compact(slices.Sorted(slices.Values(slices.Concat(by.Uses, other.Uses))))
		by.Weighted, by.QuotesWeighted = by.Weighted || other.Weighted, by.QuotesWeighted || other.QuotesWeighted
	}
	return other, nil
}

// source supplies the calc of a figure or, given nil, a claim. Either has a name and a place.
func (e *engine) source(by *measured, name string, pos diag.Pos) calc.Source {
	released := func(text string, rounded bool) (*calc.Grid, error) {
		return e.released(by, text, rounded || e.inputs.Published.HasOldRules())
	}
	follow := func(function, group string, members []string) error {
		return e.checkSteps(name, pos, function, group, members)
	}
	return calc.Source{Facts: e.spec.Facts, Released: released, Follow: follow, Figure: func(name string) (*calc.Grid, error) {
		m, err := e.needed(by, name)
		if err != nil {
			return nil, err
		}
		g := &calc.Grid{Groups: m.Dimensions(), Bounded: m.Definition.Interval, Cells: make([]calc.Cell, len(m.results))}
		for d := range g.Groups {
			g.Members = append(g.Members, m.Keys(d))
		}
		for i, r := range m.results {
			g.Cells[i] = calc.Cell{Value: r.Value, Low: r.Low, High: r.High, Partial: r.Partial, Void: r.Void, Suppressed: r.Suppressed, Origin: calc.Origin{Figure: m.Name, Cell: i}}
		}
		return g, nil
	}}
}
