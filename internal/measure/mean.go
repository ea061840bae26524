package measure

import (
	"math/big"
)

// mean is the sum of the values over their number.
var mean = statistic(Measure{Name: "mean", decimals: 1, AddsUp: true, Averages: true}, func(s sample) *big.Rat {
	return new(big.Rat).Quo(s.list.Sum(s.terms), big.NewRat(s.n, 1))
})
