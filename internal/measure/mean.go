package measure

import (
	"math/big"

	"github.com/imprint/imprint/internal/stats"
)

// mean is the sum of the values over their number.
var mean = statistic(Measure{Name: "mean", decimals: 1, AddsUp: true, Averages: true, settings: []string{"interval"}, bounds: meanBounds}, func(s sample) *big.Rat {
	return new(big.Rat).Quo(s.sum(), big.NewRat(s.n, 1))
})

func meanBounds(s sample) (low, high *big.Rat) { return stats.MeanBounds(s.moments(), s.Sampled) }
