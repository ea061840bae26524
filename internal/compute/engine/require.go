package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/metrics"
)

// enforce reports the first rows that fail a condition of require.
func (e *engine) enforce(rule *rowexpr.Expr, s setting) error {
	t, err := e.ev.Condition(rule)
	if err != nil {
		return err
	}
	const shown = 5
	failed, count := e.ev.All.Without(t.True), 0
	for row := range failed.Rows() {
		count++
		if count > shown {
			return fmt.Errorf("%d more rows fail %s; correct them, or the condition", failed.Len()-shown, diag.Quote(s.text))
		}
		e.problems.Errorf(e.table.Pos(row), "the row fails require %s (%s) with %s; correct the row, or the condition",
			diag.Quote(metrics.OneLine(s.text)), s.pos, e.quoteCells(row, rule))
	}
	return nil
}

// quoteCells shows what a row holds in the columns that expressions read.
func (e *engine) quoteCells(row int, exprs ...*rowexpr.Expr) string {
	var cells []string
	for _, use := range rowexpr.Uses(exprs...).Columns {
		if column := e.table.Column(use.Name); column != nil {
			if cell := column.Name + " = " + diag.Quote(column.Cell(row)); !slices.Contains(cells, cell) {
				cells = append(cells, cell)
			}
		}
	}
	return strings.Join(cells, ", ")
}
