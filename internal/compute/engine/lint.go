package engine

import (
	"cmp"
	"slices"

	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/compute/datalint"
	"github.com/imprint/imprint/internal/compute/expr"
	"github.com/imprint/imprint/internal/compute/plan"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/compute/spec"
	"github.com/imprint/imprint/internal/input/codebook"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/metrics"
)

// This file shows a computed report to package datalint.

// figuresForLint describes each layer of the figures, by dataset. A figure that is made from others goes with the
// dataset of its first operand. Its operations on the cells of two datasets have no rows in common to look at.
func (e *engine) figuresForLint() map[*data][]*datalint.Figure {
	var all []*measured
	shown, byData := map[*layer]*datalint.Figure{}, map[*data][]*datalint.Figure{}
	for _, f := range e.plan.Figures {
		if m := e.await(f); m != nil {
			all = append(all, m)
			if m.population != nil {
				all = append(all, m.population)
			}
		}
	}
	totalled := e.totalledGroups()
	for _, m := range all {
		for _, l := range m.layers {
			shown[l] = m.layerForLint(l)
			for i, g := range l.Groups[:len(l.by)] {
				if fold.Contains(totalled[m.Figure], g.Name) {
					shown[l].Totalled = append(shown[l].Totalled, i)
				}
			}
		}
	}
	for _, m := range all {
		home := m.data
		for i, op := range m.operations {
			both := datalint.Operation{Operator: op.Operator}
			for side, origin := range op.Cells {
				operand := e.await(e.plan.Figure(origin.Figure))
				if i == 0 && side == 0 {
					home = operand.data
				}
				from := operand.results[origin.Cell]
				both.Cells[side] = datalint.Operand{Figure: shown[from.layer], Cell: origin.Cell, BaseIndex: from.base}
				both.Apart = both.Apart || operand.data != home
			}
			shown[m.layers[0]].Operations = append(shown[m.layers[0]].Operations, both)
		}
		for _, l := range m.layers {
			byData[home] = append(byData[home], shown[l])
		}
	}
	return byData
}

// totalledGroups lists the groups along which a calc or claim adds up each figure, as total(f, "regions") does.
func (e *engine) totalledGroups() map[*plan.Figure][]string {
	var sources []string
	for _, f := range e.plan.Figures {
		sources = append(sources, f.Definition.Calc)
	}
	for _, claim := range e.spec.Claims {
		sources = append(sources, claim.Text)
	}
	totalled := map[*plan.Figure][]string{}
	for _, source := range sources {
		tree, err := expr.Parse(source)
		if err != nil { // it is empty, or has been reported
			continue
		}
		for node := range tree.All() {
			if function, args := node.Call(); function == "total" && len(args) == 2 {
				f := e.plan.Figure(args[0].Name())
				group, _ := args[1].Text()
				totalled[f] = append(totalled[f], group)
			}
		}
	}
	return totalled
}

func (e *engine) forLint(d *data, figures map[*data][]*datalint.Figure) datalint.Report {
	r := datalint.Report{
		Table: d.Table, Sides: d.files.sides, Metrics: e.result.Metrics, Evaluator: d.Eval, Dataset: d.record,
		Reread: func(part int, columns []string) *dataset.Table {
			return d.files.rereader(d.FileNames()[part], d.Table.Parts()[part].Table, d.rereadOptions())(columns)
		},
		Missing: d.Missing, Unseen: d.Unseen, Weight: cmp.Or(d.Weight, d.SurveyWeight.Text),
		Required: rowexpr.Uses(d.Conditions...), Figures: figures[d],
	}
	r.Used, r.OfAllRows = d.usedBesides(r.Required), rowexpr.Uses(append(d.Design.Reads(), d.Filter)...)
	if e.Published == nil { // a codebook is no source of a release
		r.Codebooks = d.codebooks()
	}
	for _, j := range d.joined {
		r.Joins = append(r.Joins, d.joinForLint(j))
	}
	for other := range e.datasets() {
		if other != d {
			r.Others = append(r.Others, other.Table)
		}
	}
	r.SomeFailed = slices.ContainsFunc(d.Figures, func(f *plan.Figure) bool { return e.await(f) == nil })
	return r
}

// codebooks reads those that lie beside the dataset's files and its joined tables.
func (d *data) codebooks() (books []datalint.Codebook) {
	read := func(file string, part int, j *spec.Join) {
		declared, err := codebook.ReadDeclared(d.files.Site, d.files.pos(file).File)
		if d.Problems.Add(d.files.pos(file), err) {
			return
		}
		book := datalint.Codebook{File: declared.File, Part: part, Missing: func(column string) []string {
			if lender, name := d.Lender(column); lender == j {
				return declared.Missing[fold.Key(name)]
			}
			return nil
		}}
		if j == nil {
			book.Weight = declared.Weight
		}
		if len(declared.Missing) > 0 || book.Weight != "" {
			books = append(books, book)
		}
	}
	for part, file := range d.FileNames() {
		read(file, part, nil)
	}
	for _, j := range d.joined {
		read(j.File, -1, j.Join)
	}
	return books
}

func (d *data) joinForLint(j joined) datalint.Join {
	own, theirs := j.Columns()
	return datalint.Join{
		Name: j.As, Pos: j.Pos, Table: d.Table, Side: j.side, Keys: own, SideKeys: theirs, Partner: j.match.Partner,
	}
}

// rereadOptions say how the cells of the dataset's own files are read.
func (d *data) rereadOptions() dataset.Options {
	return dataset.Options{Missing: d.Missing, Readings: spec.Readings(d.ColumnsOf(nil))}
}

// withColumns returns the dataset's rows with some columns, or nil. It reads them again if it must.
func (d *data) withColumns(columns []string) *dataset.Table {
	if !slices.ContainsFunc(columns, func(name string) bool { return name != "" && d.Table.Column(name) == nil }) {
		return d.Table
	}
	readings := spec.Readings(d.ColumnsOf(nil))
	t, err := d.files.readRows(d.Dataset.Dataset, dataset.Options{
		Columns: d.Table.Header, All: true, Missing: d.Missing, Readings: readings,
	})
	if err != nil || t.Rows != d.Table.Rows {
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
		for _, f := range slices.Concat(d.Figures, d.Denominators) {
			exprs = append(exprs, b.OfAll(f.Reads())...)
		}
		for _, g := range d.OwnGroups() {
			if !slices.Contains(required.Names, g.Name) {
				exprs = append(exprs, b.OfAll(g.Reads())...)
			}
			if g.Broken {
				continue
			}
			key, values := g.NamedValues()
			for _, text := range values {
				mention := rowexpr.Mentioned(b.Of(g.Exprs[0]), text, g.PosOf(key))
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
	for _, name := range m.Names {
		g := l.binding.Group(m.Dataset.Group(name))
		f.Usage.Comparisons = append(f.Usage.Comparisons, g.Comparisons()...)
		if g.Keys == metrics.Values {
			grouping := datalint.Grouping{Name: g.Name, Column: g.ValuesColumn(), Pos: g.Pos, HasOrder: g.Order != nil}
			if m.Dataset.Weight == "" { // or a row may count many times
				grouping.MinRows = int(g.MinRows)
			}
			f.Groupings = append(f.Groupings, grouping)
		}
	}
	return f
}
