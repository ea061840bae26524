package groups

import (
	"cmp"
	"math/big"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/compute/measure"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/metrics"
)

// This file holds a group's standard population, by which a figure weights the group's members.

func (g *Group) readStandard(t *tomlfile.Table) {
	standard, seen := t.Table("standard"), fold.Set{}
	for _, key := range standard.Keys() {
		weight := tomlfile.Decimal(standard.Value(key))
		switch number := decimal.Parse(weight); {
		case standard.IsTable(key):
			standard.Errorf(key, `a key that holds a dot needs quotes; write it like "40.59" = 265139`)
		case number == nil || number.Sign() <= 0:
			standard.Errorf(key, "the weight of %s is not a number above 0; write its size in the standard population",
				diag.Quote(key))
		case seen.Has(key):
			standard.Errorf(key, "the key %s is listed twice; remove one", diag.Quote(key))
		}
		seen.Add(key)
		g.Standard = append(g.Standard, metrics.StandardPart{Key: fold.Trim(key), Weight: weight})
	}
}

// Strata matches the members of a group with its standard. It also returns the rows of a base that are in a member.
func (d *Data) Strata(g *Group, found rowexpr.Group, base rowexpr.Set) (*measure.Standard, rowexpr.Set, error) {
	found = rowexpr.WithoutNets(found)
	pos, keys, total := g.places["standard"], rowexpr.Keys(found.Members()), new(big.Rat)
	weights, members := map[string]*big.Rat{}, fold.NewSet(keys...)
	var unknown error
	for _, part := range g.Standard {
		weights[fold.Key(part.Key)] = decimal.Parse(part.Weight)
		total.Add(total, decimal.Parse(part.Weight))
		if !members.Has(part.Key) && !g.IsFromData() {
			unknown = cmp.Or(unknown, diag.At(pos, "%v", diag.Unknown("member of "+g.Name, part.Key, keys)))
		}
	}
	var shares []*big.Rat
	inside := rowexpr.NoRows(d.Table.Rows)
	for place, rows := range found.Divide(rowexpr.Select(base)) {
		weight := weights[fold.Key(keys[place])]
		if weight == nil {
			return nil, nil, cmp.Or(unknown, diag.At(pos,
				"the standard of %s has no weight for its member %s; add one or, to leave those rows out, give the figure an among and the group an order without it",
				g.Name, diag.Quote(keys[place])))
		}
		if again := rows.And(inside).First(); again >= 0 {
			return nil, nil, diag.At(g.Pos,
				"the members of %s overlap: the row at %s is in %s and in an earlier one, so it would be weighted twice; make them exclusive",
				g.Name, d.Table.Pos(again), diag.Quote(keys[place]))
		}
		rows.AddTo(inside)
		shares = append(shares, new(big.Rat).Quo(weight, total))
	}
	return measure.NewStandard(found, shares, len(keys) < len(g.Standard)), inside, unknown
}
