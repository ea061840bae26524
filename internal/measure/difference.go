package measure

import (
	"math/big"

	"github.com/imprint/imprint/internal/metrics"
)

// difference is one cell less another. Percentages, and points, differ in points.
var difference = &Measure{
	Name: "difference", Type: metrics.Type{Kind: metrics.Quantity}, decimals: 1, read: readOperands, settings: []string{"unit", "percent"}, Derived: true, KeepsUnit: true,
	Prepare: func(in *Input) (PerBase, error) {
		a, b := in.Operands[0], in.Operands[1]
		if (a.inPercent() || b.inPercent()) && a.Kind != b.Kind {
			return nil, errMixedKinds(in)
		}
		in.Figure.Points = a.inPercent() && !in.Figure.Definition.Percent
		return ofOperands(in, new(big.Rat).Sub)
	},
}
