package engine

import (
	"fmt"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/compute/calc"
	"github.com/imprint/imprint/internal/compute/plan"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/metrics"
)

const insteadOfStack = "choose bars, dots or lines"

// checkStack checks that the members of one dimension are parts of a whole.
func (e *engine) checkStack(m *measured, parts int) error {
	group, count := m.Dimensions()[parts], len(m.Keys(parts))
	if m.Chart.Only != nil && parts == len(m.Dimensions())-1 {
		count = len(m.Chart.Only)
	}
	if err := e.checkApart(m.Figure, group, map[*plan.Figure]bool{}); err != nil {
		return err
	}
	// The cells of a split share their base. So do those of a group of columns, which are of the same rows.
	sameBase := parts >= len(m.Definition.By) || m.Dataset.Group(group).Keys == metrics.ColumnNames
	if !m.Measure.Stacks(sameBase || m.Chart.Show == "n" && m.Rows == metrics.MatchingRows) {
		return fmt.Errorf("a stack adds its parts up, and a %s for each of %s makes no total; stack a count, a sum or a split of %[2]s, or %s", m.Measure.Name, group, insteadOfStack)
	}
	if m.Chart.Center == "" {
		return nil
	}
	if m.Chart.CenterAt() >= float64(count) {
		return fmt.Errorf("center is %s, and %s has only %d members to draw; write a lower number", m.Chart.Center, group, count)
	}
	if at := slices.IndexFunc(m.Cells, func(c metrics.Cell) bool { return c.Exact != nil && c.Exact.Sign() < 0 }); at >= 0 {
		return fmt.Errorf("%s is negative, and so cannot lie on its side of the centre; remove center, and negative parts are drawn before zero", m.Cells[at].Address(m.Name))
	}
	return nil
}

// checkApart returns an error if a row of a figure, or of one that it is calculated from, counts in two members of a group.
func (e *engine) checkApart(f *plan.Figure, group string, seen map[*plan.Figure]bool) error {
	if f == nil || seen[f] || e.await(f) == nil {
		return nil
	}
	seen[f] = true
	m := e.await(f)
	sources, _ := calc.References(m.Definition.Calc)
	for _, name := range sources {
		if err := e.checkApart(e.plan.Figure(name), group, seen); err != nil {
			return err
		}
	}
	dimension := slices.Index(m.Dimensions(), group)
	if dimension < 0 || m.Measure.Derived {
		return nil
	}
	if m.Dataset.Group(group).Keys == metrics.ColumnNames && m.Rows == metrics.MatchingRows {
		return fmt.Errorf("the members of %s overlap, since each column holds every row, and a stack would count a row in each; %s", group, insteadOfStack)
	}
	for _, l := range m.layers {
		g, taken := slices.Concat(l.by, l.split)[dimension], rowexpr.NoRows(m.data.Table.Rows)
		for place, rows := range g.Divide(rowexpr.Select(l.base)) {
			if again := rows.And(taken); again.Len() > 0 {
				return fmt.Errorf("the members of %s overlap: the row at %s is in %s and in an earlier one, and a stack would count it twice; make them exclusive, or %s",
					group, m.data.Table.Pos(again.First()), diag.Quote(g.Members()[place].Key), insteadOfStack)
			}
			rows.AddTo(taken)
		}
	}
	return nil
}
