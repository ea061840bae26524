package rowexpr

import (
	"math/big"

	"github.com/imprint/imprint/internal/base/decimal"
)

// quotientPlaces keeps a quotient a decimal, so that sums of many stay short.
const quotientPlaces = 24

func divide(a, b *big.Rat) *big.Rat {
	if b.Sign() == 0 {
		return nil
	}
	return decimal.Rounded(new(big.Rat).Quo(a, b), quotientPlaces)
}

// ZeroDivisors returns the rows in which a division by zero leaves one of some
// expressions unknown. One that if, and or or has guarded against does not count.
// The expressions have been evaluated without an error, or are nil.
func (ev *Evaluator) ZeroDivisors(exprs ...*Expr) Set {
	rows := ev.None
	for _, e := range exprs {
		if e != nil && e.divides {
			own, _ := remember(ev.zeroDivided, e, func() (Set, error) { return ev.zeroDivisors(e), nil })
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
		return ev.ZeroDivisors(e.args[0]).Or(ev.ZeroDivisors(e.args[1]).And(t.True)).Or(ev.ZeroDivisors(e.args[2]).And(t.Not(ev.All).True))
	case e.typ == Condition:
		t, _ := ev.Condition(e)
		return rows.And(t.Unknown)
	case e.op == opArithmetic && e.name == "/":
		own, _ := ev.truthUnless(onBoth(e, ev.Numbers, func(a, b decimal.Number) verdict { return verdictOf(a.Known() && b.Known() && b.Sign() == 0) }))
		return rows.Or(own.True)
	}
	return rows
}
