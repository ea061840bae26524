package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/compute/groups"
	"github.com/imprint/imprint/internal/compute/measure"
	"github.com/imprint/imprint/internal/compute/plan"
	"github.com/imprint/imprint/internal/compute/rowexpr"
)

// A layer is a figure with one column for each group of columns in its by. Most figures have one layer.
type layer struct {
	plan.Recipe
	binding   *groups.Binding
	base      rowexpr.Set // the rows that meet among
	unknown   rowexpr.Set // the rows that are left out because of an empty cell or the like
	by, split []rowexpr.Group
	terms     []measure.Term
	standard  *measure.Standard // may be nil
	perBase   measure.PerBase
}

// setUp finds each layer's rows and groups, and prepares the measure.
func (e *engine) setUp(m *measured) error {
	e.noteDatasets(m)
	if err := e.setUpPopulation(m); err != nil {
		return err
	}
	bindings, err := m.data.Bindings(m.Definition.By)
	if err != nil {
		return err
	}
	for _, b := range bindings {
		if err := m.addLayer(b); err != nil {
			return err
		}
	}
	dimensions := m.Groups[:len(m.Dividers())]
	m.cells = len(m.layers)
	for d := range dimensions {
		members, err := m.addDimension(d)
		if err != nil {
			return err
		}
		m.cells *= members
	}
	if err := m.addTerms(); err != nil {
		return err
	}
	if m.cells > groups.MaxCells {
		return fmt.Errorf("the figure has %d cells, and the limit is %d; use groups with fewer members",
			m.cells, groups.MaxCells)
	}
	if err := cmp.Or(m.addStandard(), m.data.reserveCounts(m), m.checkCompared()); err != nil {
		return err
	}
	m.coverage = m.data.Coverage(dimensions)
	keepsRows := m.leadsToRows()
	for _, l := range m.layers {
		l.perBase, err = e.prepare(m, l, keepsRows)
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
	l.Standard = b.Group(m.Standard)
	m.layers = append(m.layers, l)
	if l.Among != nil {
		among, err := m.data.Eval.Condition(l.Among)
		if err != nil {
			return err
		}
		l.base, l.unknown = l.base.And(among.True), slices.Clone(among.Unknown)
	}
	if m.population == nil {
		return nil
	}
	events, err := measure.EventRows(m.data.Eval, l.Expressions[0]) // no other row needs a population
	if err == nil {
		l.base = l.base.And(events.True.Or(events.Unknown))
	}
	return err
}

// find finds the members of one of the figure's groups, given the group as each layer has it.
func (m *measured) find(in func(*layer) *groups.Group) (found groups.Found, err error) {
	s := groups.Search{Unnamed: in(m.layers[0]) == m.layers[0].Standard}
	for _, l := range m.layers {
		s.Layers, s.Bases = append(s.Layers, in(l)), append(s.Bases, l.base)
	}
	if release := m.data.files.Published; release != nil {
		s.Published = release.Figures[m.Name]
	}
	name := s.Layers[0].Name
	if m.population != nil {
		found, err = m.data.FindAs(s, m.population.found[name], m.population.data.Called())
	} else {
		found, err = m.data.Find(s)
	}
	if m.found == nil {
		m.found = map[string]groups.Found{}
	}
	m.found[name] = found
	return found, err
}

// findNamed finds a group whose members the figure names, and records their order.
func (m *measured) findNamed(g *groups.Group) (groups.Found, error) {
	if g.Within != nil {
		within := make([]groups.Found, len(g.Within))
		for i, part := range g.Within {
			found, err := m.findNamed(part)
			if err != nil {
				return found, err
			}
			within[i] = found
		}
		return m.data.FindBanner(g, within), nil
	}
	found, err := m.find(func(l *layer) *groups.Group { return l.binding.Group(g) })
	if f := m.Metrics(); found.Order != nil && f.MemberOrder == nil {
		f.MemberOrder = map[string][]string{g.Name: found.Order}
	} else if found.Order != nil {
		f.MemberOrder[g.Name] = found.Order
	}
	return found, err
}

// addTerms gives each layer the terms of a model, or the groups of an association.
func (m *measured) addTerms() error {
	names, tested := slices.Concat(m.Definition.Association, m.Definition.Terms), m.Groups[len(m.Dividers()):]
	number, coefficients := len(m.Expressions)-len(names)+len(tested), 1 // the place of the next term that is a number
	for _, name := range names {
		if len(tested) == 0 || tested[0].Name != name {
			for _, l := range m.layers {
				l.terms = append(l.terms, measure.Term{Name: name, Number: l.Expressions[number]})
			}
			number, coefficients = number+1, coefficients+1
			continue
		}
		found, err := m.findNamed(tested[0])
		if err != nil {
			return err
		}
		for i, l := range m.layers {
			g := rowexpr.WithoutNets(found.Layers[i])
			if row, place := m.data.Eval.Overlap(g, l.base, func(int) bool { return true }); row >= 0 {
				return fmt.Errorf(
					"the members of %s overlap: the row at %s is in %s and in an earlier one; make them exclusive, or use a defined condition for each",
					name, m.data.Table.Pos(row), diag.Quote(g.Members()[place].Key))
			}
			l.terms = append(l.terms, measure.Term{Name: name, Group: g, WithNets: found.Layers[i]})
		}
		tested, coefficients = tested[1:], coefficients+len(rowexpr.WithoutNets(found.Layers[0]).Members())-1
	}
	if m.IsModel() {
		m.cells *= max(coefficients, 1)
	}
	return nil
}

// maxStrata is the limit on a standardised figure's cells, times the members of its standard.
const maxStrata = 2_000_000

// addStandard narrows each layer to the rows that are in a member of the figure's standard, if it has one.
func (m *measured) addStandard() error {
	if m.Standard == nil {
		return nil
	}
	if strata := m.cells * len(m.Standard.Standard); strata > maxStrata {
		return fmt.Errorf(
			"the figure's cells have %d parts to weight, and the limit is %d; use groups with fewer members",
			strata, maxStrata)
	}
	found, err := m.find(func(l *layer) *groups.Group { return l.Standard })
	for i := 0; i < len(m.layers) && err == nil; i++ {
		l := m.layers[i]
		l.addUnknown(found.Layers[i])
		l.standard, l.base, err = m.data.Strata(l.Standard, found.Layers[i], l.base)
	}
	return err
}

// addDimension divides each layer by one of the figure's groups, and returns how many members the group has.
func (m *measured) addDimension(d int) (members int, err error) {
	found, err := m.findNamed(m.Groups[d])
	if err != nil {
		return 0, err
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
func (e *engine) prepare(m *measured, l *layer, keepsRows bool) (measure.PerBase, error) {
	in := &measure.Input{
		Ctx: e.ctx, Terms: l.terms,
		Figure: m.Metrics(), Expressions: l.Expressions, Split: l.split, Unknown: l.unknown, Compared: m.Compared,
		Evaluator: m.data.Eval, Weights: m.data.Weights, Design: m.sample().design,
		Standard: l.standard, Pool: m.data.pool, EventNumbers: m.data.eventNumbers(),
		OldRules: e.Published.HasOldRules(), KeepsRows: keepsRows,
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
		"%s is never weighted; remove weighted or, for the total weight of some rows, write sum = '1' with among",
		measure.WithArticle(m.Measure.Name))
}

// addUnknown notes the rows of the base that are unknown to one of some groups.
func (l *layer) addUnknown(all ...rowexpr.Group) {
	added := map[*rowexpr.Set]bool{}
	for _, g := range all {
		for _, member := range g.Members() {
			if !added[member.Unknown] {
				added[member.Unknown] = true
				rowexpr.Select(l.base).And(*member.Unknown).AddTo(l.unknown)
			}
		}
	}
}
