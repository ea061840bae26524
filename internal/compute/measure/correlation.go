package measure

import (
	"github.com/imprint/imprint/internal/compute/stats"
	"github.com/imprint/imprint/internal/metrics"
)

// correlation is Pearson's r, and null if either expression has only one value.
var correlation = paired(Measure{Name: "correlation", Type: metrics.Type{Kind: metrics.Ratio}, decimals: 2, Weighs: true, Typical: true, read: readPair}, func(p pairing, r *Result) {
	r.Value = stats.Correlation(p.x.byValue(), p.y.byValue(), p.x.Design.Total(p.x.rows, p.x.variable, p.y.variable))
})
