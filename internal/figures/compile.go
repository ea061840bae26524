package figures

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/dataset"
	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/fold"
	"github.com/imprint/imprint/internal/formula"
	"github.com/imprint/imprint/internal/metrics"
)

// A program is a Spec with its expressions compiled.
type program struct {
	*Spec
	problems *diag.List
	sides    map[string]*dataset.Table // by file name; nil if unreadable
	names    map[string]*named         // by fold.Key
	named    []*named                  // in the order of the file
	stack    []string                  // the names being compiled
	require  []*formula.Expr           // nil where broken
	plans    []*plan
	planned  map[string]*plan // by fold.Key
	// lookalikes holds the words of expressions that may be meant as columns.
	lookalikes map[formula.ColumnUse]bool
}

// A named is a definition or a group, compiled. The two share one namespace.
type named struct {
	name       string
	pos        diag.Pos
	definition *definition
	group      *group
	result     *metrics.Group
	// exprs holds a definition's expression, each member's condition, the
	// expression of values or bins, or the sort and among of top.
	exprs                       []*formula.Expr
	others                      []*formula.Expr // what else it reads
	whole                       *formula.Expr   // exprs and others, for references to a group
	compiled, evaluated, broken bool
}

func (n *named) parts() []*formula.Expr { return slices.Concat(n.exprs, n.others) }

// A plan is a figure, compiled.
type plan struct {
	*figure
	expression, among *formula.Expr
	groups            []*named // by, then split or size
	broken            bool
}

func (p *plan) parts() []*formula.Expr {
	parts := []*formula.Expr{p.expression, p.among}
	for _, g := range p.groups {
		parts = append(parts, g.parts()...)
	}
	return parts
}

func (p *program) compile() {
	p.names, p.lookalikes = map[string]*named{}, map[formula.ColumnUse]bool{}
	for _, d := range p.definitions {
		p.named = append(p.named, &named{name: d.name, pos: d.pos, definition: d, broken: strings.TrimSpace(d.text) == ""})
	}
	for _, g := range p.groups {
		result := g.Group
		p.named = append(p.named, &named{name: g.name, pos: g.pos, group: g, result: &result, broken: g.broken})
	}
	for _, n := range p.named {
		p.names[fold.Key(n.name)] = n
	}
	for _, n := range p.named {
		p.problems.Add(n.pos, p.resolve(n))
	}
	for _, rule := range p.dataset.require {
		e, _ := p.expression(rule, formula.Condition, nil)
		p.require = append(p.require, e)
	}
	p.planned = map[string]*plan{}
	for _, f := range p.figures {
		pl, key := p.plan(f), fold.Key(f.name)
		p.plans, p.planned[key] = append(p.plans, pl), cmp.Or(p.planned[key], pl)
	}
}

// expression compiles a setting and reports its problem. An absent one is nil.
func (p *program) expression(s setting, want formula.Type, each func(string) (*formula.SideCell, error)) (*formula.Expr, bool) {
	if s.text == "" {
		return nil, true
	}
	for _, word := range formula.Lookalikes(s.text) {
		p.lookalikes[formula.ColumnUse{Name: word, Pos: s.pos}] = true
	}
	e, err := formula.Compile(s.text, s.pos, formula.Scope{Definition: p.definitionNamed, Group: p.partsOf, Each: each}, want)
	if p.problems.Add(s.pos, err) {
		return nil, false
	}
	return e, true
}

// resolve compiles a definition or group when it is first needed.
func (p *program) resolve(n *named) error {
	if at := slices.Index(p.stack, n.name); at >= 0 {
		return fmt.Errorf("%s refers to itself (%s → %[1]s); break the circle, and if a column has this name, rename the definition", n.name, strings.Join(p.stack[at:], " → "))
	}
	if len(p.stack) > formula.MaxDepth {
		return formula.ErrTooDeep
	}
	if !n.compiled && !n.broken {
		p.stack = append(p.stack, n.name)
		if n.definition != nil {
			n.add(p.expression(n.definition.setting, formula.Any, nil))
		} else {
			p.compileGroup(n)
		}
		p.stack, n.compiled, n.whole = p.stack[:len(p.stack)-1], true, formula.Parts(n.parts())
	}
	if n.broken {
		return diag.ErrReported
	}
	return nil
}

