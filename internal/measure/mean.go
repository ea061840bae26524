package measure

import (
	"math/big"

	"github.com/imprint/imprint/internal/stats"
)

// mean is the sum of the values over their number, or their weight.
var mean = ofSamples(Measure{Name: "mean", decimals: 1, AddsUp: true, Averages: true, Weighs: true, settings: []string{"interval"}}, func(s sample, r *Result) {
	m := &stats.Mean{Design: s.Design, Rows: s.rows, Of: s.variable, Weight: s.weigh(s.rows, s.n)}
	m.Value = new(big.Rat).Quo(s.sum(), m.Weight)
	r.Value = m.Value
	if s.Figure.Definition.Interval {
		r.Low, r.High = m.Bounds()
	}
	if s.Compared {
		r.Mean = m
	}
})
