package rowexpr

import (
	"cmp"
	"fmt"
	"maps"
	"math/big"
	"slices"

	"github.com/imprint/imprint/internal/base/calendar"
	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/compute/expr"
	"github.com/imprint/imprint/internal/compute/stats"
)

// functions lists what an expression can call, with the number of arguments.
var functions = map[string]int{
	"column": 1, "any": 1, "all": 1, "count": 1, "abs": 1, "date": 1, "year": 1, "month": 1, "days": 2,
	"sqrt": 1, "exp": 1, "ln": 1,
}

func (c *compiler) call(tree *expr.Node) (*Expr, error) {
	name, args := tree.Call()
	switch count, known := functions[name]; {
	case name == "":
		return nil, errUnsupported
	case !known:
		return nil, diag.Unknown("function", name, slices.Collect(maps.Keys(functions)))
	case len(args) != count:
		return nil, fmt.Errorf("%s is given %d arguments; it takes %d", name, len(args), count)
	}
	switch arg := args[0]; name {
	case "column":
		column, err := c.constantText(arg)
		return Column(column, c.pos), err
	case "any":
		return c.overGroup(opAny, Condition, arg)
	case "all":
		return c.overGroup(opAll, Condition, arg)
	case "count":
		return c.overGroup(opCount, Number, arg)
	case "abs", "sqrt", "exp", "ln":
		return c.function(name, Number, arg)
	case "date":
		return c.date(arg)
	case "days":
		return c.days(arg, args[1])
	default:
		return c.function(name, Date, arg)
	}
}

// argument compiles what a function takes as a number or a date.
func (c *compiler) argument(want Type, tree *expr.Node) (*Expr, error) {
	e, err := c.bracketed(tree)
	if err != nil {
		return nil, err
	}
	return c.readAs(want, e)
}

func (c *compiler) function(name string, takes Type, tree *expr.Node) (*Expr, error) {
	x, err := c.argument(takes, tree)
	if err != nil {
		return nil, err
	}
	return c.node(opFunction, Number, name, x), nil
}

// numberFunctions holds the arithmetic of opFunction.
var numberFunctions = map[string]func(decimal.Number) decimal.Number{
	"abs":   func(n decimal.Number) decimal.Number { return decimal.Of(new(big.Rat).Abs(n.Rat())) },
	"year":  func(n decimal.Number) decimal.Number { return decimal.Int(int64(dayOf(n).Year())) },
	"month": func(n decimal.Number) decimal.Number { return decimal.Int(int64(dayOf(n).Month())) },
	"sqrt":  approximate("sqrt"), "exp": approximate("exp"), "ln": approximate("ln"),
}

// approximate is unknown where the function has no value.
func approximate(name string) func(decimal.Number) decimal.Number {
	return func(n decimal.Number) decimal.Number { return decimal.Of(stats.Functions[name](n.Rat())) }
}

func (c *compiler) date(tree *expr.Node) (*Expr, error) {
	x, err := c.bracketed(tree)
	switch {
	case err != nil:
		return nil, err
	case x.typ != text:
		return c.readAs(Date, x)
	}
	e, err := c.writtenDate(x.plain().text)
	if err != nil {
		return nil, err
	}
	e.args = []*Expr{x} // so that the definitions in it count as used
	return build(e), nil
}

func (c *compiler) writtenDate(text string) (*Expr, error) {
	day, ok := calendar.Parse(text)
	if !ok {
		return nil, fmt.Errorf(
			`%s is not a day; write it like date("2017-01-31"), or a column like date(column("its name"))`,
			diag.Quote(text))
	}
	return &Expr{typ: Date, number: dayNumber(day), pos: c.pos}, nil
}

func (c *compiler) days(from, to *expr.Node) (*Expr, error) {
	x, xErr := c.argument(Date, from)
	y, yErr := c.argument(Date, to)
	if err := cmp.Or(xErr, yErr); err != nil {
		return nil, err
	}
	return c.node(opArithmetic, Number, "-", y, x), nil
}

// A date is evaluated as the number of its day, so that it compares and subtracts like any other.

func dayNumber(day calendar.Day) decimal.Number {
	if day == 0 {
		return decimal.Number{}
	}
	return decimal.Int(int64(day))
}

func dayOf(n decimal.Number) calendar.Day {
	day, _ := n.Int64()
	return calendar.Day(day)
}
