package decimal

import "math/big"

// A Sum adds exact numbers. big.Rat reduces its fraction after every addition,
// which is slow; decimals have few denominators, so a Sum adds up the numerators
// of each, and reduces once. The zero value is an empty sum.
type Sum struct {
	numerators map[uint64]*big.Int // by denominator
	rest       big.Rat             // the terms with larger denominators
	term       big.Int
}

// Add adds a value so many times.
func (s *Sum) Add(value *big.Rat, times int64) {
	s.term.Mul(s.term.SetInt64(times), value.Num())
	denominator := uint64(1)
	switch {
	case value.IsInt():
	case value.Denom().IsUint64():
		denominator = value.Denom().Uint64()
	default:
		s.rest.Add(&s.rest, new(big.Rat).SetFrac(&s.term, value.Denom()))
		return
	}
	numerator := s.numerators[denominator]
	if numerator == nil {
		if s.numerators == nil {
			s.numerators = map[uint64]*big.Int{}
		}
		numerator = new(big.Int)
		s.numerators[denominator] = numerator
	}
	numerator.Add(numerator, &s.term)
}

// Total returns the sum so far.
func (s *Sum) Total() *big.Rat {
	total := new(big.Rat).Set(&s.rest)
	for denominator, numerator := range s.numerators {
		total.Add(total, new(big.Rat).SetFrac(numerator, new(big.Int).SetUint64(denominator)))
	}
	return total
}
