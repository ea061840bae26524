package plan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/compute/expr"
	"github.com/imprint/imprint/internal/compute/groups"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/metrics"
)

// This file resolves the names in expressions. A name that is no definition and no group is a column.

// Group finds a definition or group by its name in any case, or returns nil.
func (d *Dataset) Group(name string) *groups.Group { return d.byName[fold.Key(name)] }

// Names lists the definitions and groups.
func (d *Dataset) Names() (names []string) {
	for _, g := range d.known {
		names = append(names, g.Name)
	}
	return names
}

// expression compiles a setting, or reports why it cannot. An absent setting gives nil and true.
func (d *Dataset) expression(s tomlfile.Setting, want rowexpr.Type, each rowexpr.SideRow) (*rowexpr.Expr, bool) {
	if s.Text == "" {
		return nil, true
	}
	for _, word := range expr.Lookalikes(s.Text) {
		d.Lookalikes[rowexpr.ColumnUse{Name: word, Pos: s.Pos}] = true
	}
	e, err := rowexpr.Compile(s.Text, s.Pos, d.scope(each), want)
	if d.problems.Add(s.Pos, err) {
		return nil, false
	}
	return e, true
}

func (d *Dataset) scope(each rowexpr.SideRow) rowexpr.Scope {
	return rowexpr.Scope{
		Definition: d.definitionNamed, Group: d.partsOf, Columns: d.columnsNamed, Facts: d.facts, Each: each,
		Joined: func(name string) bool { j, _ := d.Lender(name + "."); return j != nil },
	}
}

// resolve compiles a definition or group when it is first needed.
func (d *Dataset) resolve(g *groups.Group) error {
	if at := slices.Index(d.compiling, g.Name); at >= 0 {
		return fmt.Errorf(
			"%s refers to itself (%s → %[1]s); break the circle, and if a column has this name, rename the definition",
			g.Name, strings.Join(d.compiling[at:], " → "))
	}
	if len(d.compiling) > expr.MaxDepth {
		return rowexpr.ErrTooDeep
	}
	if !slices.Contains(d.Groups, g) {
		d.Groups = append(d.Groups, g)
	}
	if g.Parts == nil && !g.Broken {
		d.compiling = append(d.compiling, g.Name)
		g.Compile(d.compiler)
		d.compiling = d.compiling[:len(d.compiling)-1]
	}
	if g.Broken {
		return diag.ErrReported
	}
	return nil
}

// columnsNamed returns the proper spelling of a name if it is that of a group of columns, and else "".
func (d *Dataset) columnsNamed(name string) string {
	if g := d.Group(name); g != nil && g.Keys == metrics.ColumnNames {
		d.problems.Add(g.Pos, d.resolve(g))
		return g.Name
	}
	return ""
}

func (d *Dataset) definitionNamed(name string) (*rowexpr.Expr, string, error) {
	g := d.Group(name)
	switch {
	case g == nil:
		return nil, "", nil
	case !g.IsDefinition():
		return nil, "", fmt.Errorf(`%s is a group; write any(%[1]s), all(%[1]s), count(%[1]s) or %[1]s["key"]`, name)
	}
	if err := d.resolve(g); err != nil {
		return nil, "", err
	}
	return g.Exprs[0], g.Name, nil
}

// valuesNamed finds the column, definition or group of columns that the setting values names. The name of any other
// group is taken for a column, and the engine reports the clash.
func (d *Dataset) valuesNamed(s tomlfile.Setting) (*rowexpr.Expr, error) {
	if g := d.Group(s.Text); g != nil && !g.IsDefinition() && g.Keys != metrics.ColumnNames {
		return rowexpr.Column(s.Text, s.Pos), nil
	}
	return rowexpr.Named(s.Text, s.Pos, d.scope(nil), rowexpr.Any)
}

// groupNamed finds a group, or a defined condition that serves as one.
func (d *Dataset) groupNamed(name string) (*groups.Group, error) {
	g := d.Group(name)
	if g == nil {
		unknown := diag.Unknown("group", name, d.Names())
		return nil, fmt.Errorf("%w (for a column's values, add a group with values = %s)", unknown, diag.Quote(name))
	}
	if err := d.resolve(g); err != nil {
		return nil, err
	}
	if g.IsDefinition() && g.Exprs[0].Type() != rowexpr.Condition {
		return nil, fmt.Errorf("%s is not a condition, so it cannot serve as a group; add a group with bins or values",
			name)
	}
	return g, nil
}

func (d *Dataset) partsOf(name string) (*rowexpr.Expr, string, error) {
	g, err := d.groupNamed(name)
	if err != nil {
		return nil, "", err
	}
	if g.Keys == metrics.ColumnNames {
		return nil, "", fmt.Errorf(
			"each member of %s holds every row; put it in a figure's by, and write its bare name for the cell, as in %[1]s == 1",
			g.Name)
	}
	if g.Keys == metrics.Banner {
		return nil, "", errBanner(g)
	}
	return g.Parts, g.Name, nil
}

func errBanner(g *groups.Group) error {
	return fmt.Errorf("%s is a banner, which serves only in by and split; name one of its groups, such as %s",
		g.Name, g.Banner[0])
}
