package formula

import (
	"errors"
	"fmt"
	"math/big"

	"github.com/imprint/imprint/internal/calendar"
	"github.com/imprint/imprint/internal/dataset"
	"github.com/imprint/imprint/internal/decimal"
	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/fold"
)

// maxBits bounds a computed number, at about 1,200 digits: definitions that
// square one another would otherwise outgrow any memory.
const maxBits = 4000

// An Evaluator computes expressions over one table, each definition once.
type Evaluator struct {
	All, None Set
	table     *dataset.Table
	group     func(parts *Expr) (Group, error)
	truths    map[any]Truth // by definition, or by column and texts
	numbers   map[any]Numbers
	texts     map[any]Texts // by expression or column
	dates     map[*dataset.Column]Numbers
	zeros     map[*Expr]Set
}

// NewEvaluator returns an evaluator that calls group with the Parts of each group that an expression names.
func NewEvaluator(table *dataset.Table, group func(parts *Expr) (Group, error)) *Evaluator {
	return &Evaluator{
		All: allRows(table.Rows), None: NoRows(table.Rows), table: table, group: group,
		truths: map[any]Truth{}, numbers: map[any]Numbers{}, texts: map[any]Texts{}, dates: map[*dataset.Column]Numbers{}, zeros: map[*Expr]Set{},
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
			return remember(ev.truths, any(fmt.Sprintf("%q %q", column.name, e.texts)), func() (Truth, error) { return ev.oneOf(e) })
		}
		return ev.oneOf(e)
	case opAnswer:
		return ev.hasAnswer(e)
	case opSameText:
		verdicts, err := onBoth(e, ev.keys, func(a, b string) verdict {
			if a == "" || b == "" {
				return isUnknown
			}
			return verdictOf(a == b)
		})
		return ev.truthUnless(verdicts, err)
	}
	return ev.truthUnless(onBoth(e, ev.Numbers, func(a, b *big.Rat) verdict { return compare(e.name, a, b) }))
}

// Definition is Condition for an expression that is used in many places.
func (ev *Evaluator) Definition(e *Expr) (Truth, error) {
	return remember(ev.truths, any(e), func() (Truth, error) { return ev.Condition(e) })
}

func (ev *Evaluator) truthUnless(verdicts Vector[verdict], err error) (Truth, error) {
	if err != nil {
		return Truth{}, err
	}
	return ev.truth(verdicts), nil
}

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

func compare(operator string, a, b *big.Rat) verdict {
	if a == nil || b == nil {
		return isUnknown
	}
	switch order := decimal.Compare(a, b); {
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
		return ev.truthUnless(Apply(numbers, func(n *big.Rat) verdict { return verdictOf(n == nil) }), err)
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

// Numbers evaluates an expression of type Number or Date.
func (ev *Evaluator) Numbers(e *Expr) (Numbers, error) {
	switch e.op {
	case opConstant:
		return Numbers{Values: []*big.Rat{e.number}}, nil
	case opDefinition:
		return remember(ev.numbers, any(e.args[0]), func() (Numbers, error) { return ev.Numbers(e.args[0]) })
	case opToNumber:
		return ev.ColumnNumbers(e.args[0].plain().name)
	case opToDate:
		return ev.columnDates(e.args[0].plain().name)
	case opChoice:
		return choose(ev, e, ev.Numbers)
	case opFunction:
		numbers, err := ev.Numbers(e.args[0])
		return Apply(numbers, func(n *big.Rat) *big.Rat {
			if n == nil {
				return nil
			}
			return applied[e.name](n)
		}), err
	case opCount:
		return remember(ev.numbers, any(e.args[0]), func() (Numbers, error) {
			g, err := ev.group(e.args[0])
			if err != nil {
				return Numbers{}, err
			}
			return g.count(ev), nil
		})
	}
	result, err := onBoth(e, ev.Numbers, func(a, b *big.Rat) *big.Rat {
		switch {
		case a == nil || b == nil:
			return nil
		case e.name == "+":
			return new(big.Rat).Add(a, b)
		case e.name == "-":
			return new(big.Rat).Sub(a, b)
		case e.name == "/":
			return divide(a, b)
		}
		return new(big.Rat).Mul(a, b)
	})
	for _, value := range result.Values {
		if err := CheckSize(value); err != nil {
			return Numbers{}, diag.At(e.pos, "%v", err)
		}
	}
	return result, err
}

// CheckSize refuses a computed number past maxBits.
func CheckSize(n *big.Rat) error {
	if n != nil && max(n.Num().BitLen(), n.Denom().BitLen()) > maxBits {
		return errors.New("a result has more than the limit of 1,200 digits; check what is multiplied or divided")
	}
	return nil
}

// ColumnNumbers reads a column as numbers.
func (ev *Evaluator) ColumnNumbers(name string) (Numbers, error) {
	column := ev.table.Column(name)
	if column == nil {
		return Numbers{}, diag.ErrReported
	}
	return remember(ev.numbers, any(column), func() (Numbers, error) {
		values, err := ev.table.Numbers(column)
		return Numbers{values, &column.Codes}, err
	})
}

// Days evaluates an expression of type Date; 0 is unknown.
func (ev *Evaluator) Days(e *Expr) (Vector[calendar.Day], error) {
	numbers, err := ev.Numbers(e)
	return Apply(numbers, dayOf), err
}

func (ev *Evaluator) columnDates(name string) (Numbers, error) {
	column := ev.table.Column(name)
	if column == nil {
		return Numbers{}, diag.ErrReported
	}
	return remember(ev.dates, column, func() (Numbers, error) {
		days, err := ev.table.Dates(column)
		return Apply(Vector[calendar.Day]{days, &column.Codes}, dayNumber), err
	})
}

// Known returns the rows in which some numbers are not unknown.
func (ev *Evaluator) Known(numbers Numbers) Set {
	return ev.truth(Apply(numbers, func(n *big.Rat) verdict { return verdictOf(n != nil) })).True
}
