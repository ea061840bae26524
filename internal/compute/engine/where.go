package engine

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/rowexpr"
)

// compileWhere compiles the dataset's where. Without it no figure can be measured.
func (p *program) compileWhere() {
	s := p.dataset.where
	p.where = p.onRows(s)
	for _, name := range rowexpr.Uses(p.where).Names {
		if form := p.names[fold.Key(name)].form(); form != "" && form != "members" && form != "each" {
			p.problems.Errorf(s.pos, "the group %s is made from the rows that where keeps, so where cannot use it; write the condition on the columns", name)
			p.where = nil
		}
	}
}

// applyWhere narrows the rows that count to those that meet where, and holds those to the joins.
func (e *engine) applyWhere() error {
	doubtful := e.ev.None
	e.excluded = e.ev.None
	if e.dataset.Where != "" {
		if e.where == nil {
			return diag.ErrReported
		}
		t, err := e.ev.Condition(e.where)
		if err != nil {
			return err
		}
		e.flagZeroDivisors("where", e.dataset.where.pos, e.ev.ZeroDivisors(e.where).And(e.rows), e.where)
		doubtful, e.rows = t.Unknown.And(e.rows), e.rows.And(t.True)
		e.excluded = e.ev.All.Without(t.True)
		e.result.Metrics.Dataset.Excluded = new(e.result.Metrics.Dataset.Rows - t.True.Len()) // an extract has none of them
		if t.True.Len() == 0 {
			return fmt.Errorf("where keeps no row (the first, at %s, has %s); correct it", e.table.Pos(0), cmp.Or(e.quoteCells(0, e.where), "no cell that it reads"))
		}
	}
	var lacks []error
	for _, j := range e.joined {
		lacks = append(lacks, e.checkUnmatched(j, doubtful))
	}
	return errors.Join(lacks...)
}
