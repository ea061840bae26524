package figures

import (
	"cmp"
	"math/big"
	"slices"
	"sort"

	"github.com/imprint/imprint/internal/dataset"
	"github.com/imprint/imprint/internal/decimal"
	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/fold"
	"github.com/imprint/imprint/internal/formula"
)

// maxMemberBits bounds a group's members times the dataset's rows, at 1 GiB.
const maxMemberBits = 8 << 30

// membersOf returns a group's members for a figure's base. The base is nil in
// an expression, where a group spans all rows and need not hold each of them.
func (e *engine) membersOf(n *named, base formula.Set) ([]formula.Member, error) {
	// What values and bins hold, or leave out, depends on the base.
	reusable := base == nil || n.group == nil || n.group.Form != "values" && n.group.Form != "bins"
	if members, ok := e.members[n]; ok && reusable {
		return members, nil
	}
	n.evaluated = true
	members, err := e.findMembers(n, base)
	if err == nil && reusable {
		e.members[n] = members
	}
	return members, err
}

func (e *engine) findMembers(n *named, base formula.Set) ([]formula.Member, error) {
	if n.definition != nil {
		t, err := e.ev.Definition(n.exprs[0])
		if err != nil {
			return nil, err
		}
		return []formula.Member{{Key: "yes", Truth: t}, {Key: "no", Truth: t.Not(e.ev.All)}}, nil
	}
	if err := e.checkSize(n, max(len(n.result.Members), n.group.Top)); err != nil {
		return nil, err
	}
	switch n.group.Form {
	case "values":
		return e.valueMembers(n, base)
	case "bins":
		return e.binMembers(n, base)
	case "top":
		return e.topMembers(n)
	}
	members := make([]formula.Member, len(n.exprs))
	for i, when := range n.exprs {
		t, err := e.ev.Condition(when)
		err = cmp.Or(err, e.ctx.Err())
		if err != nil {
			return nil, err
		}
		members[i] = formula.Member{Key: n.result.Members[i].Key, Truth: t}
	}
	return members, nil
}

func (e *engine) checkSize(n *named, members int) error {
	if limit := min(maxMembers, maxMemberBits/int64(e.table.Rows)); int64(members) > limit {
		return diag.At(n.pos, "%s has %d members, and the limit for this dataset is %d; use bins or top, or narrow the figure with among", n.name, members, limit)
	}
	return nil
}

// Where a value belongs, if not to a member.
const (
	toUnknown = -1
	toNone    = -2
)

// partition gives each row to the member that its value belongs to. It also
// returns the first row of the base whose value belongs to none, or -1.
func (e *engine) partition(keys []string, where formula.Vector[int], base formula.Set) ([]formula.Member, int) {
	unknown, stray := formula.NoRows(e.table.Rows), formula.NoRows(e.table.Rows)
	sets := []formula.Set{stray, unknown}
	var members []formula.Member
	for _, key := range keys {
		sets = append(sets, formula.NoRows(e.table.Rows))
		members = append(members, formula.Member{Key: key, Truth: formula.Truth{True: sets[len(sets)-1], Unknown: unknown}})
	}
	for row := range e.table.Rows {
		sets[where.Values[where.Code(row)]-toNone].Add(row)
	}
	if base == nil {
		return members, -1
	}
	return members, stray.And(base).First()
}

func (e *engine) valueMembers(n *named, base formula.Set) ([]formula.Member, error) {
	folded, err := e.ev.Keys(n.exprs[0])
	if err != nil {
		return nil, err
	}
	column, keys := e.table.Column(n.group.Values), n.keys()
	if keys == nil {
		keys = e.distinct(column, folded, base)
		if err := e.checkSize(n, len(keys)); err != nil {
			return nil, err
		}
		sortKeys(keys, e.table)
		e.lintKeys(n, keys)
	}
	index := map[string]int{"": toUnknown}
	for i, key := range keys {
		index[fold.Key(key)] = i
	}
	where := formula.Vector[int]{Codes: folded.Codes}
	for _, key := range folded.Values {
		at, ok := index[key]
		if !ok {
			at = toNone
		}
		where.Values = append(where.Values, at)
	}
	members, stray := e.partition(keys, where, base)
	if stray >= 0 {
		return nil, diag.At(n.group.positions["order"], "order leaves out %s (%s); add it, correct the cell, or exclude the row with among", diag.Quote(column.Cell(stray)), e.table.Pos(stray))
	}
	return members, nil
}

