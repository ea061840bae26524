package measure

import (
	"math/big"
	"slices"
)

// minimum is the smallest value.
var minimum = statistic(Measure{Name: "min", decimals: exactly, OneRow: true}, func(s sample) *big.Rat {
	return s.numbers.Values[slices.MinFunc(s.terms(), s.compare).Code].Rat()
})
