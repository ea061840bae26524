package measure

import (
	"errors"
	"fmt"
	"math/big"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/compute/inference"
	"github.com/imprint/imprint/internal/compute/stats"
	"github.com/imprint/imprint/internal/metrics"
)

// difference is one cell less another. Percentages, and points, differ in points.
var difference = &Measure{
	Name: "difference", Type: metrics.Type{Kind: metrics.Quantity}, decimals: 1, Derived: true, KeepsUnit: true,
	read: readOperands, settings: []string{"unit", "percent", "interval"},
	Prepare: func(in *Input) (PerBase, error) {
		a, b := in.Operands[0], in.Operands[1]
		if (a.inPercent() || b.inPercent()) && a.Kind != b.Kind {
			return nil, errMixedKinds(in)
		}
		in.Figure.Points = a.inPercent() && !in.Figure.Definition.Percent
		r := ofOperands(in, new(big.Rat).Sub)
		if !in.Figure.Definition.Interval {
			return oneCell(r)
		}
		if err := checkComparable(in); err != nil {
			return nil, err
		}
		if r.Value != nil {
			r.Interval = stats.DifferenceInterval(a.Mean, b.Mean)
		}
		if r.Low == nil {
			return oneCell(r)
		}
		r.P = inference.StudentP(r.Value, r.StandardError, r.Degrees)
		for i, o := range in.Operands {
			if !o.Mean.HasDegrees() {
				r.Doubt = doubt(diag.ThinDifference,
					"has too narrow an interval: %s has no degrees of freedom, as when its rows lie in one cluster, so its own error is missing; compare larger groups, or remove interval",
					in.Figure.Definition.Cells[i])
			}
		}
		return oneCell(r)
	},
}

// checkComparable refuses cells whose difference has no interval.
func checkComparable(in *Input) error {
	for i, o := range in.Operands {
		if !o.IsShare() && o.Measure != mean.Name {
			return fmt.Errorf("%s is %s, and only a difference of shares or means has an interval; remove interval",
				in.Figure.Definition.Cells[i], WithArticle(o.Measure))
		}
	}
	if in.Operands[0].Weighted != in.Operands[1].Weighted {
		return errors.New(
			"only one of the cells is weighted, so their difference has no interval; weight both or neither, or remove interval")
	}
	return nil
}
