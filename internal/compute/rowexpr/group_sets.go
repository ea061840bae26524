package rowexpr

import (
	"iter"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/input/dataset"
)

// sets is a group that keeps a set of rows for each member, so members may overlap.
type sets struct {
	members  []Member
	rows     []Set
	disjoint *partition // the same members, if they do not overlap; it divides a list of rows in one go
}

// Conditions returns the group that has a member for each key and its condition.
func Conditions(keys []string, truths []Truth) Group {
	var g sets
	for i, key := range keys {
		g.members, g.rows = append(g.members, Member{key, &truths[i].Unknown}), append(g.rows, truths[i].True)
	}
	return g
}

// Overlapping returns the group in which a row may be in several members: places gives their indexes in keys. A row
// whose places are nil is unknown to all.
func (ev *Evaluator) Overlapping(keys []string, places Vector[[]int]) Group {
	var g sets
	unknown := NoRows(ev.table.Rows)
	for _, key := range keys {
		g.members, g.rows = append(g.members, Member{key, &unknown}), append(g.rows, NoRows(ev.table.Rows))
	}
	for row := range ev.table.Rows {
		if places.At(row) == nil {
			unknown.Add(row)
		}
		for _, place := range places.At(row) {
			g.rows[place].Add(row)
		}
	}
	return g
}

// YesNo is a condition that serves as a group of two.
type YesNo struct{ sets }

// YesNo returns the group of the rows that meet a condition, and of those that fail it.
func (ev *Evaluator) YesNo(t Truth) YesNo {
	members := []Member{{"yes", &t.Unknown}, {"no", &t.Unknown}}
	return YesNo{sets{members: members, rows: []Set{t.True, t.Not(ev.All).True}}}
}

// UnknownAsNo returns the group in which the member no also holds the unknown rows.
func (g YesNo) UnknownAsNo() Group {
	return sets{members: g.members, rows: []Set{g.rows[0], g.rows[1].Or(*g.members[1].Unknown)}}
}

func (g sets) Members() []Member { return g.members }

func (g sets) Divide(base Selection) iter.Seq2[int, Selection] {
	if base.set == nil && g.disjoint != nil {
		return g.disjoint.Divide(base)
	}
	return func(yield func(int, Selection) bool) {
		for place, rows := range g.rows {
			if !yield(place, base.listed().And(rows)) {
				return
			}
		}
	}
}

func (g sets) has(_ *Evaluator, member int) Truth {
	return Truth{g.rows[member], *g.members[member].Unknown}
}

func (g sets) any(ev *Evaluator) Truth { return g.join(ev, Truth{ev.None, ev.None}, Truth.or) }

func (g sets) all(ev *Evaluator) Truth { return g.join(ev, Truth{ev.All, ev.None}, Truth.and) }

func (g sets) join(ev *Evaluator, result Truth, join func(Truth, Truth) Truth) Truth {
	for member := range g.members {
		result = join(result, g.has(ev, member))
	}
	return result
}

// count is unknown in a row that is unknown to any member.
func (g sets) count(ev *Evaluator) Numbers {
	codes, unknown := make([]uint32, ev.table.Rows), ev.None
	values := []decimal.Number{decimal.Int(0)}
	for i, m := range g.members {
		values = append(values, decimal.Int(int64(len(values))))
		unknown = unknown.Or(*m.Unknown)
		for row := range g.rows[i].Rows() {
			codes[row]++
		}
	}
	for row := range unknown.Rows() {
		codes[row] = uint32(len(values))
	}
	return Numbers{append(values, decimal.Number{}), &dataset.Codes{Wide: codes}}
}
