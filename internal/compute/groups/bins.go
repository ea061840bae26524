package groups

import (
	"cmp"
	"slices"
	"sort"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/metrics"
)

// bins has a member for each band of a number, keyed by its lower bound.
var bins = &form{
	name: "bins", settings: []string{"from"}, keys: metrics.LowerBounds, perBase: true, ordered: true,
	subject: func(g *metrics.Group) string { return g.Bins },
	read:    readBins, members: binMembers,
	join: func(g, other *Group) error {
		g.Whole = g.Whole && other.Whole
		return nil
	},
	compile: func(g *Group, c Compiler) {
		g.add(c, g.setting("bins", g.Bins), rowexpr.Number)
		g.Whole = !slices.ContainsFunc(g.bounds(), decimal.Number.HasFraction) // until a row shows otherwise
	},
}

func readBins(g *Group, t *tomlfile.Table) {
	t.Require("bins", "from")
	g.Bins = t.String("bins")
	for i, value := range t.List("from") {
		bound := tomlfile.Decimal(value)
		if bound == "" || i > 0 && decimal.Parse(bound).Cmp(decimal.Parse(g.From[i-1])) <= 0 {
			t.Errorf("from", "from is not a rising list of numbers; write it like [0, 18, 65]")
			return
		}
		g.From, g.Members = append(g.From, bound), append(g.Members, metrics.Member{Key: bound})
	}
	g.checkMembers(t, "from")
}

func binMembers(d *Data, g *Group, base rowexpr.Set) (rowexpr.Group, error) {
	numbers, err := d.Eval.Numbers(g.Exprs[0])
	if err != nil {
		return nil, err
	}
	bounds := g.bounds()
	original := cmp.Or(g.unbound, g) // which the metrics hold
	original.Whole = original.Whole && firstRow(numbers, d.Rows, decimal.Number.HasFraction) < 0
	places := rowexpr.Apply(numbers, func(value decimal.Number) int {
		if !value.Known() {
			return rowexpr.ToUnknown
		}
		above := sort.Search(len(bounds), func(i int) bool { return bounds[i].Compare(value) > 0 })
		if above == 0 {
			return rowexpr.ToNone
		}
		return above - 1
	})
	if stray := firstRow(places, base, func(place int) bool { return place == rowexpr.ToNone }); stray >= 0 {
		return nil, diag.At(g.places["from"],
			"%s (%s) is below the first bin, %s; add a lower bound to from, or exclude the row with among",
			numbers.At(stray), d.Table.Pos(stray), g.From[0])
	}
	return d.Eval.Partition(g.From, places), nil
}

func (g *Group) bounds() (bounds []decimal.Number) {
	for _, bound := range g.From {
		bounds = append(bounds, cmp.Or(decimal.ParseShort(bound), decimal.Of(decimal.Parse(bound))))
	}
	return bounds
}
