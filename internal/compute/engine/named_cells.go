package engine

import (
	"cmp"
	"slices"

	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/metrics"
)

// namedCells finds the cells that a release spells out, whatever becomes of their file: its members, and some mentions.
func (e *engine) namedCells(mentions []rowexpr.Mention) map[string][]string {
	if !e.spec.Withholds() {
		return nil
	}
	cells := map[string][]string{}
	for _, m := range mentions {
		if m.Table == "" && m.Computed == nil {
			cells[m.Column] = append(cells[m.Column], m.Text)
		}
	}
	for _, f := range e.result.Metrics.Figures {
		if f == nil {
			continue
		}
		for d, group := range f.Dimensions() {
			if g := e.plan.Dataset.Group(group); g.Keys == metrics.Values {
				column := cmp.Or(g.ValuesColumn(), g.Values)
				cells[column] = append(cells[column], f.Keys(d)...)
			}
		}
	}
	for column, named := range cells {
		cells[column] = slices.Compact(slices.Sorted(slices.Values(named)))
	}
	return cells
}
