package measure

import (
	"math/big"

	"github.com/imprint/imprint/internal/compute/stats"
)

// deviation is the standard deviation of a sample, as R's sd or the root of svyvar. One value has none.
var deviation = statistic(Measure{
	Name: "sd", decimals: 1, powers: 2, Weighs: true, Typical: true,
}, func(s sample) *big.Rat {
	if s.n < 2 {
		return nil
	}
	return stats.Deviation(s.byValue(), s.n)
})
