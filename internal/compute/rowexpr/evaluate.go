package rowexpr

import (
	"cmp"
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
	firstMatches  map[string]*Expr // the first opOneOf for each column and list of texts
	columnNumbers map[*dataset.Column]Numbers
	columnDates   map[*dataset.Column]Numbers
	columnTexts   map[*dataset.Column]Texts
}

// NewEvaluator returns an evaluator that calls group with the Parts of each group that an expression names.
func NewEvaluator(table *dataset.Table, group func(parts *Expr) (Group, error)) *Evaluator {
	return &Evaluator{
		All: allRows(table.Rows), None: NoRows(table.Rows), table: table, group: group,
		truths: map[*Expr]Truth{}, numbers: map[*Expr]Numbers{}, texts: map[*Expr]Texts{},
		zeroDivided: map[*Expr]Set{}, firstMatches: map[string]*Expr{},
		columnNumbers: map[*dataset.Column]Numbers{}, columnDates: map[*dataset.Column]Numbers{},
		columnTexts: map[*dataset.Column]Texts{},
	}
}

// remember computes the value for an expression or a column once. A nil key is a column that the table lacks.
func remember[K, V any](memo map[*K]V, key *K, compute func(*K) (V, error)) (value V, err error) {
	if key == nil {
		return value, diag.ErrReported
	}
	if value, ok := memo[key]; ok {
		return value, nil
	}
	value, err = compute(key)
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
		if column := e.args[0].plain(); column.op == opColumn { // all that are written alike share the first's truth
			written := fmt.Sprintf("%q %q", column.name, e.texts)
			ev.firstMatches[written] = cmp.Or(ev.firstMatches[written], e)
			return remember(ev.truths, ev.firstMatches[written], ev.oneOf)
		}
		return ev.oneOf(e)
	case opAnswer:
		return ev.hasAnswer(e)
	case opSameText:
		return ev.truthOrError(onBoth(e, ev.keys, sameKey))
	}
	holds := Comparators[e.name]
	return ev.truthOrError(onBoth(e, ev.Numbers, func(a, b decimal.Number) verdict {
		if !a.Known() || !b.Known() {
			return isUnknown
		}
		return verdictOf(holds[1+a.Compare(b)])
	}))
}

// Definition is Condition for an expression that is used in many places.
func (ev *Evaluator) Definition(e *Expr) (Truth, error) {
	return remember(ev.truths, e, ev.Condition)
}

// truthOrError returns the error of an evaluation, if there is one, and else the truth of its verdicts.
func (ev *Evaluator) truthOrError(verdicts Vector[verdict], err error) (Truth, error) {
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

// Comparators says whether each comparison holds if the left side is less than, equal to or more than the right.
var Comparators = map[string][3]bool{
	"<": {true, false, false}, "<=": {true, true, false}, "==": {false, true, false},
	"!=": {true, false, true}, ">=": {false, true, true}, ">": {false, false, true},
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
		return ev.truthOrError(Apply(numbers, func(n decimal.Number) verdict { return verdictOf(!n.Known()) }), err)
	}
	wanted := fold.NewSet(e.texts...)
	keys, err := ev.keys(e.args[0])
	return ev.truthOrError(Apply(keys, func(key string) verdict {
		_, isWanted := wanted[key]
		if key == "" && !isWanted {
			return isUnknown
		}
		return verdictOf(isWanted)
	}), err)
}
