package engine

import (
	"fmt"
	"slices"

	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/rowexpr"
)

func (p *program) compileGroup(n *named) {
	switch g := n.group; g.Form {
	case "members":
		for i, m := range g.Members {
			n.add(p.expression(setting{m.When, g.listed[i]}, rowexpr.Condition, nil))
		}
	case "values":
		n.add(p.compileValues(g))
	case "periods":
		n.add(p.expression(g.setting("periods", g.Periods), rowexpr.Date, nil))
	case "bins":
		n.add(p.expression(g.setting("bins", g.Bins), rowexpr.Number, nil))
		n.result.Whole = !slices.ContainsFunc(g.bounds(), hasFraction) // until a row shows otherwise
	case "top":
		n.add(p.expression(g.setting("sort", g.Sort), rowexpr.Number, nil))
		n.add(p.expression(g.setting("among", g.Among), rowexpr.Condition, nil))
		if p.dataset.Key == nil {
			n.broken = p.problems.Add(g.pos, fmt.Errorf("the members of %s are keyed by the dataset's key, which is not set; add key to [dataset]", g.name))
			return
		}
		for _, column := range g.attributeColumns() {
			n.others = append(n.others, rowexpr.Column(column.text, column.pos))
		}
		for _, column := range p.dataset.Key {
			n.others = append(n.others, rowexpr.Column(column, p.dataset.keyPos))
		}
	case "each":
		n.broken = p.problems.Add(g.positions["each"], p.compileEach(n))
	}
	if unbound := rowexpr.Unbound(n.exprs...); unbound != nil && (n.form() == "top" || n.form() == "periods") {
		n.broken = p.problems.Add(n.pos, fmt.Errorf("the members of %s would differ for each of the columns of %s; name one column", n.name, unbound[0]))
	}
}

// compileValues finds the column, definition or group of columns that values names.
func (p *program) compileValues(g *group) (*rowexpr.Expr, bool) {
	pos := g.positions["values"]
	if n := p.names[fold.Key(g.Values)]; n != nil && n.group != nil && n.form() != "columns" { // checkNames reports the clash
		return rowexpr.Column(g.Values, pos), true
	}
	e, err := rowexpr.Named(g.Values, pos, p.scope(nil), rowexpr.Any)
	if err == nil && e.Type() == rowexpr.Condition {
		err = fmt.Errorf("%s is a condition, which serves as a group by itself; name it in by or split", g.Values)
	}
	if p.problems.Add(pos, err) {
		return nil, false
	}
	return e, true
}
