package rowexpr

import (
	"fmt"

	"github.com/imprint/imprint/internal/base/calendar"
)

// This file reads a cell as a number or a date, where an operator or function needs one.

// readAs returns an expression as a Number or a Date.
func (c *compiler) readAs(want Type, e *Expr) (*Expr, error) {
	switch {
	case e.typ == want:
		return e, nil
	case e.typ == none:
		return &Expr{typ: want, pos: c.pos}, nil
	case e.typ != cell:
		return nil, errNot(want, e)
	case e.readings[want] != nil: // a definition's reading is shared, like the definition
		return e.readings[want], nil
	}
	read, err := c.readCell(want, e)
	if err == nil && e.op == opChoice {
		e.readings[want] = read
	}
	return read, err
}

func (c *compiler) readCell(want Type, e *Expr) (*Expr, error) {
	switch plain := e.plain(); {
	case plain.op == opColumn:
		return c.node(map[Type]operator{Number: opToNumber, Date: opToDate}[want], want, "", e), nil
	case plain.side != nil && want == Number:
		number, err := plain.side.Number()
		return &Expr{typ: Number, number: number, pos: c.pos}, err
	case plain.side != nil:
		day, err := plain.side.Date()
		return &Expr{typ: Date, number: dayNumber(day), pos: c.pos}, err
	case plain.op != opChoice:
		return nil, errNot(want, e)
	case e.op == opDefinition:
		read, err := c.readAs(want, e.args[0])
		if err != nil {
			return nil, err
		}
		return c.node(opDefinition, want, e.name, read), nil
	}
	return c.ofTwo(c.node(opChoice, want, "", e.args[0]), want, e.args[1], e.args[2])
}

func errNot(want Type, e *Expr) error {
	written, isText := e.constantText()
	switch _, isDay := calendar.Parse(written); {
	case isText && isDay:
		return fmt.Errorf("%s is not read as a date by itself; write date(%q)", describe(e), written)
	case want == Date:
		return fmt.Errorf(`%s stands where a date is needed; write a column, or a day like date("2017-01-31")`,
			describe(e))
	case e.typ == Date:
		return fmt.Errorf(
			"%s stands where a number is needed; take its year() or month(), or the days(a, b) between two dates",
			describe(e))
	}
	return fmt.Errorf("%s stands where a number is needed; write a number without quotes, or a column", describe(e))
}
