package engine

import (
	"cmp"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/compute/measure"
	"github.com/imprint/imprint/internal/compute/rowexpr"
)

// membersOf returns a group's members for a figure's base. The base is nil in
// an expression, where a group spans all rows and need not hold each of them.
func (e *engine) membersOf(n *named, base rowexpr.Set) (rowexpr.Group, error) {
	// What values and bins hold, or leave out, depends on the base.
	reusable := base == nil || n.form() != "values" && n.form() != "bins"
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

func (e *engine) findMembers(n *named, base rowexpr.Set) (rowexpr.Group, error) {
	switch n.form() {
	case "":
		t, err := e.ev.Definition(n.exprs[0])
		if err != nil {
			return nil, err
		}
		return e.ev.YesNo(t), nil
	case "values":
		keys, err := e.valueKeys([]*named{n}, []rowexpr.Set{base})
		if err != nil {
			return nil, err
		}
		return e.valueMembers(n, keys, base)
	case "bins":
		return e.binMembers(n, base)
	case "top":
		return e.topMembers(n)
	case "periods":
		return e.periodMembers(n)
	case "columns":
		return rowexpr.Conditions([]string{n.column}, []rowexpr.Truth{{True: e.ev.All, Unknown: e.ev.None}}), nil
	}
	return e.conditionMembers(n)
}

// evaluateUnused finds the faults of a group that no figure uses. Metrics describe
// every group, and the bundle's script checks each.
func (e *engine) evaluateUnused(n *named) error {
	bindings, err := e.bindings(rowexpr.Unbound(n.whole))
	for _, b := range bindings {
		if n.form() == "values" { // which may have any number of members
			_, err = e.ev.Texts(b.of(n).exprs[0])
		} else {
			_, err = e.membersOf(b.of(n), nil)
		}
		if err != nil {
			break
		}
	}
	return err
}

// checkMemberBits holds a group that keeps a set of rows for each member to maxMemberBits.
func (e *engine) checkMemberBits(n *named, members int) error {
	if limit := maxMemberBits / int64(e.table.Rows); int64(members) > limit {
		return diag.At(n.pos, "%s has %d members with a condition each, and the limit for this dataset is %d; use values or bins", n.name, members, limit)
	}
	return nil
}

// conditionMembers evaluates the forms members and each.
func (e *engine) conditionMembers(n *named) (rowexpr.Group, error) {
	if err := e.checkMemberBits(n, len(n.exprs)); err != nil {
		return nil, err
	}
	truths := make([]rowexpr.Truth, len(n.exprs))
	for i, when := range n.exprs {
		t, err := e.ev.Condition(when)
		if err := cmp.Or(err, e.ctx.Err()); err != nil {
			return nil, err
		}
		truths[i] = t
	}
	return rowexpr.Conditions(n.keys(), truths), nil
}

func (n *named) keys() []string {
	var keys []string
	for _, m := range n.result.Members {
		keys = append(keys, m.Key)
	}
	return keys
}

// sizeOf returns the function that counts a group's members in a base.
func (e *engine) sizeOf(n *named) (func(rowexpr.Selection) int, error) {
	if n.form() == "columns" {
		return func(rowexpr.Selection) int { return len(n.result.Members) }, nil
	}
	if n.form() != "values" || n.group.Order != nil { // the same in every base
		g, err := e.membersOf(n, nil)
		return func(rowexpr.Selection) int { return len(g.Members()) }, err
	}
	// The values are only counted, so there may be more than maxMembers.
	texts, err := e.ev.Texts(n.exprs[0])
	tally := measure.NewTally(texts.Vector, e.weights)
	return func(base rowexpr.Selection) int {
		terms, done := tally.Count(base)
		defer done()
		return measure.Different(texts, terms)
	}, err
}

// firstStray returns the first row of a base that has a value which no member holds, or -1.
func firstStray(isStray rowexpr.Vector[bool], base rowexpr.Set) int {
	if slices.Contains(isStray.Values, true) {
		for row := range base.Rows() {
			if isStray.At(row) {
				return row
			}
		}
	}
	return -1
}
