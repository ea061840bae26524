package engine

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/input/dataset"
)

func (e *engine) topMembers(n *named) (rowexpr.Group, error) {
	numbers, err := e.ev.Numbers(n.exprs[0])
	if err != nil {
		return nil, err
	}
	among, err := e.topAmong(n)
	if err != nil {
		return nil, err
	}
	for _, column := range n.others {
		if e.table.Column(column.ColumnName()) == nil {
			return nil, diag.ErrReported // by checkNames
		}
	}
	// Every row starts with the code 0, in no member, and each chosen one gets a code of its own.
	places := rowexpr.Vector[int]{Values: []int{rowexpr.ToNone}, Codes: &dataset.Codes{Wide: make([]uint32, e.table.Rows)}}
	n.result.Members = nil
	seen := fold.Set{}
	rows := smallest(numbers, among.True.And(e.rows), n.group.Top+1)
	if last := n.group.Top - 1; len(rows) > n.group.Top && decimal.Compare(numbers.At(rows[last]), numbers.At(rows[last+1])) == 0 {
		e.problems.Flag(diag.TiedTop.Of(n.name), n.pos, "%s has a tie for its last place, and only the order of the file puts %s (%s) in it and leaves %s (%s) out; raise top, or add a second number to sort that breaks the tie",
			n.name, diag.Quote(e.table.KeyAt(e.dataset.Key, rows[last])), e.table.Pos(rows[last]), diag.Quote(e.table.KeyAt(e.dataset.Key, rows[last+1])), e.table.Pos(rows[last+1]))
	}
	for place, row := range rows[:min(len(rows), n.group.Top)] {
		member, err := n.group.memberAt(e.table, e.dataset.Key, row)
		if err != nil {
			return nil, err
		}
		if seen.Has(member.Key) {
			return nil, diag.At(e.table.Pos(row), "two members of %s have the key %s, once its cells are joined by spaces; choose another key", n.name, diag.Quote(member.Key))
		}
		seen.Add(member.Key)
		n.result.Members = append(n.result.Members, member)
		places.Codes.Wide[row], places.Values = uint32(len(places.Values)), append(places.Values, place)
	}
	return e.ev.Partition(n.keys(), places), nil
}

// topAmong evaluates the among of a top group. Without one, all rows meet it.
func (e *engine) topAmong(n *named) (rowexpr.Truth, error) {
	if n.group.Among == "" {
		return rowexpr.Truth{True: e.ev.All, Unknown: e.ev.None}, nil
	}
	return e.ev.Condition(n.exprs[1])
}

// smallest returns at most n of the rows, in the order of their numbers and,
// where those are equal, of the file. It keeps up to 2n, and then drops the worse half.
func smallest(numbers rowexpr.Numbers, rows rowexpr.Set, n int) []int {
	var kept []int
	var limit *big.Rat // the largest of n numbers that are known to be kept
	trim := func() {
		slices.SortFunc(kept, func(a, b int) int { return cmp.Or(decimal.Compare(numbers.At(a), numbers.At(b)), a-b) })
		kept = kept[:min(len(kept), n)]
	}
	for row := range rows.Rows() {
		if value := numbers.At(row); value == nil || limit != nil && decimal.Compare(value, limit) >= 0 {
			continue
		}
		kept = append(kept, row)
		if len(kept) == 2*n {
			trim()
			limit = numbers.At(kept[n-1])
		}
	}
	trim()
	return kept
}
