package figures

import (
	"cmp"
	"slices"

	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/formula"
	"github.com/imprint/imprint/internal/measure"
)

// maxMemberBits bounds the members that have a condition each, times the
// dataset's rows, at 1 GiB: each keeps a set of rows.
const maxMemberBits = 8 << 30

// membersOf returns a group's members for a figure's base. The base is nil in
// an expression, where a group spans all rows and need not hold each of them.
func (e *engine) membersOf(n *named, base formula.Set) (formula.Group, error) {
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

func (e *engine) findMembers(n *named, base formula.Set) (formula.Group, error) {
	if n.definition != nil {
		t, err := e.ev.Definition(n.exprs[0])
		if err != nil {
			return nil, err
		}
		return e.ev.YesNo(t), nil
	}
	switch n.group.Form {
	case "values":
		return e.valueMembers(n, base)
	case "bins":
		return e.binMembers(n, base)
	case "top":
		return e.topMembers(n)
	}
	return e.conditionMembers(n)
}

// conditionMembers evaluates the forms members and each.
func (e *engine) conditionMembers(n *named) (formula.Group, error) {
	if limit := maxMemberBits / int64(e.table.Rows); int64(len(n.exprs)) > limit {
		return nil, diag.At(n.pos, "%s has %d members with a condition each, and the limit for this dataset is %d; use values or bins", n.name, len(n.exprs), limit)
	}
	truths := make([]formula.Truth, len(n.exprs))
	for i, when := range n.exprs {
		t, err := e.ev.Condition(when)
		if err := cmp.Or(err, e.ctx.Err()); err != nil {
			return nil, err
		}
		truths[i] = t
	}
	return formula.Conditions(n.keys(), truths), nil
}

func (n *named) keys() []string {
	var keys []string
	for _, m := range n.result.Members {
		keys = append(keys, m.Key)
	}
	return keys
}

// sizeOf returns the function that counts a group's members in a base.
func (e *engine) sizeOf(n *named) (func(formula.Selection) int, error) {
	if n.group == nil || n.group.Form != "values" || n.group.Order != nil { // the same in every base
		g, err := e.membersOf(n, nil)
		return func(formula.Selection) int { return len(g.Members()) }, err
	}
	// The values are only counted, so there may be more than maxMembers.
	folded, err := e.ev.Keys(n.exprs[0])
	column, tally := e.table.Column(n.group.Values), measure.Tally(folded, e.weights)
	return func(base formula.Selection) int { return len(spellings(column, folded, tally(base))) }, err
}

// firstStray returns the first row of a base that belongs to no member, or -1.
func firstStray(places formula.Vector[int], base formula.Set) int {
	if slices.Contains(places.Values, formula.ToNone) {
		for row := range base.Rows() {
			if places.At(row) == formula.ToNone {
				return row
			}
		}
	}
	return -1
}
