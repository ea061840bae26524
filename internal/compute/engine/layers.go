package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/imprint/imprint/internal/compute/groups"
	"github.com/imprint/imprint/internal/compute/measure"
	"github.com/imprint/imprint/internal/compute/plan"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/metrics"
)

// A layer is a figure with one column for each group of columns in its by. Most figures have one layer.
type layer struct {
	plan.Recipe
	binding   *groups.Binding
	base      rowexpr.Set // the rows that meet among
	unknown   rowexpr.Set // the rows that are left out because of an empty cell or the like
	by, split []rowexpr.Group
	perBase   measure.PerBase
}

// setUp finds each layer's rows and groups, and prepares the measure.
func (e *engine) setUp(m *measured) error {
	bindings, err := m.data.Bindings(m.Definition.By)
	if err != nil {
		return err
	}
	for _, b := range bindings {
		if err := m.addLayer(b); err != nil {
			return err
		}
	}
	dimensions := m.Groups[:len(m.Dimensions())]
	m.cells = len(m.layers)
	for d := range dimensions {
		members, err := m.addDimension(d)
		if err != nil {
			return err
		}
		m.cells *= members
	}
	if m.cells > groups.MaxCells {
		return fmt.Errorf("the figure has %d cells, and the limit is %d; use groups with fewer members",
			m.cells, groups.MaxCells)
	}
	m.coverage = m.data.Coverage(dimensions)
	for _, l := range m.layers {
		l.perBase, err = e.prepare(m, l)
		if err != nil {
			return err
		}
	}
	return nil
}

func (m *measured) addLayer(b *groups.Binding) error {
	l := &layer{binding: b, base: m.sample().rows, unknown: rowexpr.NoRows(m.data.Table.Rows)}
	l.Expressions, l.Among = b.OfAll(m.Expressions), b.Of(m.Among)
	for _, g := range m.Groups {
		l.Groups = append(l.Groups, b.Group(g))
	}
	m.layers = append(m.layers, l)
	if l.Among == nil {
		return nil
	}
	among, err := m.data.Eval.Condition(l.Among)
	if err == nil {
		l.base, l.unknown = l.base.And(among.True), slices.Clone(among.Unknown)
	}
	return err
}

// addDimension divides each layer by one of the figure's groups, and returns how many members the group has.
func (m *measured) addDimension(d int) (members int, err error) {
	var bound []*groups.Group
	var bases []rowexpr.Set
	for _, l := range m.layers {
		bound, bases = append(bound, l.Groups[d]), append(bases, l.base)
	}
	var published *metrics.Figure
	if release := m.data.files.Published; release != nil {
		published = release.Figures[m.Name]
	}
	found, err := m.data.MembersInLayers(bound, bases, published)
	if err != nil {
		return 0, err
	}
	if f := m.Metrics(); found.Order != nil && f.MemberOrder == nil {
		f.MemberOrder = map[string][]string{bound[0].Name: found.Order}
	} else if found.Order != nil {
		f.MemberOrder[bound[0].Name] = found.Order
	}
	for i, l := range m.layers {
		if d < len(m.Definition.By) {
			l.by = append(l.by, found.Layers[i])
		} else {
			l.split = append(l.split, found.Layers[i])
		}
	}
	return len(found.Layers[0].Members()), nil
}

// prepare gives the measure its input for one layer.
func (e *engine) prepare(m *measured, l *layer) (measure.PerBase, error) {
	in := &measure.Input{
		Figure: m.Metrics(), Expressions: l.Expressions, Split: l.split, Unknown: l.unknown, Compared: m.Compared,
		Evaluator: m.data.Eval, Weights: m.data.Weights, Design: m.sample().design,
		OldRules: e.Published.HasOldRules(),
	}
	var err error
	if m.Definition.Group != "" {
		in.Size, err = m.data.Size(l.Groups[len(l.Groups)-1])
	} else if m.Measure.Derived {
		err = e.derive(m, in)
	}
	if err := cmp.Or(err, m.checkWeighted()); err != nil {
		return nil, err
	}
	return m.Measure.Prepare(in)
}

// checkWeighted refuses the setting weighted where it is not true of the figure. Any operands must be known by now.
func (m *measured) checkWeighted() error {
	switch {
	case m.Weighting == nil:
		return nil
	case m.Dataset.Weight != "":
		return errors.New(
			"weighted is about a survey's weights, and weight in [dataset] always applies; remove weighted")
	case *m.Weighting == m.Weighted:
		return nil
	case m.Dataset.Survey == nil:
		return errors.New(`the dataset has no weights; add survey = { weight = "COLUMN" } to [dataset]`)
	case m.Measure.Derived:
		return fmt.Errorf("a %s is weighted if its cells are; set weighted on their figures", m.Measure.Name)
	}
	return fmt.Errorf(
		"a %s is never weighted; remove weighted or, for the total weight of some rows, write sum = '1' with among",
		m.Measure.Name)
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
