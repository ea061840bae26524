package measure

import (
	"github.com/imprint/imprint/internal/compute/stats"
	"github.com/imprint/imprint/internal/metrics"
)

// correlation is Pearson's r, and null if either expression has only one value.
var correlation = ofSamples(Measure{
	Name: "correlation", powers: 2, Type: metrics.Type{Kind: metrics.Ratio}, decimals: 2, Weighs: true, Typical: true,
	read: readPair,
}, func(samples []sample, r *Result) {
	x, y := samples[0], samples[1]
	r.Value = stats.Correlation(x.byValue(), y.byValue(), x.Design.Total(x.rows.Rows(), x.variable, y.variable))
})
