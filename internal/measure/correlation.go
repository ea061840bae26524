package measure

import (
	"math/big"

	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/stats"
)

// correlation is Pearson's r, and null if either expression has only one value.
var correlation = paired(Measure{Name: "correlation", Type: metrics.Type{Kind: metrics.Ratio}, decimals: 2, read: readPair}, func(p pairing) *big.Rat {
	return stats.Correlation(p.x.moments(), p.y.moments(), p.products())
})
