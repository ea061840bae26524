package measure

import (
	"math/big"

	"github.com/imprint/imprint/internal/decimal"
	"github.com/imprint/imprint/internal/formula"
)

// sum adds up the values. That of no values is null, not 0.
var sum = &Measure{
	Name: "sum", Type: statisticType, decimals: exactly, AddsUp: true,
	read: readExpression, Expression: formula.Number, settings: statisticSettings,
	Prepare: statistic(func(runs []run, _ int64) *big.Rat { return total(runs) }),
}

func total(runs []run) *big.Rat {
	var s decimal.Sum
	for _, r := range runs {
		s.Add(r.value, r.count)
	}
	return s.Total()
}
