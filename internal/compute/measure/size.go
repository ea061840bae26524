package measure

import (
	"math/big"

	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/metrics"
)

// A GroupSize counts the members that a group has in a base.
type GroupSize struct {
	Members func(base rowexpr.Selection) int
	Filled  rowexpr.Set // the rows that have a value, if each value is a member; else none
}

// size is the number of a group's members.
var size = &Measure{
	Name: "size", Type: metrics.Type{Kind: metrics.Size}, decimals: exactly,
	settings: []string{"among", "by", "unit", "percent"},
	read:     func(t *tomlfile.Table, key string, d *metrics.Definition) { d.Group = t.String(key) },
	Prepare: func(in *Input) (PerBase, error) {
		return func(base rowexpr.Selection) ([]Result, error) {
			r := Result{Value: big.NewRat(int64(in.Size.Members(base)), 1)}
			if in.Pool != nil { // it is made from the rows, though it does not say how many
				n := in.Weights.Count(base)
				r.Basis = in.basis(base, n, in.count(base.Rows(), n))
				in.tellUnique(r, base.And(in.Size.Filled))
			}
			return []Result{r}, nil
		}, nil
	},
}
