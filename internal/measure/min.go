package measure

import (
	"math/big"
	"slices"

	"github.com/imprint/imprint/internal/formula"
)

// minimum is the smallest value.
var minimum = &Measure{
	Name: "min", Type: statisticType, decimals: exactly,
	read: readExpression, Expression: formula.Number, settings: statisticSettings,
	Prepare: statistic(func(s sample) *big.Rat { return s.values[slices.MinFunc(s.terms, s.compare).Place] }),
}
