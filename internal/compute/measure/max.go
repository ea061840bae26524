package measure

import (
	"math/big"
	"slices"
)

// maximum is the largest value.
var maximum = statistic(Measure{Name: "max", decimals: exactly}, func(s sample) *big.Rat {
	return s.values[slices.MaxFunc(s.terms, s.compare).Place].Rat()
})
