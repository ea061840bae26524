package groups

import (
	"cmp"
	"maps"
	"slices"

	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/compute/measure"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/metrics"
)

// This file gathers the values that a group does not name into one last member.

func (g *Group) readOther(t *tomlfile.Table) {
	g.Other, g.MinRows = fold.Trim(t.Setting("other").Text), int64(t.Int("min_rows"))
	switch {
	case !t.Has("min_rows"):
	case g.MinRows < 1:
		t.Errorf("min_rows", "min_rows is out of range; write how many rows a value needs to be named, such as 50")
	case g.Order != nil:
		t.Errorf("min_rows", "order already says which values are named; remove it, or min_rows")
	case g.Other == "":
		t.Errorf("min_rows", `the rarer values need a member to go into; add other = "Other"`)
	}
	if g.Other != "" && g.Order != nil {
		g.Members = append(g.Members, metrics.Member{Key: g.Other})
	}
}

// gather divides the values that occur in a figure into those that it names, and the rest. A value needs min_rows rows
// of the dataset to be named and, unless it is public anyway, minCount.
func (d *Data) gather(groups []*Group, values []string, minCount int64) names {
	g, n := groups[0], names{keys: values, all: values}
	if g.Other == "" && minCount == 0 {
		return n
	}
	rows, isPublic := d.rowsWith(groups), d.publicValues(g)
	isRare := func(key string) bool { return rows[key] < g.MinRows || rows[key] < minCount && !isPublic(key) }
	other := g.Other
	for key := range rows {
		if other == "" && isRare(key) {
			other, cmp.Or(g.unbound, g).Merged = metrics.DefaultOther, true
		}
	}
	n.keys = slices.DeleteFunc(slices.Clone(values), func(value string) bool {
		return isRare(fold.Key(value)) || fold.Equal(value, other)
	})
	if len(n.keys) < len(values) {
		n.other = other
	}
	return n
}

// rowsWith counts the dataset's rows that have each value, by fold.Key. Over a group of columns it takes the highest
// count, since one person may give the same answer in all.
func (d *Data) rowsWith(groups []*Group) map[string]int64 {
	most := map[string]int64{}
	for _, g := range groups {
		texts, err := d.Eval.Texts(g.Exprs[0])
		if err != nil {
			return nil
		}
		rows := map[string]int64{}
		for _, term := range measure.Tally(texts.Vector, d.Weights, rowexpr.Select(d.Rows)) {
			for key := range texts.Answers(term.Code) {
				rows[key] += term.Times
				most[key] = max(most[key], rows[key])
			}
		}
	}
	return most
}

// publicValues returns the test of whether a value, by fold.Key, is known without the dataset's rows.
func (d *Data) publicValues(g *Group) func(key string) bool {
	known := map[string]int64{}
	for _, part := range g.Standard {
		known[fold.Key(part.Key)] = 1
	}
	for _, other := range d.Published {
		at := slices.IndexFunc(other.groups, func(own *Group) bool { return own.Name == g.Name && !own.Broken })
		if at >= 0 && rowexpr.Unbound(other.groups[at].Parts) == nil && other.Publishes(other.groups[at]) {
			maps.Copy(known, other.rowsWith(other.groups[at:at+1]))
		}
	}
	isLent := d.Lends(g.ValuesColumn())
	return func(key string) bool { return isLent || known[key] > 0 }
}
