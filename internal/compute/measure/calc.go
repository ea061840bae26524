package measure

import (
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/metrics"
)

// calculated is arithmetic on other figures, which package calc does.
var calculated = &Measure{
	Name: "calc", Type: metrics.Type{Kind: metrics.Quantity}, decimals: 1, Derived: true,
	settings: []string{"unit", "percent"},
	read:     func(t *tomlfile.Table, key string, d *metrics.Definition) { d.Calc = t.String(key) },
	Prepare: func(in *Input) (PerBase, error) {
		in.Figure.Definition.By = in.Calculated.Groups
		results := make([]Result, len(in.Calculated.Cells))
		for i, cell := range in.Calculated.Cells {
			results[i] = Result{Value: cell.Value, Partial: cell.Partial, Void: cell.Void, Suppressed: cell.Suppressed}
			results[i].Keys = in.Calculated.KeysAt(i)
		}
		return func(rowexpr.Selection) ([]Result, error) { return results, nil }, nil
	},
}
