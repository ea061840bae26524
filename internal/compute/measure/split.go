package measure

import (
	"slices"

	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/metrics"
)

// split is a share for each member of a group, or for each pair from two groups.
var split = &Measure{
	Name: "split", Type: share.Type, decimals: share.decimals,
	settings: []string{"among", "by", "blanks", "interval", "percent", "compare"},
	read: func(t *tomlfile.Table, key string, d *metrics.Definition) {
		d.Split = t.Strings(key)
		if len(d.Split) > 2 {
			t.Errorf(key, "a split is by one group or two; move the first to by")
		}
	},
	Prepare: prepareSplit, Splits: true, Weighs: true,
}

func prepareSplit(in *Input) (PerBase, error) {
	groups := slices.Clone(in.Split)
	for i, g := range groups {
		if condition, ok := g.(rowexpr.YesNo); ok && in.Figure.Definition.Blanks == "no" {
			groups[i] = condition.UnknownAsNo()
		}
	}
	return func(base rowexpr.Selection) ([]Result, error) {
		var results []Result
		size := in.Weights.Count(base)
		denominators := map[unknowns]denominator{} // most groups have one for all their members
		for members, matching := range rowexpr.Combinations(base, groups) {
			keys, u := rowexpr.Keys(members), unknowns{members[0].Unknown, members[len(members)-1].Unknown}
			d, known := denominators[u]
			if !known {
				var err error
				d, err = in.denominator(keys, base, size, u)
				if err != nil {
					return nil, err
				}
				denominators[u] = d
			}
			r := shareOf(in, matching, d)
			r.Keys = keys
			results = append(results, r)
		}
		return results, nil
	}, nil
}
