package rowexpr

import (
	"cmp"

	"github.com/imprint/imprint/internal/base/decimal"
)

// ZeroDivisors returns the rows in which a division by zero, or the like of ln(0), leaves one of some
// expressions unknown. A division that a condition guards against does not count.
// The expressions have been evaluated without an error, or are nil.
func (ev *Evaluator) ZeroDivisors(exprs ...*Expr) Set {
	rows := ev.None
	for _, e := range exprs {
		if e != nil && e.divides {
			own, _ := remember(ev.zeroDivided, e, func(e *Expr) (Set, error) { return ev.zeroDivisors(e), nil })
			rows = rows.Or(own)
		}
	}
	return rows
}

func (ev *Evaluator) zeroDivisors(e *Expr) Set {
	rows := ev.ZeroDivisors(e.args...)
	switch {
	case e.op == opChoice:
		t, _ := ev.Condition(e.args[0])
		x, y := ev.ZeroDivisors(e.args[1]).And(t.True), ev.ZeroDivisors(e.args[2]).And(t.Not(ev.All).True)
		return ev.ZeroDivisors(e.args[0]).Or(x).Or(y)
	case e.typ == Condition:
		t, _ := ev.Condition(e)
		return rows.And(t.Unknown)
	case e.op == opArithmetic && e.name == "/":
		byZero := func(a, b decimal.Number) verdict { return verdictOf(a.Known() && b.Known() && b.Sign() == 0) }
		own, _ := ev.truthOrError(onBoth(e, ev.Numbers, byZero))
		return rows.Or(own.True)
	case e.isPartial():
		arguments, _ := ev.Numbers(e.args[0])
		results, _ := ev.Numbers(e)
		return rows.Or(ev.Known(arguments).Without(ev.Known(results)))
	}
	return rows
}

// PartialFunction names the first function in some expressions that has no value for some numbers, or returns "".
func PartialFunction(exprs ...*Expr) (name string) {
	visitOnce(exprs, func(e *Expr) bool {
		if e.isPartial() {
			name = cmp.Or(name, e.name)
		}
		return true
	})
	return name
}
