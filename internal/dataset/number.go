package dataset

import (
	"cmp"
	"math/big"
	"regexp"
	"strings"
	"unicode"

	"github.com/imprint/imprint/internal/decimal"
	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/fold"
	"github.com/imprint/imprint/internal/metrics"
)

var (
	// eitherMark is a number whose one mark may be decimal or thousands.
	eitherMark  = regexp.MustCompile(`^[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}$`)
	manyMarks   = regexp.MustCompile(`^[+-]?[0-9]{1,3}([.,' \x{a0}\x{202f}][0-9]{3})+([.,][0-9]+)?$`)
	inThrees    = regexp.MustCompile(`^[+-]?[1-9][0-9]{0,2}([^0-9][0-9]{3})+$`)
	plainSpaces = strings.NewReplacer("\u00a0", " ", "\u202f", " ")
)

// ParseNumber reads a cell as a number in the dialect, or returns nil.
func ParseNumber(cell string, d metrics.Dialect) *big.Rat {
	whole, fraction, hasMark := strings.Cut(cell, d.Decimal)
	if d.Thousands != "" {
		whole = plainSpaces.Replace(whole)
		if strings.Contains(whole, d.Thousands) && !inThrees.MatchString(whole) {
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
			case !eitherMark.MatchString(value):
				if decimal.Parse(value) != nil { // only a point reads it
					return nil
				}
				comma = comma || ParseNumber(value, metrics.Dialect{Decimal: ",", Thousands: d.Thousands}) != nil
			case strings.Contains(value, "."):
				if zeros = zeros || strings.HasSuffix(value, "0"); doubt == nil {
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
		if numbers[code], err = t.Number(column, code); err != nil {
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
	ifEmpty := " or, if it stands for an empty cell, add it to missing"
	if t.side {
		ifEmpty = ", or leave the cell empty"
	}
	fault := "is not a number; correct it" + ifEmpty
	switch {
	case eitherMark.MatchString(value):
		mark := value[len(value)-4 : len(value)-3]
		fault = `is in doubt; set decimal = "` + mark + `" if it has three decimals, or thousands = "` + mark + `" if it is a whole number`
	case decimal.Parse(strings.Replace(value, ",", ".", 1)) != nil:
		fault = `does not use the decimal mark "` + t.Dialect.Decimal + `"; use one mark throughout the file, and set decimal`
	case manyMarks.MatchString(value):
		mark := strings.TrimLeft(plainSpaces.Replace(value), "+-0123456789")[:1]
		fault = `has separators between its digits; set thousands = "` + mark + `", and decimal if that is a comma`
	case strings.ContainsFunc(value, unicode.IsDigit):
		fault = "is not a plain number; write it like -12.5, in ASCII, with no unit and at most 400 digits" + ifEmpty
	}
	err := diag.At(t.Pos(column.Codes.First(uint32(code))), "%s in column %s %s", diag.Quote(value), diag.Quote(column.Name), fault)
	if t.side {
		return placeSetting(err)
	}
	return err
}

// Likeness is equal for texts that are probably one value: "Yes." and "yes",
// or "12.0" and "12".
func (t *Table) Likeness(text string) string {
	loose := fold.Loose(text)
	// Without a mark, 007 and 1e3 are more likely codes than numbers.
	if strings.ContainsAny(loose, ".,'") {
		if number := cmp.Or(ParseNumber(loose, t.Dialect), decimal.Parse(loose)); number != nil {
			return decimal.Exact(number)
		}
	}
	return loose
}
