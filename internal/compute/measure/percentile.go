package measure

import (
	"math/big"
	"slices"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/metrics"
)

// percentile is the value that a given part of the others lie below.
var percentile = statistic(Measure{
	Name: "percentile", decimals: exactly, Weighs: true, Typical: true, read: readPercentile, settings: []string{"at"},
}, func(s sample) *big.Rat {
	return s.quantile(new(big.Rat).Quo(decimal.Parse(s.Figure.Definition.At), big.NewRat(100, 1)))
})

func readPercentile(t *tomlfile.Table, key string, d *metrics.Definition) {
	readExpression(t, key, d)
	d.At = tomlfile.Decimal(t.Value("at"))
	if at := decimal.Parse(d.At); at == nil || at.Sign() < 0 || at.Cmp(big.NewRat(100, 1)) > 0 {
		t.Errorf("at", "a percentile needs at, a number from 0 to 100; write it like at = 90")
	}
}

// quantile interpolates between the two values around a part, from 0 to 1, of the way
// from the smallest to the largest. This is R's type 7. Weights allow no interpolation.
func (s sample) quantile(part *big.Rat) *big.Rat {
	if s.Figure.Weighted {
		return s.Design.Quantile(s.rows.Rows(), s.variable, part)
	}
	terms := s.terms()
	slices.SortFunc(terms, s.compare)
	position := new(big.Rat).Mul(part, big.NewRat(s.n-1, 1))
	below := new(big.Int).Quo(position.Num(), position.Denom()).Int64()
	low, high := s.nth(terms, below), s.nth(terms, min(below+1, s.n-1))
	value := new(big.Rat).Sub(high, low)
	return value.Mul(value, position.Sub(position, big.NewRat(below, 1))).Add(value, low)
}

// nth returns the value at a position, from 0, among the sample's sorted terms.
func (s sample) nth(terms []Occurrence, position int64) *big.Rat {
	for position >= terms[0].Times {
		position, terms = position-terms[0].Times, terms[1:]
	}
	return s.numbers.Values[terms[0].Code].Rat()
}

// RowsBeyond returns how many of n values lie beyond a percentile, on its nearer side. Any other figure has n.
func RowsBeyond(d metrics.Definition, n int64) int64 {
	if d.At == "" {
		return n
	}
	part := decimal.Parse(d.At)
	if rest := new(big.Rat).Sub(big.NewRat(100, 1), part); rest.Cmp(part) < 0 {
		part = rest
	}
	part.Mul(part, big.NewRat(n, 100))
	return new(big.Int).Quo(part.Num(), part.Denom()).Int64()
}
