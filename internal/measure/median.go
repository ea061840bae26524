package measure

import (
	"math/big"
	"slices"

	"github.com/imprint/imprint/internal/formula"
)

// median is the middle value, or the mean of the middle pair.
var median = &Measure{
	Name: "median", Type: statisticType, decimals: exactly,
	read: readExpression, Expression: formula.Number, settings: statisticSettings,
	Prepare: statistic(middle),
}

func middle(runs []run, n int64) *big.Rat {
	slices.SortFunc(runs, byValue)
	pair := new(big.Rat).Add(nth(runs, (n-1)/2), nth(runs, n/2))
	return pair.Quo(pair, big.NewRat(2, 1))
}

// nth returns the value at a position, from 0, among sorted runs.
func nth(runs []run, position int64) *big.Rat {
	for position >= runs[0].count {
		position, runs = position-runs[0].count, runs[1:]
	}
	return runs[0].value
}
