package dataset

import (
	"math/big"
	"strings"
	"unicode/utf8"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/metrics"
)

var (
	// eitherMark is a number whose one mark may be decimal or thousands.
	eitherMark  = pattern.Lazy(`^[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}$`)
	inThrees    = pattern.Lazy(`^[+-]?[1-9][0-9]{0,2}([^0-9][0-9]{3})+$`)
	plainSpaces = strings.NewReplacer("\u00a0", " ", "\u202f", " ")
)

// Arabic has marks of its own, which mean the same in any dialect.
const (
	arabicDecimal   = "٫"
	arabicThousands = "٬"
)

// ParseNumber reads a cell as a number in the dialect, or returns nil.
func ParseNumber(cell string, d metrics.Dialect) *big.Rat {
	cell = strings.Replace(fold.Digits(cell), arabicDecimal, d.Decimal, 1)
	if strings.Contains(cell, arabicThousands) {
		d.Thousands = arabicThousands
	}
	if sign, rest := cutSign(cell); strings.HasPrefix(rest, d.Decimal) {
		cell = sign + "0" + rest
	}
	return parsePlain(cell, d)
}

func cutSign(cell string) (sign, rest string) {
	first, size := utf8.DecodeRuneInString(cell)
	if !strings.ContainsRune("+-−＋－", first) {
		size = 0
	}
	return cell[:size], cell[size:]
}

// stripped takes the texts of strip off both ends of a cell. A sign may stand before them, as in -$5.
func (c *Column) stripped(cell string) string {
	if c.Strip == nil {
		return cell
	}
	sign, rest := cutSign(cell)
	for {
		shortest := rest
		for _, text := range c.Strip {
			for _, cut := range []string{strings.TrimPrefix(rest, text), strings.TrimSuffix(rest, text)} {
				if len(cut) < len(shortest) {
					shortest = cut
				}
			}
		}
		if shortest == rest {
			return sign + rest
		}
		rest = fold.Trim(shortest)
	}
}

// SortingNumber reads one of a column's texts as a number for the order of a group's members, or
// returns nil. It takes only ASCII with a digit before the mark, since releases have fixed that order.
func (t *Table) SortingNumber(column *Column, text string) *big.Rat {
	return parsePlain(column.stripped(text), t.owner(column).Dialect)
}

func parsePlain(cell string, d metrics.Dialect) *big.Rat {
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

// Numbers reads each of a column's values as a number.
func (t *Table) Numbers(column *Column) ([]decimal.Number, error) {
	return readValues(column, t.Number)
}

// readValues reads each of a column's values, up to the first error.
func readValues[T any](column *Column, read func(*Column, int) (T, error)) (values []T, err error) {
	values = make([]T, len(column.Values))
	for code := range values {
		values[code], err = read(column, code)
		if err != nil {
			return nil, err
		}
	}
	return values, nil
}

// Number reads one of a column's values as a number; the empty one is unknown.
func (t *Table) Number(column *Column, code int) (decimal.Number, error) {
	cell, dialect := column.stripped(column.Values[code]), &t.owner(column).Dialect
	if number := decimal.ParseShort(cell); number.Known() && (dialect.Decimal == "." || decimal.Digits(cell)) {
		return number, nil
	}
	number := decimal.Of(ParseNumber(cell, *dialect))
	if !number.Known() && code > 0 {
		return number, t.notNumber(column, code)
	}
	return number, nil
}
