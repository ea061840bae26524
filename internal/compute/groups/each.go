package groups

import (
	"github.com/imprint/imprint/internal/base/calendar"
	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/compute/expr"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/metrics"
)

// each has a member for each row of a side table, with one condition that reads that row's cells as each.NAME.
var each = &form{
	name: "each", settings: []string{"when", "only", "attributes", "links"}, keys: metrics.SideRows, conditional: true,
	members: conditionMembers,
	read: func(g *Group, t *tomlfile.Table) {
		t.Require("each", "when")
		g.Each, g.When, g.Only = t.FileName("each"), t.String("when"), t.Setting("only").Text
		g.readAttributes(t)
	},
	compile: func(g *Group, c Compiler) { g.fail(c, g.places["each"], g.expand(c)) },
}

// maxExpansion bounds the bytes of when and only, times the rows of their side table.
const maxExpansion = 2 << 20

// SideColumns lists the columns that the group reads from its side table, besides the first.
func (g *Group) SideColumns() (columns []string) {
	for _, source := range []string{g.When, g.Only} {
		tree, err := expr.Parse(source)
		if err != nil { // Compile reports it
			continue
		}
		for node := range tree.All() {
			if owner, name := node.Qualified(); owner == "each" {
				columns = append(columns, name)
			}
		}
	}
	for _, column := range g.attributeColumns() {
		columns = append(columns, column.Text)
	}
	return columns
}

// expand makes a member of each row of the side table that meets the setting only.
func (g *Group) expand(c Compiler) error {
	t := c.Sides[g.Each]
	if t == nil {
		return diag.ErrReported
	}
	for _, column := range g.attributeColumns() {
		if t.Column(column.Text) == nil {
			return diag.At(column.Pos, "%v", diag.Unknown("column of "+g.Each, column.Text, t.Header))
		}
	}
	if size := t.Rows * (len(g.When) + len(g.Only)); size > maxExpansion {
		return diag.At(g.places["when"],
			"written out for each row of %s, the conditions take %d bytes, and the limit is %d; move what the rows share into a definition",
			g.Each, size, maxExpansion)
	}
	for row := range t.Rows {
		each := func(column string) (*rowexpr.SideCell, error) { return sideCell(g.Each, t, column, row) }
		if keep, err := g.keeps(c, each, t.Pos(row)); err != nil {
			return err
		} else if !keep {
			continue
		}
		when, ok := c.Expression(g.setting("when", g.When), rowexpr.Condition, each)
		if !ok {
			return diag.ErrReported
		}
		member, err := g.memberAt(t, t.Header[:1], row)
		if err != nil {
			return err
		}
		g.Exprs, g.Members = append(g.Exprs, when), append(g.Members, member)
		g.KeptRows = append(g.KeptRows, row)
	}
	if len(g.Exprs) == 0 {
		return diag.At(g.places["only"], "only keeps no row of %s; correct it", g.Each)
	}
	return nil
}

// keeps evaluates the setting only for one row of its side table.
func (g *Group) keeps(c Compiler, each rowexpr.SideRow, row diag.Pos) (bool, error) {
	s := g.setting("only", g.Only)
	only, ok := c.Expression(s, rowexpr.Condition, each)
	if !ok {
		return false, diag.ErrReported
	} else if only == nil {
		return true, nil
	}
	errDataset := diag.At(s.Pos,
		"only chooses rows of the side table, so it cannot read the dataset; write each.NAME for a column of %s",
		g.Each)
	if len(rowexpr.Uses(only).Columns)+len(rowexpr.Unbound(only)) > 0 {
		return false, errDataset
	}
	g.others = append(g.others, only)
	noGroups := func(*rowexpr.Expr) (rowexpr.Group, error) { return nil, errDataset }
	t, err := rowexpr.NewEvaluator(&dataset.Table{File: metrics.File{Rows: 1}}, noGroups).Condition(only)
	if err == nil && t.Unknown.Len() > 0 {
		err = diag.At(row, `an empty cell leaves the only of %s undecided; fill it in, or compare it with ""`, g.Name)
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
		Number: func() (decimal.Number, error) { return t.Number(column, code) },
		Date:   func() (calendar.Day, error) { return t.Date(column, code) },
	}, nil
}
