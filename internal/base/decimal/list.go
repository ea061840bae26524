package decimal

import (
	"cmp"
	"math/big"
	"math/bits"
)

// A List adds up and compares exact numbers by their places in it. big.Rat takes
// hundreds of nanoseconds for either, so a List brings all its numbers to one
// denominator, and works on the numerators: in machine words, where they fit.
type List struct {
	denominator big.Int
	small       []int64   // the numerators, if all fit 64 bits
	large       []big.Int // the numerators otherwise, or nil
}

// NewList returns the list of some numbers. An unknown one counts as 0.
func NewList(values []Number) *List {
	var places int8
	for _, value := range values {
		places = max(places, value.places)
	}
	l := &List{small: make([]int64, len(values))}
	l.denominator.SetInt64(powersOfTen[places])
	for i, value := range values {
		var fits bool
		l.small[i], fits = value.unitsAt(places)
		if !fits {
			return newLongList(values, places)
		}
	}
	return l
}

// newLongList is NewList for numerators past 64 bits. Places is the most that any of the values has.
func newLongList(values []Number, places int8) *List {
	l := &List{large: make([]big.Int, len(values))}
	l.denominator.SetInt64(powersOfTen[places])
	var factor, room big.Int
	for _, value := range values {
		if value.long != nil && factor.Rem(&l.denominator, value.long.Denom()).Sign() != 0 {
			factor.GCD(nil, nil, &l.denominator, value.long.Denom())
			l.denominator.Mul(&l.denominator, factor.Quo(value.long.Denom(), &factor))
		}
	}
	for i, value := range values {
		if value.long != nil {
			l.large[i].Mul(value.long.Num(), factor.Quo(&l.denominator, value.long.Denom()))
		} else { // Rat would look for lowest terms, which is slow
			factor.Quo(&l.denominator, room.SetInt64(powersOfTen[value.places]))
			l.large[i].Mul(room.SetInt64(value.units), &factor)
		}
	}
	return l
}

// Compare compares the numbers at two places.
func (l *List) Compare(i, j uint32) int {
	if l.large != nil {
		return l.large[i].Cmp(&l.large[j])
	}
	return cmp.Compare(l.small[i], l.small[j])
}

// A Term is the number at a place, taken so many times.
type Term struct {
	Place uint32
	Times int64 // not negative
}

// Sum adds up terms whose Times come to less than 2⁶³.
func (l *List) Sum(terms []Term) *big.Rat {
	var sum, product big.Int
	if l.large != nil {
		for _, t := range terms {
			sum.Add(&sum, product.Mul(big.NewInt(t.Times), &l.large[t.Place]))
		}
		return new(big.Rat).SetFrac(&sum, &l.denominator)
	}
	var high int64 // with low, a signed number of 128 bits
	var low uint64
	for _, t := range terms {
		n := l.small[t.Place]
		productHigh, productLow := bits.Mul64(uint64(n), uint64(t.Times))
		if n < 0 { // it was multiplied as n + 2⁶⁴
			productHigh -= uint64(t.Times)
		}
		var carry uint64
		low, carry = bits.Add64(low, productLow, 0)
		high += int64(productHigh + carry)
	}
	sum.Lsh(big.NewInt(high), 64).Add(&sum, product.SetUint64(low))
	return new(big.Rat).SetFrac(&sum, &l.denominator)
}

// Numerator returns the numerator of the number at a place. The result may be stored in room, and the caller must not
// change it.
func (l *List) Numerator(place uint32, room *big.Int) *big.Int {
	if l.large != nil {
		return &l.large[place]
	}
	return room.SetInt64(l.small[place])
}

// Denominator returns the denominator that all the numbers share. The caller must not change it.
func (l *List) Denominator() *big.Int { return &l.denominator }
