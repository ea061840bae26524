package exhibit

import (
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/locale"
	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"go.starlark.net/syntax"
)

// This file puts the operators and functions of an expression into words. Its names are in phrase_names.go.

// A phrase is an expression in words.
type phrase struct {
	rich.Text
	binding binding
}

// A binding says how tightly a phrase holds together, and so where it needs brackets.
type binding int

const (
	enumeration binding = iota
	choice
	either
	both
	negation
	comparison
	function
	addition
	product
	atom
)

// A phraser words the expressions of one page.
type phraser struct {
	Maker
	onFigures bool              // its names are figures, as in a calc or claim
	bounded   bool              // it means a bound of those figures, so their values would mislead
	defined   map[string]phrase // each definition and group that was mentioned, and so needs an entry
}

func (x Maker) phraser() phraser {
	x.InFormula = true
	return phraser{Maker: x, defined: map[string]phrase{}}
}

var (
	comparisons = map[syntax.Token]string{syntax.EQL: "equal", syntax.NEQ: "unequal", syntax.LT: "less", syntax.LE: "at_most", syntax.GT: "greater", syntax.GE: "at_least"}
	signs       = map[syntax.Token]string{syntax.PLUS: "+", syntax.MINUS: "−", syntax.STAR: "×", syntax.SLASH: "÷"}
)

// expression words a source text. One with a mistake, which has been reported, stays as it is.
func (p phraser) expression(source string) phrase {
	tree, err := rowexpr.Parse(source)
	if err != nil {
		return phrase{rich.Code(source), atom}
	}
	return p.node(tree)
}

func (p phraser) say(key string, b binding, operands ...rich.Text) phrase {
	var placeholders []any
	for i, operand := range operands {
		placeholders = append(placeholders, []string{"A", "B", "Condition"}[i], operand)
	}
	return phrase{p.Say("phrase."+key, placeholders...), b}
}

// held puts a phrase in brackets, unless it binds at least so tightly.
func (p phraser) held(ph phrase, least binding) rich.Text {
	if ph.binding >= least {
		return ph.Text
	}
	return rich.Join(rich.Plain(p.Bracket("(")), ph.Text, rich.Plain(p.Bracket(")")))
}

func (p phraser) operand(tree syntax.Expr, least binding) rich.Text {
	return p.held(p.node(tree), least)
}

// joined joins conditions, as both or either. Words have no order of precedence, so any mixture gets brackets.
func (p phraser) joined(b binding, parts ...phrase) phrase {
	part := func(ph phrase) rich.Text {
		if ph.binding == b {
			return ph.Text
		}
		return p.held(ph, comparison)
	}
	all := parts[0]
	for _, next := range parts[1:] {
		all = p.say(map[binding]string{both: "and", either: "or"}[b], b, part(all), part(next))
	}
	return all
}

func (p phraser) not(ph phrase) phrase { return p.say("not", negation, p.held(ph, comparison)) }

func (p phraser) node(tree syntax.Expr) phrase {
	switch tree := tree.(type) {
	case *syntax.ParenExpr:
		return p.node(tree.X)
	case *syntax.Literal:
		return p.literal(tree)
	case *syntax.UnaryExpr:
		if tree.Op == syntax.NOT {
			return p.not(p.node(tree.X))
		} else if tree.X != nil {
			return phrase{p.signed(signs[tree.Op], tree.X), product}
		}
	case *syntax.BinaryExpr:
		return p.binary(tree)
	case *syntax.CondExpr:
		return p.say("choice", choice, p.operand(tree.True, function), p.operand(tree.False, function), p.operand(tree.Cond, either))
	case *syntax.ListExpr:
		return p.list(tree.List)
	case *syntax.TupleExpr:
		return p.list(tree.List)
	case *syntax.CallExpr:
		if len(tree.Args) > 0 {
			return p.call(tree)
		}
	}
	return p.named(tree)
}

func (p phraser) literal(l *syntax.Literal) phrase {
	switch text, isText := rowexpr.WrittenText(l); {
	case !isText:
		return phrase{p.Isolate(p.Decimal(l.Raw, false)), atom}
	case strings.TrimSpace(text) == "":
		return p.say("empty", atom)
	default:
		return phrase{rich.Code(text), atom}
	}
}

// signed keeps a written number in one run with its sign.
func (p phraser) signed(sign string, tree syntax.Expr) rich.Text {
	if number, ok := tree.(*syntax.Literal); ok {
		return p.Isolate(sign + p.Decimal(number.Raw, false))
	}
	return rich.Join(rich.Plain(sign), p.operand(tree, atom))
}

// list words several items so that they get brackets, without which they would run into what follows.
func (p phraser) list(items []syntax.Expr) phrase {
	var texts []rich.Text
	for _, item := range items {
		texts = append(texts, p.operand(item, product))
	}
	if len(texts) == 1 {
		return phrase{texts[0], atom}
	}
	return phrase{p.List(texts...), enumeration}
}

func (p phraser) binary(tree *syntax.BinaryExpr) phrase {
	left, right := p.node(tree.X), p.node(tree.Y)
	compare := func(key string) phrase {
		return p.say(key, comparison, p.held(left, function), p.held(right, function))
	}
	compute := func(b binding) phrase {
		return phrase{locale.Spaced(p.held(left, b), rich.Plain(signs[tree.Op]), p.held(right, b+1)), b}
	}
	switch listed := isList(tree.Y); {
	case tree.Op == syntax.AND:
		return p.joined(both, left, right)
	case tree.Op == syntax.OR:
		return p.joined(either, left, right)
	case comparisons[tree.Op] != "":
		return compare(comparisons[tree.Op])
	case tree.Op == syntax.IN && listed:
		return compare("among")
	case tree.Op == syntax.NOT_IN && listed:
		return compare("not_among")
	case tree.Op == syntax.IN:
		return compare("answer")
	case tree.Op == syntax.NOT_IN:
		return p.not(compare("answer"))
	case tree.Op == syntax.PLUS || tree.Op == syntax.MINUS:
		return compute(addition)
	}
	return compute(product)
}

func isList(tree syntax.Expr) bool {
	switch tree := tree.(type) {
	case *syntax.ParenExpr:
		return isList(tree.X)
	case *syntax.ListExpr, *syntax.TupleExpr:
		return true
	}
	return false
}

func (p phraser) call(tree *syntax.CallExpr) phrase {
	name, first, last := rowexpr.NameOf(tree.Fn), tree.Args[0], tree.Args[len(tree.Args)-1]
	text, isText := rowexpr.WrittenText(last)
	switch {
	case name == "column" && isText:
		return p.column(text)
	case name == "figure" || name == "at":
		return p.selection(tree)
	case name == "date" && isText:
		return phrase{p.Date(text), atom}
	case name == "date":
		return p.node(first)
	case p.onFigures && (name == "all" || name == "any"):
		return p.say(map[string]string{"all": "everywhere", "any": "somewhere"}[name], negation, p.operand(first, comparison))
	case name == "all" || name == "any":
		return p.say(name, comparison, p.operand(first, atom))
	case slices.Contains([]string{"previous", "running", "total"}, name):
		return p.say(name, function, p.operand(first, atom), p.group(text))
	case p.Interface.Has("phrase." + name):
		p.bounded = p.bounded || name == "low" || name == "high"
		return p.say(name, function, p.operand(first, atom), p.operand(last, atom))
	}
	return phrase{rich.Code(name), atom}
}
