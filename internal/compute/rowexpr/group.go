package rowexpr

import "iter"

// A Group is an ordered list of members, each of which holds some rows.
type Group interface {
	Members() []Member
	// Divide yields each member's place with the rows of base that it holds.
	Divide(base Selection) iter.Seq2[int, Selection]

	// The values of group["key"], any(group), all(group) and count(group).
	has(ev *Evaluator, member int) Truth
	any(ev *Evaluator) Truth
	all(ev *Evaluator) Truth
	count(ev *Evaluator) Numbers
}

// A Member is one key of a group.
type Member struct {
	Key string
	// Unknown holds the rows that may or may not be in the member. Members that
	// are in doubt about the same rows share the pointer, so work on it can be shared too.
	Unknown *Set
}

// Combinations yields each choice of one member from every group, with the rows
// of base that all of them hold. The list of members is reused from one to the next.
func Combinations(base Selection, groups []Group) iter.Seq2[[]Member, Selection] {
	return func(yield func([]Member, Selection) bool) {
		if len(groups) == 0 {
			yield(nil, base)
			return
		}
		last := groups[len(groups)-1]
		chosen := make([]Member, len(groups))
		for outer, rows := range Combinations(base, groups[:len(groups)-1]) {
			copy(chosen, outer)
			for place, part := range last.Divide(rows) {
				chosen[len(outer)] = last.Members()[place]
				if !yield(chosen, part) {
					return
				}
			}
		}
	}
}

// Keys lists the keys of members.
func Keys(members []Member) []string {
	keys := make([]string, len(members))
	for i, m := range members {
		keys[i] = m.Key
	}
	return keys
}

// InAny returns the rows that are in some member of a group.
func (ev *Evaluator) InAny(g Group) Set { return g.any(ev).True }

// Overlap returns the first of some rows that is in one of some members and in an earlier one, with the place of the
// later. The row is -1 if there is none.
func (ev *Evaluator) Overlap(g Group, rows Set, counts func(place int) bool) (row, place int) {
	taken := NoRows(ev.table.Rows)
	for place, part := range g.Divide(Select(rows)) {
		if !counts(place) {
			continue
		}
		if again := part.And(taken).First(); again >= 0 {
			return again, place
		}
		part.AddTo(taken)
	}
	return -1, 0
}
