package measure

import (
	"math/big"

	"github.com/imprint/imprint/internal/formula"
)

// sum adds up the values. That of no values is null, not 0.
var sum = &Measure{
	Name: "sum", Type: statisticType, decimals: exactly, AddsUp: true,
	read: readExpression, Expression: formula.Number, settings: statisticSettings,
	Prepare: statistic(func(s sample) *big.Rat { return s.list.Sum(s.terms) }),
}
