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

// A Sum adds up numbers of one List, as their numerators. They may be taken fewer than 2⁶³ times in all.
type Sum struct {
	high  int64 // with low, a signed number of 128 bits
	low   uint64
	large *[2]big.Int // for a list of large numbers: the sum, and room for a product
}

// Add adds the number at places[i] to sums[to[i]], so many times, for each i.
func (l *List) Add(sums []Sum, to, places []uint32, times []int64) {
	for i, place := range places {
		s := &sums[to[i]]
		if l.large != nil {
			if s.large == nil {
				s.large = new([2]big.Int)
			}
			s.large[0].Add(&s.large[0], s.large[1].Mul(big.NewInt(times[i]), &l.large[place]))
			continue
		}
		n := l.small[place]
		high, low := bits.Mul64(uint64(n), uint64(times[i]))
		low, carry := bits.Add64(s.low, low, 0)
		s.low, s.high = low, s.high+int64(high+carry)-n>>63&times[i] // a negative n was multiplied as n + 2⁶⁴
	}
}

// Value returns what a sum of the list's numbers comes to.
func (l *List) Value(s *Sum) *big.Rat {
	sum := big.NewInt(s.high)
	sum.Lsh(sum, 64).Add(sum, new(big.Int).SetUint64(s.low))
	if s.large != nil {
		sum = &s.large[0]
	}
	return new(big.Rat).SetFrac(sum, &l.denominator)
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

// Float returns the float that is nearest to the number at a place.
func (l *List) Float(place uint32) float64 {
	if l.large == nil && fitsFloat(l.small[place]) { // the denominator is a power of ten that a float holds too
		return float64(l.small[place]) / float64(l.denominator.Int64())
	}
	f, _ := new(big.Rat).SetFrac(l.Numerator(place, new(big.Int)), &l.denominator).Float64()
	return f
}
