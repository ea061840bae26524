package measure

import (
	"math/big"

	"github.com/imprint/imprint/internal/formula"
)

// mean is the sum of the values over their number.
var mean = &Measure{
	Name: "mean", Type: statisticType, decimals: 1, AddsUp: true, MayLookZero: true,
	read: readExpression, Expression: formula.Number, settings: statisticSettings,
	Prepare: statistic(func(s sample) *big.Rat { return new(big.Rat).Quo(s.list.Sum(s.terms), big.NewRat(s.n, 1)) }),
}
