package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"strings"
	"unicode"

	"github.com/imprint/imprint/internal/decimal"
	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/fold"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/pattern"
)

var (
	// eitherMark is a number whose one mark may be decimal or thousands.
	eitherMark  = pattern.Lazy(`^[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}$`)
	manyMarks   = pattern.Lazy(`^[+-]?[0-9]{1,3}([.,' \x{a0}\x{202f}][0-9]{3})+([.,][0-9]+)?$`)
	inThrees    = pattern.Lazy(`^[+-]?[1-9][0-9]{0,2}([^0-9][0-9]{3})+$`)
	plainSpaces = strings.NewReplacer("\u00a0", " ", "\u202f", " ")
)

// ParseNumber reads a cell as a number in the dialect, or returns nil.
func ParseNumber(cell string, d metrics.Dialect) *big.Rat {
	whole, fraction, hasMark := strings.Cut(cell, d.Decimal)
	if d.Thousands != "" {
		whole = plainSpaces.Replace(whole)
		if strings.Contains(whole, d.Thousands) && !inThrees().MatchString(whole) {
			return nil
		}
		whole = strings.ReplaceAll(whole, d.Thousands, "")
	}
	if strings.Contains(whole, ".") {
		return nil
	}
	if hasMark {
		whole += "." + fraction
	}
	return decimal.Parse(whole)
}

// settleDecimal decides the decimal mark, unless the report set it. A comma is
// the mark only if some number can be read in no other way. Where the mark
// could as well separate thousands, nothing is guessed.
func (t *Table) settleDecimal(numeric []string) error {
	d := &t.Dialect
	switch {
	case d.Decimal != "":
		return nil
	case d.Thousands == ".":
		d.Decimal = ","
		return nil
	}
	d.Decimal = "."
	var comma, padded bool
	var doubt error
	for _, name := range numeric {
		column := t.Column(name)
		if column == nil {
			continue
		}
		var whole, zeros bool // 40 beside 25.000: a program would have written 40.000
		for code, value := range column.Values {
			switch {
			case decimal.Digits(value):
				whole = whole || value != "0"
			case !strings.ContainsAny(value, ".,"):
			case !eitherMark().MatchString(value):
				if decimal.Parse(value) != nil { // only a point reads it
					return nil
				}
				comma = comma || ParseNumber(value, metrics.Dialect{Decimal: ",", Thousands: d.Thousands}) != nil
			case strings.Contains(value, "."):
				zeros = zeros || strings.HasSuffix(value, "0")
				if doubt == nil {
					doubt = t.notNumber(column, code)
				}
			}
		}
		padded = padded || whole && zeros
	}
	switch {
	case d.Thousands == ",":
	case comma:
		d.Decimal = ","
	case padded || d.Delimiter != ",": // as exported where the comma is the decimal mark
		return doubt
	}
	return nil
}

// Numbers reads each of a column's values as a number.
func (t *Table) Numbers(column *Column) (numbers []*big.Rat, err error) {
	numbers = make([]*big.Rat, len(column.Values))
	for code := range numbers {
		numbers[code], err = t.Number(column, code)
		if err != nil {
			return nil, err
		}
	}
	return numbers, nil
}

// Number reads one of a column's values as a number; the empty one is nil.
func (t *Table) Number(column *Column, code int) (*big.Rat, error) {
	number := ParseNumber(column.Values[code], t.Dialect)
	if number == nil && code > 0 {
		return nil, t.notNumber(column, code)
	}
	return number, nil
}

func (t *Table) notNumber(column *Column, code int) error {
	value := column.Values[code]
	err := fmt.Errorf("%s in column %s %w", diag.Quote(value), diag.Quote(column.Name), t.numberFault(value))
	return faultAt(t.Pos(column.Codes.First(uint32(code))), t.side, err)
}

// numberFault ends a sentence about a cell that is not read as a number.
func (t *Table) numberFault(value string) error {
	ifEmpty := " or, if it stands for an empty cell, add it to missing"
	if t.side {
		ifEmpty = ", or leave the cell empty"
	}
	switch {
	case eitherMark().MatchString(value):
		mark := value[len(value)-4 : len(value)-3]
		return dialectErrorf(`is in doubt; set decimal = "%s" if it has three decimals, or thousands = "%[1]s" if it is a whole number`, mark)
	case decimal.Parse(strings.Replace(value, ",", ".", 1)) != nil:
		return dialectErrorf(`does not use the decimal mark "%s"; use one mark throughout the file, and set decimal`, t.Dialect.Decimal)
	case manyMarks().MatchString(value):
		mark := strings.TrimLeft(plainSpaces.Replace(value), "+-0123456789")[:1]
		return dialectErrorf(`has separators between its digits; set thousands = "%s", and decimal if that is a comma`, mark)
	case strings.ContainsFunc(value, unicode.IsDigit):
		return errors.New("is not a plain number; write it like -12.5, in ASCII, with no unit and at most 400 digits" + ifEmpty)
	}
	return errors.New("is not a number; correct it" + ifEmpty)
}

// Likeness is equal for texts that are probably one value: "Yes." and "yes",
// or "12.0" and "12".
func (t *Table) Likeness(text string) string {
	loose := fold.Loose(text)
	// Without a mark, 007 and 1e3 are more likely codes than numbers.
	if strings.ContainsAny(loose, ".,'") {
		if number := cmp.Or(ParseNumber(loose, t.Dialect), decimal.Parse(loose)); number != nil {
			return decimal.Brief(number)
		}
	}
	return loose
}
