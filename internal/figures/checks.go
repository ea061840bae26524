package figures

import (
	"io/fs"
	"slices"

	"github.com/imprint/imprint/internal/dataset"
	"github.com/imprint/imprint/internal/decimal"
	"github.com/imprint/imprint/internal/fold"
	"github.com/imprint/imprint/internal/formula"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/suspect"
)

// This file shows a computed report to package suspect.

func (e *engine) forChecks(fsys fs.FS, m *metrics.Metrics) suspect.Report {
	r := suspect.Report{
		Table: e.table, Sides: e.sides, Metrics: m, Evaluator: e.ev,
		Missing: e.dataset.Missing, Unseen: e.dataset.unseen, Weight: e.dataset.Weight, Required: formula.Uses(e.require...),
		Reread: func(columns []string) *dataset.Table {
			t, err := dataset.Read(e.ctx, fsys, e.table.Name, dataset.Options{Dialect: e.table.Dialect, Columns: columns, Missing: e.dataset.Missing})
			if err != nil || t.SHA256 != e.table.SHA256 {
				return nil
			}
			return t
		},
	}
	r.Used = e.usedBesides(r.Required)
	shown := map[*measured]*suspect.Figure{}
	for _, pl := range e.plans {
		if result := e.figure(pl); result != nil {
			shown[result] = e.figureForChecks(pl, result)
			r.Figures = append(r.Figures, shown[result])
		}
	}
	for result, f := range shown {
		for _, o := range result.operands {
			f.Operands = append(f.Operands, suspect.Operand{Figure: shown[o.figure], Cell: o.cell})
		}
	}
	r.Failed = len(r.Figures) < len(e.plans)
	return r
}

// usedBesides gathers the usage of the figures, and of all definitions and groups
// but those of require. A text that only require names need not occur.
func (e *engine) usedBesides(required formula.Usage) formula.Usage {
	var exprs []*formula.Expr
	var listed []formula.Mention
	for _, pl := range e.plans {
		exprs = append(exprs, pl.parts()...)
	}
	for _, n := range e.named {
		if !slices.Contains(required.Names, n.name) {
			exprs = append(exprs, n.parts()...)
		}
		if n.group != nil {
			for _, text := range n.group.Order {
				listed = append(listed, formula.Mention{Column: n.group.Values, Text: text, Pos: n.group.positions["order"]})
			}
		}
	}
	usage := formula.Uses(exprs...)
	usage.Mentions = append(listed, usage.Mentions...)
	return usage
}

func (e *engine) figureForChecks(pl *plan, m *measured) *suspect.Figure {
	f := &suspect.Figure{
		Figure: m.Figure, Name: pl.name, Pos: pl.measurePos, Measure: pl.measure, OwnDecimals: pl.ownDecimals,
		Base: m.base, By: m.by, Expression: pl.expression,
	}
	if m.operands != nil {
		return f
	}
	measured := []*formula.Expr{pl.expression}
	for _, n := range pl.groups[len(m.by):] {
		measured = append(measured, n.exprs...)
	}
	for _, use := range formula.Uses(measured...).Columns {
		f.Measured = append(f.Measured, use.Name)
	}
	f.Usage = formula.Uses(pl.parts()...)
	for _, name := range pl.Uses {
		n := e.names[fold.Key(name)]
		if n == nil || n.group == nil {
			continue
		}
		if n.group.Values != "" {
			f.Groupings = append(f.Groupings, suspect.Grouping{Name: n.name, Column: n.group.Values, Pos: n.pos, Listed: n.group.Order != nil})
		}
		if n.group.Bins != "" || n.group.Sort != "" {
			f.Usage.Comparisons = append(f.Usage.Comparisons, n.ordering()...)
		}
	}
	return f
}

// ordering returns the comparisons that bins and top amount to.
func (n *named) ordering() (comparisons []formula.Comparison) {
	for _, column := range formula.Operands(n.exprs[0]) {
		comparisons = append(comparisons, formula.Comparison{Column: column, Ordered: true})
		for _, bound := range n.group.From {
			comparisons = append(comparisons, formula.Comparison{Column: column, Ordered: true, With: decimal.Parse(bound)})
		}
	}
	return comparisons
}