func (n *named) keys() []string {
	var keys []string
	for _, m := range n.result.Members {
		keys = append(keys, m.Key)
	}
	return keys
}

// distinct returns the commonest spelling of each filled value in the base.
// A tie goes to the first by code point, so the order of rows does not matter.
func (e *engine) distinct(column *dataset.Column, folded formula.Vector[string], base formula.Set) []string {
	if base == nil {
		base = e.rows
	}
	counts := e.tally(folded.Code, len(folded.Values), base)
	best := map[string]int{}
	for code, key := range folded.Values {
		other, seen := best[key]
		if key != "" && counts[code] > 0 && (!seen || cmp.Or(cmp.Compare(counts[code], counts[other]), cmp.Compare(column.Values[other], column.Values[code])) > 0) {
			best[key] = code
		}
	}
	var keys []string
	for _, code := range best {
		keys = append(keys, column.Values[code])
	}
	return keys
}

func sortKeys(keys []string, table *dataset.Table) {
	slices.Sort(keys)
	numbers := map[string]*big.Rat{}
	for _, key := range keys {
		numbers[key] = dataset.ParseNumber(key, table.Dialect)
		if numbers[key] == nil {
			return
		}
	}
	slices.SortStableFunc(keys, func(a, b string) int { return numbers[a].Cmp(numbers[b]) })
}

func (e *engine) binMembers(n *named, base formula.Set) ([]formula.Member, error) {
	numbers, err := e.ev.Numbers(n.exprs[0])
	if err != nil {
		return nil, err
	}
	var bounds []*big.Rat
	for _, bound := range n.group.From {
		bounds = append(bounds, decimal.Parse(bound))
	}
	n.result.Whole = !slices.ContainsFunc(bounds, hasFraction) && e.allWhole(numbers)
	where := formula.Vector[int]{Codes: numbers.Codes}
	for _, value := range numbers.Values {
		at := toUnknown
		if value != nil {
			at = sort.Search(len(bounds), func(i int) bool { return decimal.Compare(bounds[i], value) > 0 }) - 1
			if at < 0 {
				at = toNone
			}
		}
		where.Values = append(where.Values, at)
	}
	members, stray := e.partition(n.group.From, where, base)
	if stray >= 0 {
		return nil, diag.At(n.group.positions["from"], "%s (%s) is below the first bin, %s; add a lower bound to from, or exclude the row with among",
			decimal.Exact(numbers.Values[numbers.Code(stray)]), e.table.Pos(stray), n.group.From[0])
	}
	return members, nil
}

func hasFraction(n *big.Rat) bool { return n != nil && !n.IsInt() }

// allWhole passes over the values that no row has.
func (e *engine) allWhole(numbers formula.Numbers) bool {
	if slices.ContainsFunc(numbers.Values, hasFraction) {
		for row := range e.rows.Rows() {
			if hasFraction(numbers.Values[numbers.Code(row)]) {
				return false
			}
		}
	}
	return true
}

func (e *engine) topMembers(n *named) ([]formula.Member, error) {
	numbers, err := e.ev.Numbers(n.exprs[0])
	among := formula.Truth{True: e.rows}
	if err == nil && len(n.exprs) > 1 {
		among, err = e.ev.Condition(n.exprs[1])
	}
	for _, column := range n.others {
		if err == nil && e.table.Column(formula.Uses(column).Columns[0].Name) == nil {
			err = diag.ErrReported
		}
	}
	if err != nil {
		return nil, err
	}
	value := func(row int) *big.Rat { return numbers.Values[numbers.Code(row)] }
	var best []int
	for row := range among.True.And(e.rows).Rows() {
		if value(row) == nil || len(best) == n.group.Top && value(row).Cmp(value(best[len(best)-1])) >= 0 {
			continue
		}
		at := sort.Search(len(best), func(i int) bool { return value(best[i]).Cmp(value(row)) > 0 })
		best = slices.Insert(best, at, row)[:min(len(best)+1, n.group.Top)]
	}
	members := make([]formula.Member, len(best))
	n.result.Members = nil
	for i, row := range best {
		member, err := n.group.memberAt(e.table, e.dataset.Key, row)
		if err != nil {
			return nil, err
		}
		n.result.Members = append(n.result.Members, member)
		members[i] = formula.Member{Key: member.Key, Truth: formula.Truth{True: formula.NoRows(e.table.Rows), Unknown: e.ev.None}}
		members[i].True.Add(row)
	}
	return members, nil
}
