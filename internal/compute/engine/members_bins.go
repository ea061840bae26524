package engine

import (
	"math/big"
	"slices"
	"sort"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/compute/rowexpr"
)

func (e *engine) binMembers(n *named, base rowexpr.Set) (rowexpr.Group, error) {
	numbers, err := e.ev.Numbers(n.exprs[0])
	if err != nil {
		return nil, err
	}
	bounds := n.group.bounds()
	n.result.Whole = n.result.Whole && e.allWhole(numbers)
	places := rowexpr.Apply(numbers, func(value *big.Rat) int {
		if value == nil {
			return rowexpr.ToUnknown
		}
		above := sort.Search(len(bounds), func(i int) bool { return decimal.Compare(bounds[i], value) > 0 })
		if above == 0 {
			return rowexpr.ToNone
		}
		return above - 1
	})
	if stray := firstStray(rowexpr.Apply(places, func(place int) bool { return place == rowexpr.ToNone }), base); stray >= 0 {
		return nil, diag.At(n.group.positions["from"], "%s (%s) is below the first bin, %s; add a lower bound to from, or exclude the row with among",
			decimal.Brief(numbers.At(stray)), e.table.Pos(stray), n.group.From[0])
	}
	return e.ev.Partition(n.group.From, places), nil
}

func (g *group) bounds() (bounds []*big.Rat) {
	for _, bound := range g.From {
		bounds = append(bounds, decimal.Parse(bound))
	}
	return bounds
}

func hasFraction(n *big.Rat) bool { return n != nil && !n.IsInt() }

// allWhole reports whether every row that counts has a whole number, or none.
func (e *engine) allWhole(numbers rowexpr.Numbers) bool {
	if slices.ContainsFunc(numbers.Values, hasFraction) {
		for row := range e.rows.Rows() {
			if hasFraction(numbers.At(row)) {
				return false
			}
		}
	}
	return true
}
