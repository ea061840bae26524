// Package decimal reads and writes exact numbers (big.Rat) as decimal text. Start with Parse and Round. A Number holds
// the value of a cell in little memory, and a List sums and compares many Numbers quickly.
package decimal

import (
	"math/big"
	"strconv"
	"strings"
)

// maxDigits bounds both the length of a written number and its exponent.
const maxDigits = 400

// Parse reads [+-]?[0-9]+(\.[0-9]+)?([eE][+-]?[0-9]+)? and returns nil for
// anything else, or for a number past maxDigits.
func Parse(text string) *big.Rat {
	if short := ParseShort(text); short.known {
		return short.Rat()
	}
	mantissa := text
	if i := strings.IndexAny(text, "eE"); i >= 0 {
		exponent, err := strconv.Atoi(text[i+1:])
		if err != nil || exponent > maxDigits || exponent < -maxDigits {
			return nil
		}
		mantissa = text[:i]
	}
	if mantissa != "" && (mantissa[0] == '+' || mantissa[0] == '-') {
		mantissa = mantissa[1:]
	}
	if _, _, ok := CutDigits(mantissa); !ok || len(text) > maxDigits {
		return nil
	}
	r, _ := new(big.Rat).SetString(text)
	return r
}

// CutDigits cuts [0-9]+(\.[0-9]+)? at its point. It reports false for anything else.
func CutDigits(text string) (whole, fraction string, ok bool) {
	whole, fraction, hasPoint := strings.Cut(text, ".")
	return whole, fraction, Digits(whole) && (!hasPoint || Digits(fraction))
}

// Digits reports whether text is one or more ASCII digits.
func Digits(text string) bool {
	for i := range len(text) {
		if text[i] < '0' || text[i] > '9' {
			return false
		}
	}
	return text != ""
}

// Round writes r with the given number of places, rounding halves away from
// zero. Zero never has a sign.
func Round(r *big.Rat, places int) string {
	text := r.FloatString(places)
	if strings.Trim(text, "-0.") == "" {
		return strings.TrimPrefix(text, "-")
	}
	return text
}

// Rounded is the number that Round writes.
func Rounded(r *big.Rat, places int) *big.Rat {
	scale := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(places)), nil)
	units, rest := new(big.Int).QuoRem(new(big.Int).Mul(r.Num(), scale), r.Denom(), new(big.Int))
	if rest.Lsh(rest, 1).CmpAbs(r.Denom()) >= 0 {
		units.Add(units, big.NewInt(int64(r.Sign())))
	}
	return new(big.Rat).SetFrac(units, scale)
}

// Exact writes r in full. It reports false for a number such as 1/3, whose
// decimals never end.
func Exact(r *big.Rat) (text string, ok bool) {
	places, ok := r.FloatPrec()
	if !ok {
		return "", false
	}
	return r.FloatString(places), true
}

// Brief writes r for a message: in full if its decimals end, and else with "…"
// after six of them.
func Brief(r *big.Rat) string {
	if text, ok := Exact(r); ok {
		return text
	}
	return Round(r, 6) + "…"
}

// Places counts the digits after the point.
func Places(text string) int {
	_, fraction, _ := strings.Cut(text, ".")
	return len(fraction)
}
