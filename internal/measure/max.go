package measure

import (
	"math/big"
	"slices"

	"github.com/imprint/imprint/internal/formula"
)

// maximum is the largest value.
var maximum = &Measure{
	Name: "max", Type: statisticType, decimals: exactly,
	read: readExpression, Expression: formula.Number, settings: statisticSettings,
	Prepare: statistic(func(s sample) *big.Rat { return s.values[slices.MaxFunc(s.terms, s.compare).Place] }),
}
