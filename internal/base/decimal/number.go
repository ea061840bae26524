package decimal

import (
	"cmp"
	"math/big"
	"strings"
)

// A Number is an exact decimal, or else unknown, which is the zero value. A column may hold millions of different
// numbers, so the usual one takes no memory of its own, as a big.Rat would.
type Number struct {
	units  int64    // the digits without the point: 1234 for 12.34
	long   *big.Rat // the number, if units and places do not hold it
	places int8     // after the point, without zeros at the end
	known  bool
}

// shortDigits is how many digits always fit in units.
const shortDigits = 18

var powersOfTen = [shortDigits + 1]int64{
	1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18,
}

// Int returns a whole number.
func Int(n int64) Number { return Number{units: n, known: true} }

// Of returns the Number for r, whose decimals end. Nil is unknown.
func Of(r *big.Rat) Number {
	if r != nil && r.IsInt() && r.Num().IsInt64() {
		return Int(r.Num().Int64())
	}
	return Number{long: r, known: r != nil}
}

// ParseShort reads the usual number, of up to 18 digits without an exponent. Any other text is unknown.
func ParseShort(text string) Number {
	unsigned, negative := strings.CutPrefix(text, "-")
	whole, fraction, ok := CutDigits(unsigned)
	if !ok || len(whole)+len(fraction) > shortDigits {
		return Number{}
	}
	fraction = strings.TrimRight(fraction, "0")
	n := Number{places: int8(len(fraction)), known: true}
	for _, digits := range []string{whole, fraction} {
		for _, digit := range []byte(digits) {
			n.units = 10*n.units + int64(digit-'0')
		}
	}
	if negative {
		n.units = -n.units
	}
	return n
}

// Known reports whether there is a number.
func (n Number) Known() bool { return n.known }

// HasFraction reports whether the number is known and not whole.
func (n Number) HasFraction() bool { return n.places > 0 || n.long != nil && !n.long.IsInt() }

// Int64 returns the number if it is whole and fits.
func (n Number) Int64() (whole int64, ok bool) {
	return n.units, n.known && n.long == nil && n.places == 0
}

// Sign is -1, 0 or 1. It is 0 for an unknown number.
func (n Number) Sign() int {
	if n.long != nil {
		return n.long.Sign()
	}
	return cmp.Compare(n.units, 0)
}

// Rat returns the number for arithmetic, or nil. The caller must not change it.
func (n Number) Rat() *big.Rat {
	if n.long != nil || !n.known {
		return n.long
	}
	return big.NewRat(n.units, powersOfTen[n.places])
}

// Float is the float that is nearest to the number. It is 0 for an unknown number.
func (n Number) Float() float64 {
	if n.long != nil || !fitsFloat(n.units) {
		f, _ := n.Rat().Float64()
		return f
	}
	return float64(n.units) / float64(powersOfTen[n.places])
}

func fitsFloat(n int64) bool { return -1<<53 <= n && n <= 1<<53 }

// Compare orders two known numbers.
func (n Number) Compare(other Number) int {
	places := max(n.places, other.places)
	a, aFits := n.unitsAt(places)
	b, bFits := other.unitsAt(places)
	if aFits && bFits {
		return cmp.Compare(a, b)
	}
	return n.Rat().Cmp(other.Rat())
}

// unitsAt returns units for at least as many places as the number has, if they fit: 12340 for 12.34 at 3 places.
func (n Number) unitsAt(places int8) (units int64, fits bool) {
	if places == n.places {
		return n.units, n.long == nil
	}
	limit := powersOfTen[shortDigits-(places-n.places)]
	return n.units * powersOfTen[places-n.places], n.long == nil && -limit < n.units && n.units < limit
}

// String writes a known number in full.
func (n Number) String() string { return Brief(n.Rat()) }
