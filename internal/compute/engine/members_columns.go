package engine

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/metrics"
)

// This file holds groups of columns. A figure that has one in by is measured once
// for each column, with the group's name standing for that column throughout.

// checkBound refuses expressions that name a group of columns which is not among some groups.
func checkBound(by []string, exprs ...*rowexpr.Expr) error {
	for _, name := range rowexpr.Unbound(exprs...) {
		if !slices.Contains(by, name) {
			return fmt.Errorf("%s stands for a column only in a figure that has it in by; add it there, or name one column", name)
		}
	}
	return nil
}

func (pl *plan) checkColumnGroups() error {
	d := pl.Definition
	for i, n := range pl.groups[:len(pl.Dimensions())] {
		switch {
		case n.form() != "columns":
		case i >= len(d.By):
			return fmt.Errorf("each member of %s holds every row, so each share would be 100%%; put it in by, and split by a group with values = %[1]q", n.name)
		case i == 1 && n == pl.groups[0]:
			return fmt.Errorf("%s cannot stand for two columns at once; define a second group with the same columns", n.name)
		}
	}
	return checkBound(d.By, pl.parts()...)
}

// listColumns finds the members of a group of columns, once they are read.
func (e *engine) listColumns(n *named) error {
	pos, seen := n.group.positions["columns"], fold.Set{}
	for _, name := range n.group.Columns {
		columns := metrics.Expand(name, e.table.Header)
		if lent := e.table.Column(name); len(columns) == 0 && lent != nil {
			columns = []string{lent.Name}
		}
		if len(columns) == 0 {
			return diag.ErrReported // by checkNames
		}
		for _, column := range columns {
			if seen.Has(column) {
				return diag.At(pos, "the column %s is listed twice; remove one", diag.Quote(column))
			}
			seen.Add(column)
			n.result.Members = append(n.result.Members, metrics.Member{Key: column})
		}
	}
	return nil
}

// A binding is a column for each of some groups of columns.
type binding struct {
	*rowexpr.Binding
	named map[*named]*named // those that depend on the groups, as they are with these columns
}

// of returns a definition or group as it is with the binding's columns.
func (b *binding) of(n *named) *named { return cmp.Or(b.named[n], n) }

// bindings lists each choice of one column from those of some names that are groups
// of columns. Without any, that is one binding, which changes nothing.
func (e *engine) bindings(names []string) ([]*binding, error) {
	choices := []map[string]string{{}}
	for _, name := range names {
		n := e.names[fold.Key(name)]
		switch {
		case n.form() != "columns":
			continue
		case n.broken:
			return nil, diag.ErrReported
		case len(choices)*len(n.result.Members) > maxCells:
			return nil, fmt.Errorf("the groups of columns have more than the limit of %d combinations; list fewer columns", maxCells)
		}
		var longer []map[string]string
		for _, choice := range choices {
			for _, column := range n.keys() {
				longer = append(longer, maps.Clone(choice))
				longer[len(longer)-1][n.name] = column
			}
		}
		choices = longer
	}
	all := make([]*binding, len(choices))
	for i, choice := range choices {
		all[i] = e.bind(choice)
	}
	return all, nil
}

func (e *engine) bind(columns map[string]string) *binding {
	key := fmt.Sprintf("%q", columns)
	if e.bound[key] != nil {
		return e.bound[key]
	}
	b := &binding{rowexpr.Bind(columns), map[*named]*named{}}
	for _, n := range e.named {
		if whole := b.Of(n.whole); len(columns) > 0 && (whole != n.whole || columns[n.name] != "") {
			own := *n
			own.exprs, own.whole, own.column = b.OfAll(n.exprs), whole, columns[n.name]
			b.named[n], e.byParts[whole] = &own, &own
		}
	}
	e.bound[key] = b
	return b
}
