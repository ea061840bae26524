package measure

import "math/big"

// median is the middle value, or the mean of the middle pair.
var median = statistic(Measure{Name: "median", decimals: exactly}, func(s sample) *big.Rat { return s.quantile(big.NewRat(1, 2)) })
