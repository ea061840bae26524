package rowexpr

import (
	"iter"
	"slices"

	"github.com/imprint/imprint/internal/base/decimal"
)

// Where a row belongs in a partition, if not to a member.
const (
	ToUnknown = -1
	ToNone    = -2
)

// fewMembers is the most members that get a set each: 32 sets, at one bit a row, take the room of one list of rows.
const fewMembers = 32

// A partition is a group of several members in which each row has at most one.
// It costs the same however many members it has.
type partition struct {
	members []Member
	places  Vector[int]
}

// Partition returns the group in which each row is in one member: places gives its index in keys, ToUnknown or ToNone.
func (ev *Evaluator) Partition(keys []string, places Vector[int]) Group {
	g := &partition{places: places}
	unknown := g.any(ev).Unknown
	for _, key := range keys {
		g.members = append(g.members, Member{key, &unknown})
	}
	if len(keys) > fewMembers {
		return g
	}
	few := sets{members: g.members, disjoint: g} // a set for each member is quicker, at 64 rows a step
	for range keys {
		few.rows = append(few.rows, NoRows(ev.table.Rows))
	}
	for rows, codes := range places.Batches(Select(ev.All)) { // each batch starts on a word of the sets
		for at := 0; at < len(rows); at += 64 {
			var words [outside + fewMembers]uint64
			for bit, code := range codes[at:min(at+64, len(codes))] {
				words[outside+places.Values[code]] |= 1 << bit
			}
			for place, set := range few.rows {
				set[rows[at]/64] = words[outside+place]
			}
		}
	}
	return few
}

func (g *partition) Members() []Member { return g.members }

func (g *partition) Divide(base Selection) iter.Seq2[int, Selection] {
	outer, size := base.inDivision(), outside+len(g.members)
	inner := answer(outer, g, func() *division {
		return &division{rows: outer.rows, by: append(slices.Clip(outer.by), g), parts: outer.parts * size}
	})
	return func(yield func(int, Selection) bool) {
		for place := range g.members {
			if !yield(place, Selection{division: inner, part: base.part*size + outside + place}) {
				return
			}
		}
	}
}

// where tests the place of each row, unless that is unknown.
func (g *partition) where(ev *Evaluator, test func(place int) bool) Truth {
	return ev.truth(Apply(g.places, func(place int) verdict {
		if place == ToUnknown {
			return isUnknown
		}
		return verdictOf(test(place))
	}))
}

func (g *partition) has(ev *Evaluator, member int) Truth {
	return g.where(ev, func(place int) bool { return place == member })
}

func (g *partition) any(ev *Evaluator) Truth {
	return g.where(ev, func(place int) bool { return place != ToNone })
}

func (g *partition) all(ev *Evaluator) Truth { return Truth{ev.None, *g.members[0].Unknown} }

func (g *partition) count(*Evaluator) Numbers {
	return Apply(g.places, func(place int) decimal.Number {
		switch place {
		case ToUnknown:
			return decimal.Number{}
		case ToNone:
			return decimal.Int(0)
		}
		return decimal.Int(1)
	})
}
