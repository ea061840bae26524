package formula

import (
	"errors"
	"fmt"
	"math/big"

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
	group     func(name string) (Group, error)
	truths    map[any]Truth // by definition, or by column and texts
	numbers   map[any]Numbers
	keys      map[*dataset.Column]Vector[string]
}

// NewEvaluator returns an evaluator that calls group for each group that an expression names.
func NewEvaluator(table *dataset.Table, group func(name string) (Group, error)) *Evaluator {
	return &Evaluator{
		All: allRows(table.Rows), None: NoRows(table.Rows), table: table, group: group,
		truths: map[any]Truth{}, numbers: map[any]Numbers{}, keys: map[*dataset.Column]Vector[string]{},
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
	case opSameText:
		verdicts, err := onBoth(e, ev.Keys, func(a, b string) verdict {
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
	g, err := ev.group(e.name)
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
	if e.args[0].typ == Number { // compared with "" only
		numbers, err := ev.Numbers(e.args[0])
		return ev.truthUnless(Apply(numbers, func(n *big.Rat) verdict { return verdictOf(n == nil) }), err)
	}
	wanted := map[string]bool{}
	for _, text := range e.texts {
		wanted[fold.Key(text)] = true
	}
	keys, err := ev.Keys(e.args[0])
	return ev.truthUnless(Apply(keys, func(key string) verdict {
		if key == "" && !wanted[""] {
			return isUnknown
		}
		return verdictOf(wanted[key])
	}), err)
}

// Keys evaluates a column or side cell as folded text; "" is unknown.
func (ev *Evaluator) Keys(e *Expr) (Vector[string], error) {
	if text, ok := e.constantText(); ok {
		return Vector[string]{Values: []string{fold.Key(text)}}, nil
	}
	column := ev.table.Column(e.plain().name)
	if column == nil {
		return Vector[string]{}, diag.ErrReported
	}
	return remember(ev.keys, column, func() (Vector[string], error) {
		return Apply(Vector[string]{column.Values, &column.Codes}, fold.Key), nil
	})
}

// Numbers evaluates an expression of type Number.
func (ev *Evaluator) Numbers(e *Expr) (Numbers, error) {
	switch e.op {
	case opConstant:
		return Numbers{Values: []*big.Rat{e.number}}, nil
	case opDefinition:
		return remember(ev.numbers, any(e.args[0]), func() (Numbers, error) { return ev.Numbers(e.args[0]) })
	case opToNumber:
		return ev.ColumnNumbers(e.args[0].plain().name)
	case opCount:
		return remember(ev.numbers, any(e.name), func() (Numbers, error) {
			g, err := ev.group(e.name)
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
