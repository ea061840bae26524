package engine

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/memberorder"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/input/dataset"
)

// This file gives the members of a group of values their one order, which cells, calculations, tables and charts all keep.

// orderKeys sorts a figure's members, which are in the order of their code points unless the author listed them. The figure
// records an order that takes more than reading numbers, and a release is computed again in the order that it recorded.
func (e *engine) orderKeys(pl *plan, n *named, keys []string) []string {
	if n.group.Order != nil {
		return keys
	}
	column := e.table.Column(n.exprs[0].ColumnName())
	plain, areNumbers := e.asNumbers(keys, column)
	var own []string
	switch published := e.published; {
	case published != nil && published.Figures[pl.name] != nil:
		own = published.Figures[pl.name].MemberOrder[n.name]
	case column != nil && column.Date != "":
		own = memberorder.MemberOrder(plain, column.Date)
	case !areNumbers:
		own = memberorder.MemberOrder(plain, "")
	}
	if slices.Equal(own, plain) || !slices.Equal(slices.Sorted(slices.Values(own)), keys) {
		return plain
	}
	if pl.MemberOrder == nil {
		pl.MemberOrder = map[string][]string{}
	}
	pl.MemberOrder[n.name] = own
	return own
}

// asNumbers sorts keys as numbers if all are, and else returns them as they are. The column is nil for computed keys.
func (e *engine) asNumbers(keys []string, column *dataset.Column) (sorted []string, areNumbers bool) {
	numbers := map[string]*big.Rat{}
	for _, key := range keys {
		numbers[key] = decimal.Parse(key)
		if column != nil {
			numbers[key] = e.table.SortingNumber(column, key)
		}
		if numbers[key] == nil {
			return keys, false
		}
	}
	return slices.SortedStableFunc(slices.Values(keys), func(a, b string) int { return numbers[a].Cmp(numbers[b]) }), true
}

// follow checks a calc or claim that goes from each of a group's members to the next, as previous and running do.
func (e *engine) follow(name string, pos diag.Pos, function, group string, members []string) error {
	n := e.names[fold.Key(group)]
	if e.early || n.group == nil {
		return nil
	}
	sequence, fromData := memberorder.SequenceOf(e.result.Metrics, group, members), n.form() == "values" && n.group.Order == nil
	if sequence.Doubt != 0 && !e.haveOrder(n, members) {
		return fmt.Errorf("%s() goes along %s, whose members have no known order (%s); list them in its order or, if they are dates, set their format under [columns]",
			function, group, diag.Some(members))
	}
	mayCycle, first := fromData && sequence.Step == "", 0 // its members name no year
	if mayCycle {
		first = e.startOfRound(n, members)
	}
	switch id, at := diag.UnevenSteps.Of(name), sequence.UnevenStep(); {
	case memberorder.RunsBackwards(members):
		e.problems.Flag(id, pos, "the members of %s run backwards in time (%s), and %s() follows them; list them from the earliest", group, diag.Some(members), function)
	case first > 0:
		e.problems.Flag(id, pos, "the rows start at %s and go round to %s, but %s() starts at %[2]s; give %[4]s an order, or add the year to its values",
			diag.Quote(members[first]), diag.Quote(members[0]), function, group)
	case at > 0 && function == "running" && mayCycle && sequence.Timed:
		e.problems.Flag(id, pos, "running() goes from %s to %s, and members lack between them; give %s an order, which says where it starts", diag.Quote(members[at-1]), diag.Quote(members[at]), group)
	case at > 0 && function == "previous" && (fromData || sequence.Timed):
		e.problems.Flag(id, pos, "previous() sets %s against %s, a longer step than others along %s; for dates, make it a group of periods, which has a member for each, or else list the lacking members in order and in unseen",
			diag.Quote(members[at]), diag.Quote(members[at-1]), group)
	}
	return nil
}

// startOfRound returns the member of a group of values at which the rows start, if they go
// from each member to the next and from the last to the first, as the months of a fiscal year do. Otherwise it is 0.
func (e *engine) startOfRound(n *named, members []string) int {
	const months = 12
	if len(members) < 3 || len(members) > months {
		return 0
	}
	texts, err := e.ev.Texts(n.exprs[0])
	if err != nil {
		return 0
	}
	places := rowexpr.Apply(texts.Vector, func(text string) int {
		return slices.IndexFunc(members, func(member string) bool { return fold.Equal(member, text) })
	})
	first, last := -1, -1
	for row := range e.rows.Rows() {
		switch place := places.At(row); {
		case place < 0 || place == last:
		case first < 0:
			first, last = place, place
		case place == (last+1)%len(members):
			last = place
		default:
			return 0
		}
	}
	return max(first, 0)
}

// haveOrder reports whether orderKeys knows how some members of a group of values follow each other.
func (e *engine) haveOrder(n *named, members []string) bool {
	_, areNumbers := e.asNumbers(members, e.table.Column(n.exprs[0].ColumnName()))
	return areNumbers || memberorder.MemberOrder(members, "") != nil
}
