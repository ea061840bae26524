package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/compute/datalint"
	"github.com/imprint/imprint/internal/compute/plan"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/compute/spec"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/metrics"
)

// This file checks a dataset against report.toml, before any figure is measured.

// checkNames reports the columns that a file's header lacks. The join is nil for the dataset itself.
func (d *data) checkNames(j *spec.Join, table *dataset.Table, needed *plan.Demand) {
	kind, others := "column", d.Names() // others are further names to suggest
	if j != nil {
		kind, others = "column of "+j.File, nil
	}
	header, patterns := fold.NewSet(table.Header...), slices.Clone(needed.Patterns)
	delete(header, "")
	if !d.files.areExtracts {
		for name, entry := range d.ColumnsOf(j) {
			patterns = append(patterns, rowexpr.ColumnUse{Name: name, Pos: entry.Pos})
		}
	}
	patterns = slices.DeleteFunc(patterns, func(use rowexpr.ColumnUse) bool {
		return header.Has(use.Name) || len(metrics.Expand(use.Name, table.Header)) > 0
	})
	for _, use := range slices.Concat(needed.Named, patterns) {
		isCompared := func(pair [2]rowexpr.ColumnUse) bool { return j == nil && pair[1] == use }
		switch {
		case header.Has(use.Name):
		case fold.Contains(others, use.Name):
			d.Problems.Errorf(use.Pos, "%s is a name from report.toml, and only a column of the data can stand here",
				diag.Quote(use.Name))
		case slices.ContainsFunc(d.Usage(true).Pairs, isCompared):
			d.Problems.Errorf(use.Pos,
				"unknown column %s; if it is a text, put it in quotes, as %[1]s (if a column: %s)",
				diag.Quote(use.Name), diag.Suggest(use.Name, slices.Concat(table.Header, others)))
		default:
			d.Problems.Add(use.Pos, diag.Unknown(kind, use.Name, slices.Concat(table.Header, others)))
		}
	}
}

// checkClashes reports the names in report.toml that hide a column of the dataset.
func (d *data) checkClashes() {
	header := fold.NewSet(d.Table.Header...)
	for _, g := range d.OwnGroups() {
		if header.Has(g.Name) {
			d.Problems.Errorf(g.Pos, "%s is also a column of %s; rename it here, for example to by_%[1]s or is_%[1]s",
				g.Name, d.Called())
		}
	}
	for _, column := range d.Table.Header {
		if j, _ := d.Lender(column); j != nil {
			d.Problems.Errorf(j.Pos,
				"%s has a column %s, which would be taken for one of %s; give that table another name in as",
				d.Called(), diag.Quote(column), j.File)
		}
	}
}

// enforce reports the first rows that fail a condition of require. The rule is nil if it did not compile.
func (d *data) enforce(rule *rowexpr.Expr, s tomlfile.Setting) error {
	if rule == nil {
		return nil
	}
	t, err := d.Eval.Condition(rule)
	if err != nil {
		return err
	}
	const shown = 5
	failed, count := d.Eval.All.Without(t.True), 0
	for row := range failed.Rows() {
		count++
		if count > shown {
			return fmt.Errorf("%d more rows fail %s; correct them, or the condition",
				failed.Len()-shown, diag.Quote(s.Text))
		}
		d.Problems.Errorf(d.Table.Pos(row), "the row fails require %s (%s) with %s; correct the row, or the condition",
			diag.Quote(metrics.OneLine(s.Text)), s.Pos, d.quoteCells(row, rule))
	}
	return nil
}

// quoteCells shows what a row holds in the columns that expressions read.
func (d *data) quoteCells(row int, exprs ...*rowexpr.Expr) string {
	var cells []string
	for _, use := range rowexpr.Uses(exprs...).Columns {
		if column := d.Table.Column(use.Name); column != nil {
			if cell := column.Name + " = " + diag.Quote(column.Cell(row)); !slices.Contains(cells, cell) {
				cells = append(cells, cell)
			}
		}
	}
	return strings.Join(cells, ", ")
}

// checkMatchCase refuses to compare or group a column with match_case, since texts and members' keys ignore case.
func (d *data) checkMatchCase() {
	refuse := func(name string, pos diag.Pos) {
		if column := d.Table.Column(name); column != nil && column.MatchCase {
			d.Problems.Errorf(pos,
				"the column %s has match_case, so it serves only in key, join, survey and distinct; remove match_case, or use another column here",
				diag.Quote(name))
		}
	}
	usage := d.Usage(true)
	for _, mention := range usage.Mentions {
		if mention.Table == "" && mention.Text != "" {
			refuse(mention.Column, mention.Pos)
		}
	}
	for _, pair := range usage.Pairs {
		refuse(pair[0].Name, pair[0].Pos)
		refuse(pair[1].Name, pair[1].Pos)
	}
	for _, g := range d.Groups {
		refuse(g.ValuesColumn(), g.Pos)
		if g.Keys == metrics.ColumnNames {
			for _, column := range g.MemberKeys() {
				refuse(column, g.Pos)
			}
		}
	}
}

// checkLookalikes flags the words of expressions that are numbers or subtractions, and also names of columns.
func (r *Result) checkLookalikes(d *plan.Dataset, problems *diag.List) {
	header := fold.Set{}
	for _, file := range d.FileNames() {
		header.Add(r.Outlines[file].Names...)
	}
	for word := range d.Lookalikes {
		datalint.CheckLookalike(word, header, problems)
	}
}
