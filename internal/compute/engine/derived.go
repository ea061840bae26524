package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/calc"
	"github.com/imprint/imprint/internal/compute/expr"
	"github.com/imprint/imprint/internal/compute/measure"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/compute/spec"
	"github.com/imprint/imprint/internal/metrics"
)

// This file supplies the cells of figures and releases to what is made from them: differences, ratios, calcs, claims.

// derive fills in what a figure takes from others.
func (e *engine) derive(m *measured, in *measure.Input) error {
	e.pending = append(e.pending, m.Figure)
	defer func() { e.pending = e.pending[:len(e.pending)-1] }()
	if m.Definition.Calc != "" {
		m.gatherers = map[string]*data{}
		outcome, err := calc.Number(m.Definition.Calc, e.source(m, m.Name, m.MeasurePos))
		if err == nil {
			in.Calculated, m.doubts, m.operations = outcome.Grid, outcome.Doubts, outcome.Operations
			m.cells = len(outcome.Cells)
			m.isRank = calc.IsRank(m.Definition.Calc, func(name string) bool {
				return e.await(e.plan.Figure(name)).isRank // the calc has just read it
			})
		}
		if m.isRank && !m.OwnDecimals {
			m.Definition.Decimals = new(0)
		}
		return err
	}
	both := calc.Operation{Operator: "/"}
	if m.Measure.KeepsUnit {
		both.Operator = "-"
	}
	for i, text := range m.Definition.Cells {
		address, err := metrics.ParseAddress(text)
		if err != nil {
			return err
		}
		other, err := e.operand(m, address[0])
		if err != nil {
			return err
		}
		index, err := other.Find(address)
		if err != nil {
			return err
		}
		both.Cells[i] = calc.Origin{Figure: other.Name, Cell: index}
		operand := measure.Operand{Type: other.Type, Result: other.results[index].Result, Measure: other.Measure.Name}
		in.Operands = append(in.Operands, operand)
	}
	m.operations = []calc.Operation{both}
	return nil
}

// operand waits for the named figure, from which the figure derived is made. Derived inherits the operand's Uses and
// weighting. For a claim, derived is nil.
func (e *engine) operand(derived *measured, name string) (*measured, error) {
	if len(e.pending) > expr.MaxDepth+1 {
		return nil, rowexpr.ErrTooDeep
	}
	f := e.plan.Figure(name)
	if f == nil && fold.Contains(e.result.columnNames(), name) {
		return nil, fmt.Errorf(
			"%s is a column, and only a figure can stand here; define one, such as { sum = '%s' }, and name that",
			name, rowexpr.Spell(name))
	}
	if f == nil {
		return nil, diag.Unknown("figure", name, e.result.Metrics.Order)
	}
	if at := slices.Index(e.pending, f); at >= 0 {
		var circle []string
		for _, waiting := range e.pending[at:] {
			circle = append(circle, waiting.Name)
		}
		return nil, fmt.Errorf("%s refers to itself (%s → %[1]s); break the circle",
			f.Name, strings.Join(circle, " → "))
	}
	other := e.await(f)
	if other == nil {
		return nil, diag.ErrReported
	}
	if derived != nil {
		derived.Uses = slices.Compact(slices.Sorted(slices.Values(slices.Concat(derived.Uses, other.Uses))))
		e.drawOn(derived, other.Datasets, other.MinCount)
		derived.Weighted = derived.Weighted || other.Weighted
		derived.QuotesWeighted = derived.QuotesWeighted || other.QuotesWeighted
	}
	return other, nil
}

// source supplies cells to the calc of the figure derived or, given nil, to a claim. Name and pos are for warnings.
func (e *engine) source(derived *measured, name string, pos diag.Pos) calc.Source {
	return calc.Source{
		Facts:    e.spec.Facts,
		Figure:   func(figure string) (*calc.Grid, error) { return e.grid(derived, figure) },
		Released: func(text string, rounded bool) (*calc.Grid, error) { return e.released(derived, text, rounded) },
		Report:   e.result.Metrics,
		Follow: func(function, group string, members []string) error {
			return e.checkSteps(name, pos, function, group, members)
		},
	}
}

// grid returns the cells of a figure that a calc or claim names.
func (e *engine) grid(derived *measured, name string) (*calc.Grid, error) {
	m, err := e.operand(derived, name)
	if err == nil && derived != nil {
		err = e.noteOthers(derived, m)
	}
	if err != nil {
		return nil, err
	}
	g := &calc.Grid{Groups: m.Dimensions(), Bounded: m.Definition.Interval, Cells: make([]calc.Cell, len(m.results))}
	g.Tested = m.HasP()
	for d := range g.Groups {
		g.Members = append(g.Members, m.Keys(d))
	}
	for i, r := range m.results {
		g.Cells[i] = calc.Cell{
			Value: r.Value, Low: r.Low, High: r.High, P: r.P,
			Partial: r.Partial, Void: r.Void, Suppressed: r.Suppressed,
			Origin: calc.Origin{Figure: m.Name, Cell: i},
		}
	}
	return g, nil
}

// noteOthers records whose rare values an operand's member "other" gathers, by group. It refuses those of two datasets,
// since each has its own.
func (e *engine) noteOthers(derived, operand *measured) error {
	for name, key := range e.result.Metrics.Members(operand.Metrics()) {
		g, gatherer := e.result.Metrics.Group(name), operand.gatherers[name]
		if !operand.Measure.Derived && g.IsOther(key) && g.Order == nil {
			gatherer = cmp.Or(operand.population, operand).data
		}
		if earlier := derived.gatherers[name]; earlier != nil && gatherer != nil && earlier != gatherer {
			return fmt.Errorf(
				"the member %s of %s holds the values that are rare in %s, and those are not the ones that are rare in %s; give the group an order",
				diag.Quote(g.OtherKey()), name, gatherer.Called(), earlier.Called())
		}
		derived.gatherers[name] = cmp.Or(derived.gatherers[name], gatherer)
	}
	return nil
}

// A Refuted claim is one that is false or null.
type Refuted struct {
	Name     string
	Pos      diag.Pos
	Evidence []string // what the sides of its comparisons are
}

// judge finds whether a claim holds.
func (e *engine) judge(c spec.Claim) error {
	outcome, err := calc.Claim(c.Text, e.source(nil, c.Name, c.Pos))
	if err != nil {
		return err
	}
	verdict := outcome.Cells[0]
	e.result.Metrics.Claims[c.Name].Holds, e.result.Checks[c.Name] = verdict.Truth, outcome.Check
	if outcome.DividedByZero != nil {
		outcome.Evidence = append(outcome.Evidence, "it divides by zero")
	}
	if verdict.Truth == nil || !*verdict.Truth {
		e.result.Refuted = append(e.result.Refuted, Refuted{c.Name, c.Pos, outcome.Evidence})
		return nil
	}
	e.flagDoubts(c.Name, c.Pos, outcome.Doubts)
	if verdict.Partial {
		e.problems.Flag(diag.PartialClaim.Of(c.Name), c.Pos,
			"%s rests on a period that the data covers only in part; make sure that its sentences say so, or compare whole periods",
			c.Name)
	}
	return nil
}
