package measure

import (
	"math/big"
)

// sum adds up the values. That of no values is null, not 0.
var sum = statistic(Measure{Name: "sum", decimals: exactly, AddsUp: true}, func(s sample) *big.Rat {
	return s.list.Sum(s.terms)
})
