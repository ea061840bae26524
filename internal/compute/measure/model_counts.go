package measure

import (
	"fmt"
	"slices"

	"github.com/imprint/imprint/internal/compute/disclosure"
	"github.com/imprint/imprint/internal/compute/rowexpr"
)

// This file says which counts of rows a model gives away, for a dataset that has a min_count.

// tell lists the counts that the estimates follow from: the rows of each member, alone and with each outcome, and the
// totals of the numbers. The two values of a number such as 0 and 1 are members too. It refuses a small count.
func (b *modelBase) tell(basis *Basis) (err error) {
	m, used := b.shared, rowexpr.SelectRows(b.Rows)
	add := func(subject string, counts ...*disclosure.Count) {
		if err == nil && slices.ContainsFunc(counts, (*disclosure.Count).IsSmall) {
			err = fmt.Errorf(
				"%s has fewer than %d rows, alone or with one outcome, and the model would give that number away; merge small members, or remove the term",
				subject, m.Pool.MinCount)
		}
		basis.Tells = append(basis.Tells, counts...)
	}
	ofOutcome := told(m.outcome.disguises, used)
	outcomes, members := rowsOf(ofOutcome), make([][][]int32, len(m.terms))
	for i, t := range m.terms {
		for place, own := range b.members[i] {
			add(b.subject(i, place), b.withOutcomes(own.rows)...)
			members[i] = append(members[i], own.rows)
		}
		if t.Group != nil {
			continue
		}
		subject, ofTerm := "a value of "+t.Name, t.told(used)
		members[i] = rowsOf(ofTerm)
		add(subject, ofTerm...)
		for _, rows := range members[i] {
			add(subject, b.withOutcomes(rows)...)
		}
		for _, rows := range outcomes {
			add(subject, t.told(rowexpr.SelectRows(rows))...)
		}
	}
	add("the model", ofOutcome...)
	basis.Guards = b.smallCrossings(members, append(outcomes, b.Rows))
	return err
}

// told returns what a number gives away of some rows. In how many of them it is not 0 matters only if those are few.
func (t term) told(rows rowexpr.Selection) []*disclosure.Count {
	return slices.DeleteFunc(told(t.disguises, rows), func(c *disclosure.Count) bool {
		return c.Events != "" && !c.IsSmall()
	})
}

func (b *modelBase) withOutcomes(rows []int32) []*disclosure.Count {
	own := rowexpr.SelectRows(rows)
	return append(told(b.shared.outcome.disguises, own), b.shared.countOf(own))
}

// smallCrossings finds the small counts of the rows that are in members of two terms, and in one of some outcomes.
// With a term for their interaction, those follow from the model.
func (b *modelBase) smallCrossings(members [][][]int32, outcomes [][]int32) (small []*disclosure.Count) {
	for i, own := range members {
		for _, first := range own {
			for _, rows := range outcomes {
				narrowed := shared(first, rows)
				for _, second := range slices.Concat(members[:i]...) {
					if count := b.shared.countOf(rowexpr.SelectRows(shared(narrowed, second))); count.IsSmall() {
						small = append(small, count)
					}
				}
			}
		}
	}
	return small
}

// rowsOf lists the rows of those counts that are no sum of others.
func rowsOf(counts []*disclosure.Count) (all [][]int32) {
	for _, count := range counts {
		if count.Rows != nil {
			var rows []int32
			for row := range count.Rows {
				rows = append(rows, int32(row))
			}
			all = append(all, rows)
		}
	}
	return all
}

// shared returns the rows that two lists have in common. All three are in order.
func shared(a, b []int32) (both []int32) {
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] < b[0]:
			a = a[1:]
		case a[0] > b[0]:
			b = b[1:]
		default:
			both, a, b = append(both, a[0]), a[1:], b[1:]
		}
	}
	return both
}
