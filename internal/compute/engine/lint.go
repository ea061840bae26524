package engine

import (
	"cmp"
	"slices"

	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/compute/datalint"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/compute/spec"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/metrics"
)

// This file shows a computed report to package datalint.

func (e *engine) forLint(d *data) datalint.Report {
	r := datalint.Report{
		Table: d.Table, Sides: d.files.sides, Metrics: e.result.Metrics, Evaluator: d.Eval, Reread: d.reread,
		Missing: d.Missing, Unseen: d.Unseen, Weight: cmp.Or(d.Weight, d.SurveyWeight.Text),
		Required: rowexpr.Uses(d.Conditions...),
	}
	r.Used = d.usedBesides(r.Required)
	for _, j := range d.joined {
		r.Joins = append(r.Joins, d.joinForLint(j))
	}
	var all []*measured
	shown := map[*layer]*datalint.Figure{}
	for _, f := range d.Figures {
		m := e.await(f)
		if m == nil {
			r.SomeFailed = true
			continue
		}
		all = append(all, m)
		for _, l := range m.layers {
			shown[l] = m.layerForLint(l)
			r.Figures = append(r.Figures, shown[l])
		}
	}
	for _, m := range all {
		for _, op := range m.operations {
			both := datalint.Operation{Operator: op.Operator}
			for i, origin := range op.Cells {
				from := e.await(e.plan.Figure(origin.Figure)).results[origin.Cell]
				both.Cells[i] = datalint.Operand{Figure: shown[from.layer], Cell: origin.Cell, BaseIndex: from.base}
			}
			shown[m.layers[0]].Operations = append(shown[m.layers[0]].Operations, both)
		}
	}
	return r
}

func (d *data) joinForLint(j joined) datalint.Join {
	own, theirs := j.Columns()
	return datalint.Join{
		Name: j.As, Pos: j.Pos, Table: d.Table, Side: j.side, Keys: own, SideKeys: theirs, Partner: j.match.Partner,
	}
}

// reread reads more columns of the dataset. The result is nil if reading fails, or the file has changed.
func (d *data) reread(columns []string) *dataset.Table {
	readings := spec.Readings(d.ColumnsOf(nil))
	options := dataset.Options{Dialect: d.Table.Dialect, Columns: columns, Missing: d.Missing, Readings: readings}
	t, err := d.files.read(d.Name, options)
	if err != nil || t.SHA256 != d.Table.SHA256 || t.Rows != d.Table.Rows {
		return nil
	}
	return t
}

// usedBesides gathers what where, the figures, the definitions and the groups read, in each binding. It leaves out
// the definitions and groups that require uses, since a text that only require names need not occur in the data.
func (d *data) usedBesides(required rowexpr.Usage) rowexpr.Usage {
	exprs := append(d.Design.Reads(), d.Filter)
	var listed []rowexpr.Mention
	for _, b := range d.AllBindings() {
		for _, f := range d.Figures {
			exprs = append(exprs, b.OfAll(f.Reads())...)
		}
		for _, g := range d.Groups {
			if !slices.Contains(required.Names, g.Name) {
				exprs = append(exprs, b.OfAll(g.Reads())...)
			}
			if g.Broken {
				continue
			}
			for _, text := range g.Order {
				mention := rowexpr.Mentioned(b.Of(g.Exprs[0]), text, g.PosOf("order"))
				mention.Answer = true
				listed = append(listed, mention)
			}
		}
	}
	usage := rowexpr.Uses(exprs...)
	usage.Mentions = append(listed, usage.Mentions...)
	return usage
}

func (m *measured) layerForLint(l *layer) *datalint.Figure {
	f := &datalint.Figure{
		Figure: m.Metrics(), Name: m.Name, Pos: m.MeasurePos, Measure: m.Measure, OwnDecimals: m.OwnDecimals,
		Base: l.base, By: l.by, Expressions: l.Expressions,
	}
	if m.Measure.Derived {
		return f
	}
	measured := slices.Clone(l.Expressions)
	for _, g := range l.Groups[len(l.by):] {
		measured = append(measured, g.Exprs...)
	}
	for _, use := range rowexpr.Uses(measured...).Columns {
		f.Measured = append(f.Measured, use.Name)
	}
	f.Usage = rowexpr.Uses(l.Reads()...)
	for _, s := range []tomlfile.Setting{m.Dataset.Strata, m.Dataset.Cluster} {
		if m.Weighted && m.data.Table.Column(s.Text) != nil {
			f.Groupings = append(f.Groupings, datalint.Grouping{Name: "survey", Column: s.Text, Pos: s.Pos})
		}
	}
	if m.Measure.Expression == rowexpr.Any && len(l.Expressions) > 0 { // it counts a column's values
		column := l.Expressions[0].ColumnName()
		f.Groupings = append(f.Groupings, datalint.Grouping{Name: m.Name, Column: column, Pos: m.MeasurePos})
	}
	for _, name := range m.Uses {
		g := l.binding.Group(m.Dataset.Group(name))
		f.Usage.Comparisons = append(f.Usage.Comparisons, g.Comparisons()...)
		if g.Keys == metrics.Values {
			grouping := datalint.Grouping{Name: g.Name, Column: g.ValuesColumn(), Pos: g.Pos, HasOrder: g.Order != nil}
			f.Groupings = append(f.Groupings, grouping)
		}
	}
	return f
}
