package measure

import (
	"errors"
	"math/big"

	"github.com/imprint/imprint/internal/metrics"
)

// ratio is one cell over another, and null if that is zero. Points may be
// divided by a percentage, which gives a relative change.
var ratio = &Measure{
	Name: "ratio", Type: metrics.Type{Kind: metrics.Ratio}, decimals: 2, Derived: true,
	read: readOperands, settings: []string{"unit", "percent"},
	Prepare: func(in *Input) (PerBase, error) {
		if in.Figure.Definition.Percent && !in.OldRules {
			return nil, errors.New(
				`percent only adds the sign, so a ratio of 3 to 4 would read 0.75%; remove it, or write calc = 'a / b * 100' with percent = true`)
		}
		if in.Operands[0].inPercent() != in.Operands[1].inPercent() {
			return nil, errMixedKinds(in)
		}
		return oneCell(ofOperands(in, func(a, b *big.Rat) *big.Rat {
			if b.Sign() == 0 {
				return nil
			}
			return new(big.Rat).Quo(a, b)
		}))
	},
}
