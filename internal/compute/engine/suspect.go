package engine

import (
	"cmp"
	"maps"
	"slices"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/datalint"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/input/dataset"
)

// This file shows a computed report to package datalint.

func (e *engine) forChecks() datalint.Report {
	r := datalint.Report{
		Table: e.table, Sides: e.sides, Metrics: e.result.Metrics, Evaluator: e.ev, Reread: e.reread,
		Missing: e.dataset.Missing, Unseen: e.dataset.unseen, Weight: cmp.Or(e.dataset.Weight, e.dataset.survey.weight.text), Required: rowexpr.Uses(e.require...),
	}
	r.Used = e.usedBesides(r.Required)
	for _, j := range e.joined {
		own, theirs := j.Columns()
		r.Joins = append(r.Joins, datalint.Join{Name: j.As, Pos: j.pos, Table: e.table, Side: j.side, Own: own, Theirs: theirs, Partner: j.match.Partner})
	}
	var all []*measured
	shown := map[*layer]*datalint.Figure{}
	for _, pl := range e.plans {
		m := e.figure(pl)
		if m == nil {
			r.Failed = true
			continue
		}
		all = append(all, m)
		for _, l := range m.layers {
			shown[l] = e.layerForChecks(pl, l)
			r.Figures = append(r.Figures, shown[l])
		}
	}
	for _, m := range all {
		for _, met := range m.meetings {
			both := datalint.Meeting{Operator: met.operator}
			for i, o := range met.cells {
				from := o.figure.results[o.cell]
				both.Cells[i] = datalint.Operand{Figure: shown[from.layer], Cell: o.cell, Place: from.base}
			}
			shown[m.layers[0]].Meetings = append(shown[m.layers[0]].Meetings, both)
		}
	}
	return r
}

// reread reads more columns of the dataset. It is nil if that fails, or the file has changed.
func (e *engine) reread(columns []string) *dataset.Table {
	options := dataset.Options{Dialect: e.table.Dialect, Columns: columns, Missing: e.dataset.Missing, Readings: readings(e.columnsOf(nil))}
	t, err := e.readCSV(e.ctx, e.inputs.Site, e.dataset.Name, options)
	if err != nil || t.SHA256 != e.table.SHA256 || t.Rows != e.table.Rows {
		return nil
	}
	return t
}

// usedBesides gathers the usage of where and the figures, and of all definitions and groups
// but those of require, in each binding. A text that only require names need not occur.
func (e *engine) usedBesides(required rowexpr.Usage) rowexpr.Usage {
	exprs := append(e.survey.all(), e.where)
	var listed []rowexpr.Mention
	e.bind(nil) // so that e.bound has the binding that changes nothing, even if no figure was measured
	for _, key := range slices.Sorted(maps.Keys(e.bound)) {
		b := e.bound[key]
		for _, pl := range e.plans {
			exprs = append(exprs, b.OfAll(pl.parts())...)
		}
		for _, n := range e.named {
			if !slices.Contains(required.Names, n.name) {
				exprs = append(exprs, b.OfAll(n.parts())...)
			}
			if n.form() != "values" || n.broken {
				continue
			}
			for _, text := range n.group.Order {
				mention := rowexpr.Mentioned(b.Of(n.exprs[0]), text, n.group.positions["order"])
				mention.Answer = true
				listed = append(listed, mention)
			}
		}
	}
	usage := rowexpr.Uses(exprs...)
	usage.Mentions = append(listed, usage.Mentions...)
	return usage
}

func (e *engine) layerForChecks(pl *plan, l *layer) *datalint.Figure {
	f := &datalint.Figure{
		Figure: &pl.Figure, Name: pl.name, Pos: pl.measurePos, Measure: pl.measure, OwnDecimals: pl.ownDecimals,
		Base: l.base, By: l.by, Expressions: l.expressions,
	}
	if pl.measure.Derived {
		return f
	}
	measured := slices.Clone(l.expressions)
	for _, n := range l.groups[len(l.by):] {
		measured = append(measured, n.exprs...)
	}
	for _, use := range rowexpr.Uses(measured...).Columns {
		f.Measured = append(f.Measured, use.Name)
	}
	f.Usage = rowexpr.Uses(l.parts()...)
	if pl.Weighted {
		f.Groupings = e.surveyGroupings()
	}
	if pl.measure.Expression == rowexpr.Any && len(l.expressions) > 0 { // it counts a column's values
		f.Groupings = append(f.Groupings, datalint.Grouping{Name: pl.name, Column: l.expressions[0].ColumnName(), Pos: pl.measurePos})
	}
	for _, name := range pl.Uses {
		switch n := l.binding.of(e.names[fold.Key(name)]); n.form() {
		case "values":
			f.Groupings = append(f.Groupings, datalint.Grouping{Name: n.name, Column: n.exprs[0].ColumnName(), Pos: n.pos, Listed: n.group.Order != nil})
		case "bins", "top":
			f.Usage.Comparisons = append(f.Usage.Comparisons, n.ordering()...)
		}
	}
	return f
}

// ordering returns the comparisons that bins and top amount to.
func (n *named) ordering() (comparisons []rowexpr.Comparison) {
	for _, column := range rowexpr.Operands(n.exprs[0]) {
		comparisons = append(comparisons, rowexpr.Comparison{Column: column, Ordered: true})
		for _, bound := range n.group.From {
			comparisons = append(comparisons, rowexpr.Comparison{Column: column, Ordered: true, With: decimal.Parse(bound)})
		}
	}
	return comparisons
}
