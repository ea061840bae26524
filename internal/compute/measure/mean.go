package measure

import (
	"math/big"

	"github.com/imprint/imprint/internal/compute/stats"
)

// mean is the sum of the values over their number, or their weight.
var mean = withStandard(ofSamples(Measure{
	Name: "mean", powers: 1, decimals: 1, AddsUp: true, Averages: true, Weighs: true, Typical: true,
	settings: []string{"interval", "standardize", "compare"},
}, func(samples []sample, r *Result) {
	s := samples[0]
	weight := s.weigh(s.rows.Rows(), s.n)
	r.Value = new(big.Rat).Quo(s.sum(), weight)
	if s.Figure.Definition.Interval {
		r.Interval = (&stats.Mean{Values: s.byValue(), Value: r.Value, Weight: weight}).Interval()
	}
	if s.Compared {
		r.Mean = &stats.Mean{Values: s.byRow(), Value: r.Value, Weight: weight}
	}
}))
