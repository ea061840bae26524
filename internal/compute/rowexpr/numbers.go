package rowexpr

import (
	"errors"
	"math/big"

	"github.com/imprint/imprint/internal/base/calendar"
	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/input/dataset"
)

// This file evaluates numbers and dates.

// maxBits bounds a computed number, at about 1,200 digits: definitions that
// square one another would otherwise outgrow any memory.
const maxBits = 4000

// quotientPlaces keeps a quotient a decimal, so that sums of many stay short.
const quotientPlaces = 24

// Numbers evaluates an expression of type Number or Date.
func (ev *Evaluator) Numbers(e *Expr) (Numbers, error) {
	switch e.op {
	case opConstant:
		return Numbers{Values: []decimal.Number{e.number}}, nil
	case opDefinition:
		return remember(ev.numbers, e.args[0], ev.Numbers)
	case opToNumber:
		return ev.ColumnNumbers(e.args[0].ColumnName())
	case opToDate:
		return remember(ev.columnDates, ev.table.Column(e.args[0].ColumnName()), ev.readDates)
	case opChoice:
		return choose(ev, e, ev.Numbers)
	case opFunction:
		numbers, err := ev.Numbers(e.args[0])
		return Apply(numbers, func(n decimal.Number) decimal.Number {
			if !n.Known() {
				return n
			}
			return numberFunctions[e.name](n)
		}), err
	case opCount:
		return remember(ev.numbers, e.args[0], func(parts *Expr) (Numbers, error) {
			g, err := ev.group(parts)
			if err != nil {
				return Numbers{}, err
			}
			return g.count(ev), nil
		})
	}
	return ev.arithmetic(e)
}

// Arithmetic holds the exact operation of each operator. The caller must not divide by zero.
var Arithmetic = map[string]func(z, x, y *big.Rat) *big.Rat{
	"+": (*big.Rat).Add, "-": (*big.Rat).Sub, "*": (*big.Rat).Mul, "/": (*big.Rat).Quo,
}

// operate is unknown if either operand is, or if it divides by zero.
func operate(operator string, a, b decimal.Number) decimal.Number {
	if !a.Known() || !b.Known() || operator == "/" && b.Sign() == 0 {
		return decimal.Number{}
	}
	result := Arithmetic[operator](new(big.Rat), a.Rat(), b.Rat())
	if operator == "/" {
		result = decimal.Rounded(result, quotientPlaces)
	}
	return decimal.Of(result)
}

func (ev *Evaluator) arithmetic(e *Expr) (Numbers, error) {
	result, err := onBoth(e, ev.Numbers, func(a, b decimal.Number) decimal.Number { return operate(e.name, a, b) })
	for _, value := range result.Values {
		if err := CheckSize(value.Rat()); err != nil {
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
	return remember(ev.columnNumbers, ev.table.Column(name), func(column *dataset.Column) (Numbers, error) {
		values, err := ev.table.Numbers(column)
		return Numbers{values, &column.Codes}, err
	})
}

// Days evaluates an expression of type Date; 0 is unknown.
func (ev *Evaluator) Days(e *Expr) (Vector[calendar.Day], error) {
	numbers, err := ev.Numbers(e)
	return Apply(numbers, dayOf), err
}

func (ev *Evaluator) readDates(column *dataset.Column) (Numbers, error) {
	days, err := ev.table.Dates(column)
	return Apply(Vector[calendar.Day]{days, &column.Codes}, dayNumber), err
}

// Indicator evaluates a condition as 1 or 0.
func (ev *Evaluator) Indicator(e *Expr) (Numbers, error) {
	t, err := ev.Condition(e)
	if err != nil {
		return Numbers{}, err
	}
	return Conditions([]string{""}, []Truth{t}).count(ev), nil
}

// Known returns the rows in which some numbers are not unknown.
func (ev *Evaluator) Known(numbers Numbers) Set { return ev.Where(numbers, decimal.Number.Known) }

// Where returns the rows whose number is known, and passes a test.
func (ev *Evaluator) Where(numbers Numbers, test func(decimal.Number) bool) Set {
	return ev.truth(Apply(numbers, func(n decimal.Number) verdict { return verdictOf(n.Known() && test(n)) })).True
}
