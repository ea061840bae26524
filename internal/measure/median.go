package measure

import (
	"math/big"
	"slices"
)

// median is the middle value, or the mean of the middle pair.
var median = statistic(Measure{Name: "median", decimals: exactly}, middle)

func middle(s sample) *big.Rat {
	slices.SortFunc(s.terms, s.compare)
	pair := new(big.Rat).Add(s.nth((s.n-1)/2), s.nth(s.n/2))
	return pair.Quo(pair, big.NewRat(2, 1))
}

// nth returns the value at a position, from 0, in a sample whose terms are sorted.
func (s sample) nth(position int64) *big.Rat {
	terms := s.terms
	for position >= terms[0].Times {
		position, terms = position-terms[0].Times, terms[1:]
	}
	return s.values[terms[0].Place]
}
