package groups

import (
	"cmp"

	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/metrics"
)

// listed has the members that the author lists, each with its condition.
var listed = &form{
	name: "members", keys: metrics.ListedNames, conditional: true, members: conditionMembers,
	read: func(g *Group, t *tomlfile.Table) {
		t.Require("members")
		for _, member := range t.Tables("members") {
			member.Require("key", "when")
			key := fold.Trim(member.String("key"))
			g.Members = append(g.Members, metrics.Member{Key: key, When: member.String("when")})
			g.listed = append(g.listed, member.Pos("when"))
			member.Done()
		}
		g.checkMembers(t, "members")
	},
	compile: func(g *Group, c Compiler) {
		for i, m := range g.Members {
			g.add(c, tomlfile.Setting{Text: m.When, Pos: g.listed[i]}, rowexpr.Condition)
		}
	},
}

// conditionMembers evaluates a group that has a condition for each member.
func conditionMembers(d *Data, g *Group, _ rowexpr.Set) (rowexpr.Group, error) {
	if err := d.checkMemberBits(g, len(g.Exprs)); err != nil {
		return nil, err
	}
	truths := make([]rowexpr.Truth, len(g.Exprs))
	for i, when := range g.Exprs {
		t, err := d.Eval.Condition(when)
		if err := cmp.Or(err, d.Ctx.Err()); err != nil {
			return nil, err
		}
		truths[i] = t
	}
	return rowexpr.Conditions(g.MemberKeys(), truths), nil
}
