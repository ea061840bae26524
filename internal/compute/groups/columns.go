package groups

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/metrics"
)

// columns has a member for each of some columns. A figure that has such a group in by is measured once
// for each column, with the group's name standing for that column throughout.
var columns = &form{
	name: "columns", keys: metrics.ColumnNames, compile: func(*Group, Compiler) {}, join: refuseJoin,
	read: func(g *Group, t *tomlfile.Table) {
		t.Require("columns")
		g.Columns = t.Strings("columns")
	},
	members: func(d *Data, g *Group, _ rowexpr.Set) (rowexpr.Group, error) {
		return d.Eval.Everyone(g.column), nil
	},
}

// MaxCells is the limit for one figure.
const MaxCells = 50000

// ListColumns finds the members of a group of columns, once the dataset is read. It leaves any other group as it is.
func (d *Data) ListColumns(g *Group) error {
	pos, seen := g.places["columns"], fold.Set{}
	for _, name := range g.Columns {
		columns := metrics.Expand(name, d.Table.Header)
		if lent := d.Table.Column(name); len(columns) == 0 && lent != nil {
			columns = []string{lent.Name}
		}
		if len(columns) == 0 {
			return diag.ErrReported // by the engine's check of the header
		}
		for _, column := range columns {
			if seen.Has(column) {
				return diag.At(pos, "the column %s is listed twice; remove one", diag.Quote(column))
			}
			seen.Add(column)
			g.Members = append(g.Members, metrics.Member{Key: column})
		}
	}
	return nil
}

// A Binding chooses one column for each of some groups of columns.
type Binding struct {
	*rowexpr.Binding
	groups map[*Group]*Group // copies of the groups that depend on the choice of columns, by their originals
}

// Group returns a definition or group as it is with the binding's columns.
func (b *Binding) Group(g *Group) *Group { return cmp.Or(b.groups[g], g) }

// Bindings lists every way to choose one column from each group of columns in names. If names has no such
// group, the result is one binding that changes nothing.
func (d *Data) Bindings(names []string) ([]*Binding, error) {
	choices := []map[string]string{{}}
	for _, name := range names {
		at := slices.IndexFunc(d.groups, func(g *Group) bool { return g.Name == name && g.Keys == metrics.ColumnNames })
		if at < 0 {
			continue
		}
		g := d.groups[at]
		switch {
		case g.Broken:
			return nil, diag.ErrReported
		case len(choices)*len(g.Members) > MaxCells:
			const message = "the groups of columns have more than the limit of %d combinations; list fewer columns"
			return nil, fmt.Errorf(message, MaxCells)
		}
		var longer []map[string]string
		for _, choice := range choices {
			for _, column := range g.MemberKeys() {
				longer = append(longer, maps.Clone(choice))
				longer[len(longer)-1][g.Name] = column
			}
		}
		choices = longer
	}
	all := make([]*Binding, len(choices))
	for i, choice := range choices {
		all[i] = d.bind(choice)
	}
	return all, nil
}

// AllBindings lists the bindings that were made so far, and the one that changes nothing.
func (d *Data) AllBindings() (all []*Binding) {
	d.bind(nil)
	for _, key := range slices.Sorted(maps.Keys(d.bindings)) {
		all = append(all, d.bindings[key])
	}
	return all
}

func (d *Data) bind(columns map[string]string) *Binding {
	key := fmt.Sprintf("%q", columns)
	if d.bindings[key] != nil {
		return d.bindings[key]
	}
	b := &Binding{rowexpr.Bind(columns), map[*Group]*Group{}}
	for _, g := range d.groups {
		if parts := b.Of(g.Parts); len(columns) > 0 && (parts != g.Parts || columns[g.Name] != "") {
			own := *g
			own.Exprs, own.Parts, own.column, own.unbound = b.OfAll(g.Exprs), parts, columns[g.Name], g
			b.groups[g], d.byParts[parts] = &own, &own
		}
	}
	d.bindings[key] = b
	return b
}
