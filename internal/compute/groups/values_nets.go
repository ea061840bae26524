package groups

import (
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/metrics"
)

// This file adds the members that hold the rows of several values.

const maxNets = 100

func (g *Group) readNets(t *tomlfile.Table) {
	nets, listed := t.Table("nets"), g.MemberKeys()
	taken := fold.NewSet(append(listed, g.Other, "")...)
	for _, key := range nets.Keys() {
		nets.Require(key)
		net := metrics.Net{Key: fold.Trim(key), Members: nets.Strings(key)}
		if taken.Has(key) {
			nets.Errorf(key, "a net needs a key of its own, and %s is empty or taken; rename it", diag.Quote(key))
		}
		for _, member := range net.Members {
			if g.Order != nil && !fold.Contains(listed, member) {
				nets.Errorf(key, "%v", diag.Unknown("member of "+g.Name, member, listed))
			}
		}
		taken.Add(key)
		g.Nets = append(g.Nets, net)
	}
	if len(g.Nets) > maxNets {
		t.Errorf("nets", "the group has more than the limit of %d nets; remove some", maxNets)
	}
}

// NamedValues lists the values that report.toml expects the data to have, by the key that names them.
func (g *Group) NamedValues() (key string, values []string) {
	if g.Order != nil {
		return "order", g.Order
	}
	for _, net := range g.Nets {
		values = append(values, net.Members...)
	}
	return "nets", slices.DeleteFunc(values, func(value string) bool { return fold.Equal(value, g.Other) })
}

// withNets adds a group's nets to its members. A row is in a net if that lists one of its answers, or the member that
// an answer went into.
func (d *Data) withNets(g *Group, members rowexpr.Group, texts rowexpr.Texts, n names) (rowexpr.Group, error) {
	if g.Nets == nil {
		return members, nil
	}
	named, keys := fold.NewSet(n.keys...), make([]string, len(g.Nets))
	places := rowexpr.Vector[[]int]{Values: make([][]int, len(texts.Values)), Codes: texts.Codes}
	for i, net := range g.Nets {
		if named.Has(net.Key) || fold.Equal(net.Key, n.other) {
			return nil, diag.At(g.places["nets"], "%s is a member of %s already; give the net another key",
				diag.Quote(net.Key), g.Name)
		}
		listed := fold.NewSet(net.Members...)
		keys[i] = net.Key
		for code, whole := range texts.Keys {
			if whole != "" && places.Values[code] == nil {
				places.Values[code] = []int{}
			}
			for key := range texts.Answers(uint32(code)) {
				if listed.Has(key) || !named.Has(key) && n.other != "" && listed.Has(n.other) {
					places.Values[code] = append(places.Values[code], i)
				}
			}
		}
	}
	return rowexpr.WithNets(members, d.Eval.Overlapping(keys, places)), nil
}
