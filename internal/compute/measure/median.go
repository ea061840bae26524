package measure

import "math/big"

// median is the middle value, or the mean of the middle pair. A weighted one is always a value.
var median = statistic(Measure{Name: "median", decimals: exactly, Weighs: true, Typical: true},
	func(s sample) *big.Rat { return s.quantile(big.NewRat(1, 2)) })
