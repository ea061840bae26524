package measure

import (
	"math/big"
	"slices"
)

// maximum is the largest value.
var maximum = statistic(Measure{Name: "max", decimals: exactly, OneRow: true}, func(s sample) *big.Rat {
	return s.numbers.Values[slices.MaxFunc(s.terms(), s.compare).Code].Rat()
})
