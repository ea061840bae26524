package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/metrics"
)

// A program is a Spec with its expressions compiled.
type program struct {
	*Spec
	problems            *diag.List
	published           *metrics.Metrics          // see Inputs
	early, fromExtracts bool                      // the published metrics have early rules; they have an extract
	sides               map[string]*dataset.Table // by file name; nil if unreadable
	names               map[string]*named         // by fold.Key
	named               []*named                  // in the order of the file
	stack               []string                  // the names being compiled
	byParts             map[*rowexpr.Expr]*named  // by their whole
	where               *rowexpr.Expr             // nil if there is none
	survey              surveyParts
	require             []*rowexpr.Expr // nil where broken
	plans               []*plan
	planned             map[string]*plan // by fold.Key
	// lookalikes holds the words of expressions that may be meant as columns.
	lookalikes map[rowexpr.ColumnUse]bool
}

// A named is a definition or a group, compiled. The two share one namespace.
type named struct {
	name       string
	pos        diag.Pos
	definition *definition
	group      *group
	result     *metrics.Group
	// exprs holds a definition's expression, each member's condition, the
	// expression of values, bins or periods, or the sort and among of top.
	exprs                       []*rowexpr.Expr
	others                      []*rowexpr.Expr // what else it reads
	whole                       *rowexpr.Expr   // exprs and others, for references to a group
	compiled, evaluated, broken bool

	sideRows []int    // of a group of the form each: those that only keeps
	periods  *periods // once a group of that form is evaluated
	column   string   // the one member of a group of columns, in a binding
}

// form is that of a group, or "" for a definition.
func (n *named) form() string {
	if n.group == nil {
		return ""
	}
	return n.group.Form
}

func (n *named) parts() []*rowexpr.Expr { return slices.Concat(n.exprs, n.others) }

func (p *program) compile() {
	p.names, p.byParts, p.lookalikes = map[string]*named{}, map[*rowexpr.Expr]*named{}, map[rowexpr.ColumnUse]bool{}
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
		p.require = append(p.require, p.onRows(rule))
	}
	p.compileWhere()
	p.compileSurvey()
	p.planned = map[string]*plan{}
	for _, f := range p.figures {
		pl, key := p.plan(f), fold.Key(f.name)
		p.plans, p.planned[key] = append(p.plans, pl), cmp.Or(p.planned[key], pl)
	}
	p.markCompared()
}

// expression compiles a setting and reports its problem. An absent one is nil.
func (p *program) expression(s setting, want rowexpr.Type, each func(string) (*rowexpr.SideCell, error)) (*rowexpr.Expr, bool) {
	if s.text == "" {
		return nil, true
	}
	for _, word := range rowexpr.Lookalikes(s.text) {
		p.lookalikes[rowexpr.ColumnUse{Name: word, Pos: s.pos}] = true
	}
	e, err := rowexpr.Compile(s.text, s.pos, p.scope(each), want)
	if p.problems.Add(s.pos, err) {
		return nil, false
	}
	return e, true
}

func (p *program) scope(each func(string) (*rowexpr.SideCell, error)) rowexpr.Scope {
	return rowexpr.Scope{
		Definition: p.definitionNamed, Group: p.partsOf, Columns: p.columnsNamed, Facts: p.facts, Each: each,
		Joined: func(name string) bool { j, _ := p.lender(name + "."); return j != nil },
	}
}

// onRows compiles a condition of [dataset]. It is nil if that is absent or broken.
func (p *program) onRows(s setting) *rowexpr.Expr {
	e, _ := p.expression(s, rowexpr.Condition, nil)
	if p.problems.Add(s.pos, checkBound(nil, e)) {
		return nil
	}
	return e
}

// resolve compiles a definition or group when it is first needed.
func (p *program) resolve(n *named) error {
	if at := slices.Index(p.stack, n.name); at >= 0 {
		return fmt.Errorf("%s refers to itself (%s → %[1]s); break the circle, and if a column has this name, rename the definition", n.name, strings.Join(p.stack[at:], " → "))
	}
	if len(p.stack) > rowexpr.MaxDepth {
		return rowexpr.ErrTooDeep
	}
	if !n.compiled && !n.broken {
		p.stack = append(p.stack, n.name)
		if n.definition != nil {
			n.add(p.expression(n.definition.setting, rowexpr.Any, nil))
		} else {
			p.compileGroup(n)
		}
		p.stack, n.compiled, n.whole = p.stack[:len(p.stack)-1], true, rowexpr.Parts(n.parts())
		p.byParts[n.whole] = n
	}
	if n.broken {
		return diag.ErrReported
	}
	return nil
}

func (n *named) add(e *rowexpr.Expr, ok bool) {
	if e != nil {
		n.exprs = append(n.exprs, e)
	}
	n.broken = n.broken || !ok
}

func (p *program) columnsNamed(name string) string {
	if n := p.names[fold.Key(name)]; n != nil && n.form() == "columns" {
		return n.name
	}
	return ""
}

func (p *program) definitionNamed(name string) (*rowexpr.Expr, string, error) {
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
	if n.definition != nil && n.exprs[0].Type() != rowexpr.Condition {
		return nil, fmt.Errorf("%s is not a condition, so it cannot serve as a group; add a group with bins or values", name)
	}
	return n, nil
}

func (p *program) partsOf(name string) (*rowexpr.Expr, string, error) {
	n, err := p.groupNamed(name)
	if err != nil {
		return nil, "", err
	}
	if n.form() == "columns" {
		return nil, "", fmt.Errorf("each member of %s holds every row; put it in a figure's by, and write its bare name for the cell, as in %[1]s == 1", n.name)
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
