package engine

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/big"
	"slices"

	"github.com/imprint/imprint/internal/base/calendar"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/project/urls"
)

// readSideTables reads each side table once, for all the groups made from it.
func (p *program) readSideTables(ctx context.Context, fsys fs.FS) {
	p.sides = map[string]*dataset.Table{}
	for _, name := range p.eachTables() {
		var used []string
		for _, g := range p.groups {
			if g.Each == name && !g.broken {
				used = append(used, g.sideColumns()...)
			}
		}
		file := paths.DataFile(p.Report, name)
		t, err := p.readCSV(ctx, fsys, name, dataset.Options{Dialect: p.dialects[name], Columns: used, Numeric: used, All: true, Side: true, Readings: p.readingsOf(name)})
		if err == nil && t.Rows > maxMembers {
			err = fmt.Errorf("the side table has more than the limit of %d rows; shorten it", maxMembers)
		}
		if err == nil {
			err = t.CheckKey(t.Header[0])
		}
		if !p.problems.Add(diag.Pos{File: file}, err) {
			p.sides[name] = t
		}
	}
}

// sideColumns lists those that a group of the form each reads from its table, besides the first.
func (g *group) sideColumns() []string {
	columns := slices.Concat(rowexpr.EachColumns(g.When), rowexpr.EachColumns(g.Only))
	for _, column := range g.attributeColumns() {
		columns = append(columns, column.text)
	}
	return columns
}

// readingsOf says how a side table's columns are read. Only one that is joined has a name in [columns].
func (s *Spec) readingsOf(file string) metrics.Readings {
	for _, j := range s.joins {
		if j.file == file {
			return readings(s.columnsOf(j))
		}
	}
	return nil
}

// compileEach makes a member of each row of the side table that only keeps.
func (p *program) compileEach(n *named) error {
	g, t := n.group, p.sides[n.group.Each]
	if t == nil {
		return diag.ErrReported
	}
	for _, column := range g.attributeColumns() {
		if t.Column(column.text) == nil {
			return diag.At(column.pos, "%v", diag.Unknown("column of "+g.Each, column.text, t.Header))
		}
	}
	if size := t.Rows * (len(g.When) + len(g.Only)); size > maxExpansion {
		return diag.At(g.positions["when"], "written out for each row of %s, the conditions take %d bytes, and the limit is %d; move what the rows share into a definition", g.Each, size, maxExpansion)
	}
	for row := range t.Rows {
		each := func(column string) (*rowexpr.SideCell, error) { return sideCell(g.Each, t, column, row) }
		if keep, err := p.keeps(n, each, t.Pos(row)); err != nil {
			return err
		} else if !keep {
			continue
		}
		when, ok := p.expression(g.setting("when", g.When), rowexpr.Condition, each)
		if !ok {
			return diag.ErrReported
		}
		member, err := g.memberAt(t, t.Header[:1], row)
		if err != nil {
			return err
		}
		n.exprs, n.result.Members = append(n.exprs, when), append(n.result.Members, member)
		n.sideRows = append(n.sideRows, row)
	}
	if len(n.exprs) == 0 {
		return diag.At(g.positions["only"], "only keeps no row of %s; correct it", g.Each)
	}
	return nil
}

// keeps evaluates a group's only for one row of its side table.
func (p *program) keeps(n *named, each func(string) (*rowexpr.SideCell, error), row diag.Pos) (bool, error) {
	s := n.group.setting("only", n.group.Only)
	only, ok := p.expression(s, rowexpr.Condition, each)
	if !ok {
		return false, diag.ErrReported
	} else if only == nil {
		return true, nil
	}
	errDataset := diag.At(s.pos, "only chooses rows of the side table, so it cannot read the dataset; write each.NAME for a column of %s", n.group.Each)
	if len(rowexpr.Uses(only).Columns)+len(rowexpr.Unbound(only)) > 0 {
		return false, errDataset
	}
	n.others = append(n.others, only)
	oneRow := &dataset.Table{File: metrics.File{Rows: 1}}
	t, err := rowexpr.NewEvaluator(oneRow, func(*rowexpr.Expr) (rowexpr.Group, error) { return nil, errDataset }).Condition(only)
	if err == nil && t.Unknown.Len() > 0 {
		err = diag.At(row, `an empty cell leaves the only of %s undecided; fill it in, or compare it with ""`, n.name)
	}
	return t.True.Len() > 0, err
}

func sideCell(file string, t *dataset.Table, name string, row int) (*rowexpr.SideCell, error) {
	column := t.Column(name)
	if column == nil {
		return nil, diag.Unknown("column of "+file, name, t.Header)
	}
	code := int(column.Codes.At(row))
	return &rowexpr.SideCell{
		Table: file, Column: name, Text: column.Cell(row),
		Number: func() (*big.Rat, error) { return t.Number(column, code) },
		Date:   func() (calendar.Day, error) { return t.Date(column, code) },
	}, nil
}

// memberAt describes the member that a row stands for.
func (g *group) memberAt(t *dataset.Table, key []string, row int) (metrics.Member, error) {
	m := metrics.Member{Key: t.KeyAt(key, row), Attributes: map[string]string{}, Links: map[string]string{}}
	var problems []error
	for _, name := range g.Attributes {
		m.Attributes[name] = t.Column(name).Cell(row)
		if g.Links[name] == "" {
			continue
		}
		if link := t.Column(g.Links[name]).Cell(row); urls.IsWeb(link) {
			m.Links[name] = link
		} else if link != "" {
			problems = append(problems, diag.At(t.Pos(row), "%s cannot be a link; write an address that starts with https://, or leave the cell empty", diag.Quote(link)))
		}
	}
	return m, errors.Join(problems...)
}
