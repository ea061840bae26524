package groups

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/metrics"
)

// top has a member for each of the rows with the smallest numbers, keyed by the dataset's key.
var top = &form{
	name: "top", settings: []string{"sort", "among", "attributes", "links"}, keys: metrics.DatasetRows, ordered: true,
	subject: func(g *metrics.Group) string { return g.Sort },
	read:    readTop, compile: compileTop, members: topMembers, join: refuseJoin,
}

func readTop(g *Group, t *tomlfile.Table) {
	t.Require("sort")
	g.Top, g.Sort, g.Among = t.Int("top"), t.String("sort"), t.Setting("among").Text
	if g.Top < 1 || g.Top > MaxMembers {
		t.Errorf("top", "top is out of range; write a number from 1 to %d", MaxMembers)
	}
	g.readAttributes(t)
}

func compileTop(g *Group, c Compiler) {
	g.add(c, g.setting("sort", g.Sort), rowexpr.Number)
	g.add(c, g.setting("among", g.Among), rowexpr.Condition)
	g.compileAttributes(c)
	if c.Key == nil {
		const message = "the members of %s are keyed by the dataset's key, which is not set; add key to [dataset]"
		g.fail(c, g.Pos, fmt.Errorf(message, g.Name))
		return
	}
	for _, column := range c.Key {
		g.others = append(g.others, rowexpr.Column(column, c.KeyPos))
	}
	g.refuseColumnGroups(c)
}

func topMembers(d *Data, g *Group, _ rowexpr.Set) (rowexpr.Group, error) {
	numbers, err := d.Eval.Numbers(g.Exprs[0])
	if err != nil {
		return nil, err
	}
	among, err := d.among(g)
	if err != nil {
		return nil, err
	}
	if !d.hasColumns(g) {
		return nil, diag.ErrReported // by the engine's check of the header
	}
	rows := smallest(numbers, among.True.And(d.Rows), g.Top+1)
	if len(rows) > g.Top && numbers.At(rows[g.Top-1]).Compare(numbers.At(rows[g.Top])) == 0 {
		in, out, t := rows[g.Top-1], rows[g.Top], d.Table
		d.Problems.Flag(diag.TiedTop.Of(g.Name), g.Pos,
			"%s has a tie for its last place, and only the order of the file puts %s (%s) in it and leaves %s (%s) out; raise top, or add a second number to sort that breaks the tie",
			g.Name, diag.Quote(t.KeyAt(d.key, in)), t.Pos(in), diag.Quote(t.KeyAt(d.key, out)), t.Pos(out))
	}
	return d.oneRowEach(g, rows[:min(len(rows), g.Top)], d.key)
}

// among evaluates a group's among. Without one, all rows meet it.
func (d *Data) among(g *Group) (rowexpr.Truth, error) {
	if g.Among == "" {
		return rowexpr.Truth{True: d.Eval.All, Unknown: d.Eval.None}, nil
	}
	return d.Eval.Condition(g.Exprs[len(g.Exprs)-1])
}

// smallest returns the n rows with the smallest numbers, in order; of equal numbers the earlier row comes first.
// It gathers up to 2n rows at a time, and then drops the worse half.
func smallest(numbers rowexpr.Numbers, rows rowexpr.Set, n int) []int {
	var kept []int
	var limit decimal.Number // the largest of n numbers that are known to be kept
	trim := func() {
		slices.SortFunc(kept, func(a, b int) int { return cmp.Or(numbers.At(a).Compare(numbers.At(b)), a-b) })
		kept = kept[:min(len(kept), n)]
	}
	for row := range rows.Rows() {
		if value := numbers.At(row); !value.Known() || limit.Known() && value.Compare(limit) >= 0 {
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
