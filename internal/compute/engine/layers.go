package engine

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/imprint/imprint/internal/compute/measure"
	"github.com/imprint/imprint/internal/compute/rowexpr"
)

// A layer is a figure with one column for each group of columns in its by. Most figures have one layer.
type layer struct {
	recipe
	binding   *binding
	base      rowexpr.Set // the rows that meet among
	unknown   rowexpr.Set
	by, split []rowexpr.Group
	perBase   measure.PerBase
}

// setUp finds each layer's rows and groups, and prepares the measure.
func (e *engine) setUp(pl *plan, m *measured) error {
	bindings, err := e.bindings(pl.Definition.By)
	if err != nil {
		return err
	}
	for _, b := range bindings {
		l, err := e.layer(pl, b)
		if err != nil {
			return err
		}
		m.layers = append(m.layers, l)
	}
	dimensions, cells := pl.groups[:len(pl.Dimensions())], len(m.layers)
	for d := range dimensions {
		groups, err := e.dimension(pl, m.layers, d)
		if err != nil {
			return err
		}
		for i, l := range m.layers {
			if d < len(pl.Definition.By) {
				l.by = append(l.by, groups[i])
			} else {
				l.split = append(l.split, groups[i])
			}
		}
		cells *= len(groups[0].Members())
	}
	if cells > maxCells {
		return fmt.Errorf("the figure has %d cells, and the limit is %d; use groups with fewer members", cells, maxCells)
	}
	m.coverage = e.coverage(dimensions)
	for _, l := range m.layers {
		l.perBase, err = e.prepare(pl, m, l)
		if err != nil {
			return err
		}
	}
	return nil
}

func (e *engine) layer(pl *plan, b *binding) (*layer, error) {
	l := &layer{recipe: recipe{expressions: b.OfAll(pl.expressions), among: b.Of(pl.among)}, binding: b, base: e.sampleOf(pl).rows, unknown: rowexpr.NoRows(e.table.Rows)}
	for _, n := range pl.groups {
		l.groups = append(l.groups, b.of(n))
	}
	if l.among == nil {
		return l, nil
	}
	among, err := e.ev.Condition(l.among)
	if err != nil {
		return nil, err
	}
	l.base, l.unknown = l.base.And(among.True), slices.Clone(among.Unknown)
	return l, nil
}

// dimension returns one of a figure's groups in each layer. But for a group of columns, all have the same members.
func (e *engine) dimension(pl *plan, layers []*layer, d int) (groups []rowexpr.Group, err error) {
	var bound []*named
	var bases []rowexpr.Set
	for _, l := range layers {
		bound, bases = append(bound, l.groups[d]), append(bases, l.base)
	}
	find := e.membersOf
	if bound[0].form() == "values" {
		keys, err := e.valueKeys(bound, bases)
		if err != nil {
			return nil, err
		}
		keys = e.orderKeys(pl, bound[0], keys)
		find = func(n *named, base rowexpr.Set) (rowexpr.Group, error) { return e.valueMembers(n, keys, base) }
	}
	groups = make([]rowexpr.Group, len(layers))
	for i := range layers {
		groups[i], err = find(bound[i], bases[i])
		if err != nil {
			return nil, err
		}
	}
	return groups, nil
}

// prepare gives the measure its input for one layer.
func (e *engine) prepare(pl *plan, m *measured, l *layer) (measure.PerBase, error) {
	in := &measure.Input{
		Figure: m.Figure, Expressions: l.expressions, Split: l.split, Evaluator: e.ev,
		Weights: e.weights, Design: e.sampleOf(pl).design, Compared: pl.compared, Unknown: l.unknown, EarlyRules: e.early,
	}
	var err error
	if pl.Definition.Group != "" {
		in.Size, err = e.sizeOf(l.groups[len(l.groups)-1])
	} else if pl.measure.Derived {
		err = e.derive(pl, m, in)
	}
	if err := cmp.Or(err, e.checkWeighted(pl)); err != nil {
		return nil, err
	}
	return pl.measure.Prepare(in)
}

// addUnknown notes the rows that meet among and are unknown to a group in by.
func (l *layer) addUnknown() {
	added := map[*rowexpr.Set]bool{}
	for _, g := range l.by {
		for _, member := range g.Members() {
			if !added[member.Unknown] {
				added[member.Unknown] = true
				rowexpr.Select(l.base).And(*member.Unknown).AddTo(l.unknown)
			}
		}
	}
}
