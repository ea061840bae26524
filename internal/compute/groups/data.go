package groups

import (
	"context"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/measure"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/metrics"
)

// maxMemberBits bounds the members that have a condition each, times the
// dataset's rows, at 1 GiB: each keeps a set of rows.
const maxMemberBits = 8 << 30

// Data is a dataset's rows, and the members that its groups have among them.
type Data struct {
	Ctx      context.Context
	Table    *dataset.Table
	Eval     *rowexpr.Evaluator
	Rows     rowexpr.Set // the rows that meet where, and count at least once
	Weights  measure.Weights
	Problems *diag.List
	Privacy

	key      []string
	groups   []*Group
	byParts  map[*rowexpr.Expr]*Group
	found    map[*Group]rowexpr.Group // the members that are the same for every base
	searched map[search]Found
	bindings map[string]*Binding
}

// Privacy decides which values of a dataset a group may name.
type Privacy struct {
	MinCount  int64
	Published []*Data                  // the report's datasets whose rows are public
	Publishes func(*Group) bool        // whether the group's columns are among this dataset's public ones
	Lends     func(column string) bool // whether a column is joined from a table that is published whole
}

// NewData starts with all of a table's rows, each counted once. Key is the dataset's, and the groups are compiled.
func NewData(ctx context.Context, table *dataset.Table, key []string, groups []*Group, problems *diag.List) *Data {
	d := &Data{
		Ctx: ctx, Table: table, Weights: measure.Unweighted(), Problems: problems, key: key, groups: groups,
		byParts: map[*rowexpr.Expr]*Group{}, found: map[*Group]rowexpr.Group{}, bindings: map[string]*Binding{},
		searched: map[search]Found{},
	}
	for _, g := range groups {
		d.byParts[g.Parts] = g
	}
	d.Eval = rowexpr.NewEvaluator(table, func(parts *rowexpr.Expr) (rowexpr.Group, error) {
		return d.members(d.byParts[parts], nil)
	})
	d.Rows, d.Lends = d.Eval.All, func(string) bool { return false }
	return d
}

// members finds a group's members for a figure's base or, given nil, for all rows.
func (d *Data) members(g *Group, base rowexpr.Set) (rowexpr.Group, error) {
	reusable := base == nil || !g.form.perBase
	if reusable && d.found[g] != nil {
		return d.found[g], nil
	}
	g.evaluated = true
	found, err := g.form.members(d, g, base)
	if err == nil && reusable {
		d.found[g] = found
	}
	return found, err
}

// Found is the members of a group in each layer of a figure.
type Found struct {
	Layers []rowexpr.Group
	Order  []string // see metrics.Figure.MemberOrder
	names  names    // of a group of values
}

// A Search asks for the members of one of a figure's groups.
type Search struct {
	Layers []*Group      // the group in each layer of the figure
	Bases  []rowexpr.Set // the base in each
	// Published is the same figure in a release that is computed again, whose order of members then holds.
	Published *metrics.Figure
	Unnamed   bool // the members' keys are not published, so min_count need not merge any
}

// A search stands for a Search. Only figures without among share a base, in all their layers.
type search struct {
	group     *Group
	base      *uint64
	layers    int
	published *metrics.Figure
	unnamed   bool
}

// Find finds the members of one of a figure's groups.
func (d *Data) Find(s Search) (found Found, err error) {
	key := search{s.Layers[0], s.Bases[0].ID(), len(s.Layers), s.Published, s.Unnamed}
	if found, known := d.searched[key]; known {
		return found, nil
	}
	// Each layer gets the values that occur in any.
	if g, minCount := s.Layers[0], d.MinCount; g.Keys == metrics.Values {
		if s.Unnamed {
			minCount = 0
		}
		found.names, err = d.valueNames(s.Layers, s.Bases, minCount)
		if err != nil {
			return found, err
		}
		found.names.keys, found.Order = d.sortValues(g, found.names.keys, s.Published)
	}
	found, err = d.divide(s, found)
	if err == nil {
		d.searched[key] = found
	}
	return found, err
}