func (n *named) add(e *formula.Expr, ok bool) {
	if e != nil {
		n.exprs = append(n.exprs, e)
	}
	n.broken = n.broken || !ok
}

func (p *program) compileGroup(n *named) {
	switch g := n.group; g.Form {
	case "members":
		for i, m := range g.Members {
			n.add(p.expression(setting{m.When, g.listed[i]}, formula.Condition, nil))
		}
	case "values":
		n.add(formula.Column(g.Values, g.positions["values"]), true)
	case "bins":
		n.add(p.expression(g.setting("bins", g.Bins), formula.Number, nil))
	case "top":
		n.add(p.expression(g.setting("sort", g.Sort), formula.Number, nil))
		n.add(p.expression(g.setting("among", g.Among), formula.Condition, nil))
		if p.dataset.Key == "" {
			n.broken = p.problems.Add(g.pos, fmt.Errorf("the members of %s are keyed by the dataset's key, which is not set; add key to [dataset]", g.name))
			return
		}
		for _, column := range append(g.attributeColumns(), p.dataset.key) {
			n.others = append(n.others, formula.Column(column.text, column.pos))
		}
	case "each":
		n.broken = p.problems.Add(g.positions["each"], p.compileEach(n))
	}
}

func (p *program) definitionNamed(name string) (*formula.Expr, string, error) {
	n := p.names[fold.Key(name)]
	switch {
	case n == nil:
		return nil, "", nil
	case n.group != nil:
		return nil, "", fmt.Errorf(`%s is a group; write any(%[1]s), all(%[1]s), count(%[1]s) or %[1]s["key"]`, name)
	}
	if err := p.resolve(n); err != nil {
		return nil, "", err
	}
	return n.exprs[0], n.name, nil
}

// groupNamed finds a group, or a defined condition that serves as one.
func (p *program) groupNamed(name string) (*named, error) {
	n := p.names[fold.Key(name)]
	if n == nil {
		return nil, fmt.Errorf("%w (for a column's values, add a group with values = %s)", diag.Unknown("group", name, p.spellings()), diag.Quote(name))
	}
	if err := p.resolve(n); err != nil {
		return nil, err
	}
	if n.definition != nil && n.exprs[0].Type() != formula.Condition {
		return nil, fmt.Errorf("%s is not a condition, so it cannot serve as a group; add a group with bins or values", name)
	}
	return n, nil
}

func (p *program) partsOf(name string) (*formula.Expr, string, error) {
	n, err := p.groupNamed(name)
	if err != nil {
		return nil, "", err
	}
	return n.whole, n.name, nil
}

func (p *program) spellings() []string {
	var names []string
	for _, n := range p.named {
		names = append(names, n.name)
	}
	return names
}

func (p *program) plan(f *figure) *plan {
	own := *f
	pl, d := &plan{figure: &own, broken: f.broken}, &own.Definition
	want := formula.Any
	if f.measure != nil {
		want = f.measure.Expression
	}
	var measureOK, amongOK bool
	pl.expression, measureOK = p.expression(setting{d.Expression, f.measurePos}, want, nil)
	pl.among, amongOK = p.expression(setting{d.Among, f.amongPos}, formula.Condition, nil)
	pl.broken = pl.broken || !measureOK || !amongOK
	spell := func(pos diag.Pos, names ...string) (spelled []string) {
		for _, name := range names {
			if n, err := p.groupNamed(name); p.problems.Add(pos, err) {
				pl.broken = true
			} else {
				pl.groups, name = append(pl.groups, n), n.name
			}
			spelled = append(spelled, name)
		}
		return spelled
	}
	d.By, d.Split = spell(f.byPos, d.By...), spell(f.measurePos, d.Split...)
	if d.Group != "" {
		d.Group = spell(f.measurePos, d.Group)[0]
	}
	own.Uses = formula.Uses(pl.parts()...).Names
	for _, g := range pl.groups {
		own.Uses = append(own.Uses, g.name)
	}
	slices.Sort(own.Uses)
	own.Uses = slices.Compact(own.Uses)
	return pl
}

// usage is all that the report reads from the dataset, but for key and weight.
func (p *program) usage() formula.Usage {
	exprs := slices.Clone(p.require)
	for _, n := range p.named {
		exprs = append(exprs, n.parts()...)
	}
	for _, pl := range p.plans {
		exprs = append(exprs, pl.expression, pl.among)
	}
	return formula.Uses(exprs...)
}
