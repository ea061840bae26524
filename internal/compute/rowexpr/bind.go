package rowexpr

import "slices"

// A Binding replaces the name of a group of columns, in expressions, with one of the group's columns. An expression
// that names no such group is left as it is, and so stays shared.
type Binding struct {
	columns map[string]string // by group
	bound   map[*Expr]*Expr
}

// Bind returns the binding of some groups, each to a column.
func Bind(columns map[string]string) *Binding { return &Binding{columns, map[*Expr]*Expr{}} }

// Of returns an expression, which may be nil, with the columns in place of the groups.
func (b *Binding) Of(e *Expr) *Expr {
	if e == nil || !e.unbound {
		return e
	}
	if b.bound[e] == nil {
		bound := *e
		if e.op != opColumn {
			bound.args = b.OfAll(e.args)
			build(&bound)
		} else if column := b.columns[e.group]; column != "" {
			bound.name, bound.unbound = column, false
		}
		b.bound[e] = &bound
	}
	return b.bound[e]
}

// OfAll is Of for a list.
func (b *Binding) OfAll(exprs []*Expr) []*Expr {
	bound := make([]*Expr, len(exprs))
	for i, e := range exprs {
		bound[i] = b.Of(e)
	}
	return bound
}

// Unbound lists the groups of columns that expressions depend on, in order of their names.
func Unbound(exprs ...*Expr) (groups []string) {
	visitOnce(exprs, func(e *Expr) bool {
		if e.unbound && e.op == opColumn {
			groups = append(groups, e.group)
		}
		return e.unbound
	})
	return slices.Compact(slices.Sorted(slices.Values(groups)))
}
