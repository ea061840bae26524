package measure

import (
	"slices"

	"github.com/imprint/imprint/internal/formula"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/tomlfile"
)

// split is a share for each member of a group, or for each pair from two groups.
var split = &Measure{
	Name: "split", Type: share.Type, decimals: share.decimals, number: share.number, settings: share.settings,
	read:    func(t *tomlfile.Table, key string, d *metrics.Definition) { d.Split = t.Strings(key) },
	Prepare: prepareSplit, Splits: true,
}

// unknowns are the sets of rows that are unknown to a cell's first and last member.
// Cells with the same unknowns have the same denominator.
type unknowns [2]*formula.Set

func prepareSplit(in *Input) (PerBase, error) {
	groups := slices.Clone(in.Split)
	for i, g := range groups {
		if condition, ok := g.(formula.YesNo); ok && in.Figure.Definition.Blanks == "no" {
			groups[i] = condition.UnknownAsNo()
		}
	}
	return func(base formula.Selection) ([]Result, error) {
		var results []Result
		rows, denominators := in.Weights.Count(base), map[unknowns]int64{} // most groups have one for all their members
		for members, matching := range formula.Combinations(base, groups) {
			keys, d := formula.Keys(members), unknowns{members[0].Unknown, members[len(members)-1].Unknown}
			of, known := denominators[d]
			if !known {
				var err error
				of, err = in.denominator(keys, rows, base.AndEither(*d[0], *d[1]))
				if err != nil {
					return nil, err
				}
				denominators[d] = of
			}
			r := shareOf(in, in.Weights.Count(matching), of)
			r.Keys = keys
			results = append(results, r)
		}
		return results, nil
	}, nil
}