// FindAs is Find for events. If the group's members come from the data, they are those found in the population.
func (d *Data) FindAs(s Search, population Found, populationFile string) (Found, error) {
	if !s.Layers[0].IsFromData() {
		return d.Find(s)
	}
	known := fold.NewSet(population.names.all...)
	for i, g := range s.Layers {
		texts, err := d.Eval.Texts(g.Exprs[0])
		if err != nil {
			return Found{}, err
		}
		strays := rowexpr.Vector[string]{Values: make([]string, len(texts.Values)), Codes: texts.Codes}
		for code := range texts.Values {
			for key, spelling := range texts.Answers(uint32(code)) {
				if _, isKnown := known[key]; !isKnown {
					strays.Values[code] = spelling
				}
			}
		}
		if row := firstRow(strays, s.Bases[i], func(text string) bool { return text != "" }); row >= 0 {
			return Found{}, diag.At(d.Table.Pos(row),
				"this event has no population: in %s, %v; correct the cell, add the population's rows, or leave such events out with where",
				populationFile, diag.Unknown("member of "+g.Name, strays.At(row), known.Texts()))
		}
	}
	return d.divide(s, Found{Order: population.Order, names: population.names})
}

// divide completes a Found with its layers.
func (d *Data) divide(s Search, found Found) (Found, error) {
	for i, g := range s.Layers {
		find := d.members
		if g.Keys == metrics.Values {
			find = func(g *Group, base rowexpr.Set) (rowexpr.Group, error) {
				return d.valueMembers(g, found.names, base)
			}
		}
		members, err := find(g, s.Bases[i])
		if err != nil {
			return Found{}, err
		}
		found.Layers = append(found.Layers, members)
	}
	return found, nil
}

// CheckUnused finds the faults of a group whose members no figure has looked for. Metrics describe
// every group, and the bundle's script checks each.
func (d *Data) CheckUnused(g *Group) error {
	if g.evaluated || g.Broken || g.IsDefinition() || g.Keys == metrics.ColumnNames || g.Keys == metrics.Banner {
		return nil
	}
	bindings, err := d.Bindings(rowexpr.Unbound(g.Parts))
	for _, b := range bindings {
		if g.Keys == metrics.Values { // which may have any number of members
			_, err = d.Eval.Texts(b.Group(g).Exprs[0])
		} else {
			_, err = d.members(b.Group(g), nil)
		}
		if err != nil {
			break
		}
	}
	return err
}

// Size returns the function that counts a group's members in a base.
func (d *Data) Size(g *Group) (measure.GroupSize, error) {
	size := measure.GroupSize{Filled: d.Eval.None}
	if g.Keys == metrics.ColumnNames {
		size.Members = func(rowexpr.Selection) int { return len(g.Members) }
		return size, nil
	}
	if g.IsFromData() && g.Other == "" { // the values are only counted, so there may be more than MaxMembers
		texts, err := d.Eval.Texts(g.Exprs[0])
		if err == nil {
			size.Members = func(base rowexpr.Selection) int { return measure.Different(texts, d.Weights, base) }
			size.Filled = d.Eval.Filled(texts)
		}
		return size, err
	}
	found, err := d.members(g, nil)
	found = rowexpr.WithoutNets(found)
	size.Members = func(base rowexpr.Selection) (filled int) {
		if !g.IsFromData() {
			return len(found.Members())
		}
		for _, rows := range found.Divide(base) {
			filled += min(rows.Len(), 1)
		}
		return filled
	}
	return size, err
}

// ZeroDivisors returns the rows whose member is unknown because of a division by zero.
func (d *Data) ZeroDivisors(g *Group) rowexpr.Set {
	among, _ := d.among(g) // which succeeded when the members were found
	return d.Eval.ZeroDivisors(g.Exprs...).And(among.True.Or(among.Unknown))
}

// checkMemberBits refuses a group whose sets of rows, one for each member, would exceed maxMemberBits.
func (d *Data) checkMemberBits(g *Group, members int) error {
	if limit := maxMemberBits / int64(d.Table.Rows); int64(members) > limit {
		return diag.At(g.Pos,
			"%s has %d members with a condition each, and the limit for this dataset is %d; use values or bins",
			g.Name, members, limit)
	}
	return nil
}

// firstRow returns the first of some rows whose value passes a test, or -1.
func firstRow[T any](v rowexpr.Vector[T], rows rowexpr.Set, test func(T) bool) int {
	if slices.ContainsFunc(v.Values, test) {
		for row := range rows.Rows() {
			if test(v.At(row)) {
				return row
			}
		}
	}
	return -1
}
