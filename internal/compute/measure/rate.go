package measure

import (
	"cmp"
	"math/big"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/metrics"
)

// rate is the sum of one expression over the sum of another, and null if that is zero.
var rate = ofSamples(Measure{
	Name: "rate", powers: 1, decimals: 1, read: readRate, settings: []string{"per"}, AddsUp: true, Averages: true,
	Weighs: true,
}, func(samples []sample, r *Result) {
	divisor := samples[1].sum()
	if divisor.Sign() == 0 {
		r.DividedByZero = true
		return
	}
	r.Value = new(big.Rat).Quo(samples[0].sum(), divisor)
	r.Value.Mul(r.Value, decimal.Parse(cmp.Or(samples[0].Figure.Definition.Per, "1")))
})

func readRate(t *tomlfile.Table, key string, d *metrics.Definition) {
	readPair(t, key, d)
	readPer(t, d)
}
