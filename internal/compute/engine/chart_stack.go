package engine

import (
	"fmt"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/calc"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/metrics"
)

const insteadOfStack = "choose bars, dots or lines"

// checkStack checks that the members of one dimension are parts of a whole.
func (e *engine) checkStack(pl *plan, m *measured, parts int) error {
	group, count := pl.Dimensions()[parts], len(m.Keys(parts))
	if pl.Chart.Only != nil && parts == len(pl.Dimensions())-1 {
		count = len(pl.Chart.Only)
	}
	if err := e.checkApart(pl, group, map[*plan]bool{}); err != nil {
		return err
	}
	// The cells of a split share their base. So do those of a group of columns, which are of the same rows.
	sameBase := parts >= len(pl.Definition.By) || e.names[fold.Key(group)].form() == "columns"
	if !pl.measure.Stacks(sameBase || pl.Chart.Show == "n" && pl.Rows == metrics.MatchingRows) {
		return fmt.Errorf("a stack adds its parts up, and a %s for each of %s makes no total; stack a count, a sum or a split of %[2]s, or %s", pl.Measure, group, insteadOfStack)
	}
	if pl.Chart.Center == "" {
		return nil
	}
	if pl.Chart.CenterAt() >= float64(count) {
		return fmt.Errorf("center is %s, and %s has only %d members to draw; write a lower number", pl.Chart.Center, group, count)
	}
	if at := slices.IndexFunc(m.Cells, func(c metrics.Cell) bool { return c.Exact != nil && c.Exact.Sign() < 0 }); at >= 0 {
		return fmt.Errorf("%s is negative, and so cannot lie on its side of the centre; remove center, and negative parts are drawn before zero", m.Cells[at].Address(pl.name))
	}
	return nil
}

// checkApart returns an error if a row of a figure, or of one that it is calculated from, counts in two members of a group.
func (e *engine) checkApart(pl *plan, group string, seen map[*plan]bool) error {
	if pl == nil || seen[pl] || e.figure(pl) == nil {
		return nil
	}
	seen[pl] = true
	sources, _ := calc.References(pl.Definition.Calc)
	for _, name := range sources {
		if err := e.checkApart(e.planned[fold.Key(name)], group, seen); err != nil {
			return err
		}
	}
	dimension := slices.Index(pl.Dimensions(), group)
	if dimension < 0 || pl.measure.Derived {
		return nil
	}
	if e.names[fold.Key(group)].form() == "columns" && pl.Rows == metrics.MatchingRows {
		return fmt.Errorf("the members of %s overlap, since each column holds every row, and a stack would count a row in each; %s", group, insteadOfStack)
	}
	for _, l := range e.figure(pl).layers {
		g, taken := slices.Concat(l.by, l.split)[dimension], rowexpr.NoRows(e.table.Rows)
		for place, rows := range g.Divide(rowexpr.Select(l.base)) {
			if again := rows.And(taken); again.Len() > 0 {
				return fmt.Errorf("the members of %s overlap: the row at %s is in %s and in an earlier one, and a stack would count it twice; make them exclusive, or %s",
					group, e.table.Pos(again.First()), diag.Quote(g.Members()[place].Key), insteadOfStack)
			}
			rows.AddTo(taken)
		}
	}
	return nil
}
