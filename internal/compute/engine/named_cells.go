package engine

import (
	"cmp"
	"slices"

	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/rowexpr"
)

// namedCells finds the cells that a release spells out, whatever becomes of their file: its members, and some mentions.
func (e *engine) namedCells(mentions []rowexpr.Mention) map[string][]string {
	if !e.Withholds() {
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
			if n := e.names[fold.Key(group)]; n != nil && n.form() == "values" && !n.broken {
				column := cmp.Or(n.exprs[0].ColumnName(), n.group.Values)
				cells[column] = append(cells[column], f.Keys(d)...)
			}
		}
	}
	for column, named := range cells {
		cells[column] = slices.Compact(slices.Sorted(slices.Values(named)))
	}
	return cells
}
