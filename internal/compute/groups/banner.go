package groups

import (
	"fmt"
	"slices"

	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/metrics"
)

// banner has a member for all rows, and then the members of each of some groups.
var banner = &form{
	name: "banner", keys: metrics.Banner,
	read: func(g *Group, t *tomlfile.Table) {
		t.Require("banner")
		g.Banner = t.Strings("banner")
	},
	compile: func(g *Group, c Compiler) {
		g.Banner = slices.Clone(g.Banner)
		for i, name := range g.Banner {
			part, err := c.Group(name)
			if err == nil {
				g.Banner[i], err = part.Name, g.include(part)
			}
			g.fail(c, g.places["banner"], err)
		}
	},
}

// include adds a group to a banner.
func (g *Group) include(part *Group) error {
	switch {
	case slices.Contains(g.Within, part):
		return fmt.Errorf("%s is listed twice; remove one", part.Name)
	case part.Keys == metrics.Banner:
		return fmt.Errorf("%s is a banner itself; list its groups instead", part.Name)
	case part.Keys == metrics.ColumnNames:
		return fmt.Errorf("each member of %s holds every row; put it in a figure's by, beside the banner", part.Name)
	case part.Keys == metrics.Periods:
		return fmt.Errorf(
			"a banner could not mark the periods of %s that the data covers only in part; put it in a figure's by, beside the banner",
			part.Name)
	}
	g.Within = append(g.Within, part)
	return nil
}

// FindBanner gives a banner its members, from what was found of each group Within it.
func (d *Data) FindBanner(g *Group, within []Found) (found Found) {
	rename := func(part int, key string) string {
		if part == 0 {
			return key
		}
		return metrics.Qualified(g.Within[part-1].Name, key)
	}
	for layer := range within[0].Layers {
		parts := []rowexpr.Group{d.Eval.Everyone(metrics.All)}
		for _, part := range within {
			parts = append(parts, part.Layers[layer])
		}
		found.Layers = append(found.Layers, rowexpr.Chain(parts, rename))
	}
	return found
}
