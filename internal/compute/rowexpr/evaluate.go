package rowexpr

import (
	"fmt"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/input/dataset"
)

// An Evaluator computes expressions over one table, each definition once.
type Evaluator struct {
	All, None Set
	table     *dataset.Table
	group     func(parts *Expr) (Group, error)

	// What it has computed so far.
	truths        map[*Expr]Truth
	numbers       map[*Expr]Numbers // a group's Parts hold its count
	texts         map[*Expr]Texts
	zeroDivided   map[*Expr]Set
	columnMatches map[string]Truth // by the name of a column and the texts that it is compared with
	columnNumbers map[*dataset.Column]Numbers
	columnDates   map[*dataset.Column]Numbers
	columnTexts   map[*dataset.Column]Texts
}

// NewEvaluator returns an evaluator that calls group with the Parts of each group that an expression names.
func NewEvaluator(table *dataset.Table, group func(parts *Expr) (Group, error)) *Evaluator {
	return &Evaluator{
		All: allRows(table.Rows), None: NoRows(table.Rows), table: table, group: group,
		truths: map[*Expr]Truth{}, numbers: map[*Expr]Numbers{}, texts: map[*Expr]Texts{}, zeroDivided: map[*Expr]Set{},
		columnMatches: map[string]Truth{}, columnNumbers: map[*dataset.Column]Numbers{},
		columnDates: map[*dataset.Column]Numbers{}, columnTexts: map[*dataset.Column]Texts{},
	}
}

func remember[K comparable, V any](memo map[K]V, key K, compute func() (V, error)) (V, error) {
	if value, ok := memo[key]; ok {
		return value, nil
	}
	value, err := compute()
	if err == nil {
		memo[key] = value
	}
	return value, err
}

// Condition evaluates an expression of type Condition.
func (ev *Evaluator) Condition(e *Expr) (Truth, error) {
	switch e.op {
	case opConstant:
		return ev.truth(Vector[verdict]{Values: []verdict{verdictOf(e.truth)}}), nil
	case opDefinition:
		return ev.Definition(e.args[0])
	case opNot:
		t, err := ev.Condition(e.args[0])
		if err != nil {
			return t, err
		}
		return t.Not(ev.All), nil
	case opAnd:
		return ev.junction(e, Truth.and)
	case opOr:
		return ev.junction(e, Truth.or)
	case opAny, opAll, opMember:
		return ev.overGroup(e)
	case opOneOf:
		if column := e.args[0].plain(); column.op == opColumn {
			return remember(ev.columnMatches, fmt.Sprintf("%q %q", column.name, e.texts), func() (Truth, error) { return ev.oneOf(e) })
		}
		return ev.oneOf(e)
	case opAnswer:
		return ev.hasAnswer(e)
	case opSameText:
		return ev.truthUnless(onBoth(e, ev.keys, sameKey))
	}
	return ev.truthUnless(onBoth(e, ev.Numbers, func(a, b decimal.Number) verdict { return compare(e.name, a, b) }))
}

// Definition is Condition for an expression that is used in many places.
func (ev *Evaluator) Definition(e *Expr) (Truth, error) {
	return remember(ev.truths, e, func() (Truth, error) { return ev.Condition(e) })
}

// truthUnless is truth for verdicts that may have failed.
func (ev *Evaluator) truthUnless(verdicts Vector[verdict], err error) (Truth, error) {
	if err != nil {
		return Truth{}, err
	}
	return ev.truth(verdicts), nil
}

// onBoth evaluates the two arguments of an expression, and combines their values.
func onBoth[A, B any](e *Expr, evaluate func(*Expr) (Vector[A], error), f func(A, A) B) (Vector[B], error) {
	x, err := evaluate(e.args[0])
	if err != nil {
		return Vector[B]{}, err
	}
	y, err := evaluate(e.args[1])
	if err != nil {
		return Vector[B]{}, err
	}
	return combine(x, y, f), nil
}

func sameKey(a, b string) verdict {
	if a == "" || b == "" {
		return isUnknown
	}
	return verdictOf(a == b)
}

func compare(operator string, a, b decimal.Number) verdict {
	if !a.Known() || !b.Known() {
		return isUnknown
	}
	switch order := a.Compare(b); {
	case order < 0:
		return verdictOf(operator == "<" || operator == "<=")
	case order > 0:
		return verdictOf(operator == ">" || operator == ">=")
	}
	return verdictOf(operator != "<" && operator != ">")
}

func (ev *Evaluator) junction(e *Expr, join func(Truth, Truth) Truth) (Truth, error) {
	var result Truth
	for i, arg := range e.args {
		t, err := ev.Condition(arg)
		if err != nil {
			return t, err
		}
		if i > 0 {
			t = join(result, t)
		}
		result = t
	}
	return result, nil
}

func (ev *Evaluator) overGroup(e *Expr) (Truth, error) {
	g, err := ev.group(e.args[0])
	switch {
	case err != nil:
		return Truth{}, err
	case e.op == opAny:
		return g.any(ev), nil
	case e.op == opAll:
		return g.all(ev), nil
	}
	keys := Keys(g.Members())
	member := fold.Index(keys, e.text)
	if member < 0 {
		return Truth{}, diag.At(e.pos, "%v", diag.Unknown("member of "+e.name, e.text, keys))
	}
	return g.has(ev, member), nil
}

func (ev *Evaluator) oneOf(e *Expr) (Truth, error) {
	if !e.args[0].isTextual() { // compared with "" only
		numbers, err := ev.Numbers(e.args[0])
		return ev.truthUnless(Apply(numbers, func(n decimal.Number) verdict { return verdictOf(!n.Known()) }), err)
	}
	wanted := map[string]bool{}
	for _, text := range e.texts {
		wanted[fold.Key(text)] = true
	}
	keys, err := ev.keys(e.args[0])
	return ev.truthUnless(Apply(keys, func(key string) verdict {
		if key == "" && !wanted[""] {
			return isUnknown
		}
		return verdictOf(wanted[key])
	}), err)
}
