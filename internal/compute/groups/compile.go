package groups

import (
	"fmt"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/input/dataset"
)

// A Compiler is what package plan lends a group to compile its settings with.
type Compiler struct {
	// Expression compiles a setting, or reports why it cannot. An absent setting gives nil, and is ok.
	Expression func(s tomlfile.Setting, want rowexpr.Type, each rowexpr.SideRow) (e *rowexpr.Expr, ok bool)
	// Named returns the column, definition or group of columns that a setting names.
	Named func(tomlfile.Setting) (*rowexpr.Expr, error)
	// Group finds a group, or a defined condition that serves as one.
	Group func(name string) (*Group, error)
	// ShowsRows returns an error if the dataset's rows, or some columns that are joined to them, must not be shown.
	ShowsRows func(form string, columns []string) error
	Key       []string // the dataset's
	KeyPos    diag.Pos
	Sides     map[string]*dataset.Table // by file name; nil if unreadable
	Problems  *diag.List
}

// Compile compiles the group's expressions.
func (g *Group) Compile(c Compiler) {
	g.form.compile(g, c)
	g.Parts = rowexpr.Parts(g.Reads())
}

// Reads lists all the group's expressions.
func (g *Group) Reads() []*rowexpr.Expr { return slices.Concat(g.Exprs, g.others) }

// add compiles a setting into Exprs, unless it is absent.
func (g *Group) add(c Compiler, s tomlfile.Setting, want rowexpr.Type) {
	e, ok := c.Expression(s, want, nil)
	if e != nil {
		g.Exprs = append(g.Exprs, e)
	}
	g.Broken = g.Broken || !ok
}

// fail reports an error and marks the group as broken, unless the error is nil.
func (g *Group) fail(c Compiler, pos diag.Pos, err error) {
	g.Broken = c.Problems.Add(pos, err) || g.Broken
}

// refuseColumnGroups is for a form whose members must be the same in every layer of a figure.
func (g *Group) refuseColumnGroups(c Compiler) {
	if unbound := rowexpr.Unbound(g.Exprs...); unbound != nil {
		const message = "the members of %s would differ for each of the columns of %s; name one column"
		g.fail(c, g.Pos, fmt.Errorf(message, g.Name, unbound[0]))
	}
}

// Comparisons returns the comparisons that the group amounts to: bins of age from [18] amount to age >= 18.
func (g *Group) Comparisons() (all []rowexpr.Comparison) {
	if !g.form.ordered {
		return nil
	}
	for _, column := range rowexpr.Operands(g.Exprs[0]) {
		all = append(all, rowexpr.Comparison{Column: column, Ordered: true})
		for _, bound := range g.bounds() {
			all = append(all, rowexpr.Comparison{Column: column, Ordered: true, With: bound})
		}
	}
	return all
}
