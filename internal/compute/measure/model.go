package measure

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/compute/inference"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/metrics"
)

// This file holds the three models. Each gives a base a cell for its intercept, for each number among its terms, and
// for each member of a group but the reference.

var (
	linear   = regression("linear", inference.Linear, metrics.Quantity, rowexpr.Number, "unit")
	logistic = regression("logistic", inference.Logistic, metrics.Ratio, rowexpr.Condition)
	poisson  = regression("poisson", inference.Poisson, metrics.Ratio, rowexpr.Number, "exposure")
)

func regression(name string, family inference.Family, kind metrics.Kind, outcome rowexpr.Type, settings ...string) *Measure {
	return &Measure{
		Name: name, Type: metrics.Type{Kind: kind, Rows: metrics.ValuedRows}, decimals: 2, Expression: outcome,
		settings: append(settings, "among", "by", "terms", "reference"), read: readModel, Weighs: true, Typical: true,
		Prepare: func(in *Input) (PerBase, error) {
			m := &model{Input: in, family: family, known: in.placedRows(), keys: []string{metrics.Intercept}}
			return m.fit, m.prepare()
		},
	}
}

func readModel(t *tomlfile.Table, key string, d *metrics.Definition) {
	t.Require("terms")
	d.Expression, d.Terms, d.Exposure, d.Interval = t.String(key), t.Strings("terms"), t.Setting("exposure").Text, true
	seen := fold.NewSet(metrics.Intercept)
	for _, term := range d.Terms {
		if seen.Has(term) {
			t.Errorf("terms", "the model has the term %s already; remove it", diag.Quote(term))
		}
		seen.Add(term)
	}
	reference := t.Table("reference")
	if reference.Keys() != nil {
		d.Reference = map[string]string{}
	}
	for _, group := range reference.Keys() {
		if !fold.Contains(d.Terms, group) {
			reference.Errorf(group, "%v", diag.Unknown("term", group, d.Terms))
		}
		d.Reference[group] = tomlfile.Decimal(reference.Value(group))
		if d.Reference[group] == "" {
			d.Reference[group] = reference.String(group)
		}
	}
}

// A model is what the bases of one figure share.
type model struct {
	*Input
	family            inference.Family
	outcome, exposure variable
	terms             []term
	known             rowexpr.Set // the rows that have all of those
	keys              []string    // of a base's cells
}

// A variable is a number in each row.
type variable struct {
	rowexpr.Vector[float64]
	disguises []disguise
}

func (v variable) in(rows []int32) []float64 {
	if v.Values == nil {
		return nil
	}
	values := make([]float64, len(rows))
	for i, row := range rows {
		values[i] = v.At(int(row))
	}
	return values
}

// A term is a Term, evaluated.
type term struct {
	Term
	variable      // of a number
	reference int // of a group: the member's place
}

func (m *model) prepare() (err error) {
	d := m.Figure.Definition
	m.outcome, err = m.variable(d.Expression, m.Expressions[0])
	if d.Exposure != "" && err == nil {
		m.exposure, err = m.variable(d.Exposure, m.Expressions[1])
	}
	for _, t := range m.Terms {
		err = cmp.Or(err, m.addTerm(t))
	}
	if err == nil && len(m.keys) > inference.MaxCoefficients {
		err = fmt.Errorf("the model has %d coefficients, and the limit is %d; merge members of %s",
			len(m.keys), inference.MaxCoefficients, slices.MaxFunc(m.terms, func(a, b term) int { return a.size() - b.size() }).Name)
	}
	return err
}

func (t term) size() int {
	if t.Group == nil {
		return 1
	}
	return len(t.Group.Members()) - 1
}

// variable evaluates an expression, with 1 and 0 for a condition, and narrows the known rows.
func (m *model) variable(text string, e *rowexpr.Expr) (variable, error) {
	evaluate := m.Evaluator.Numbers
	if e.Type() == rowexpr.Condition {
		evaluate = m.Evaluator.Indicator
	}
	numbers, err := evaluate(e)
	if err != nil {
		return variable{}, err
	}
	m.known = m.known.And(m.Evaluator.Known(numbers))
	return variable{rowexpr.Apply(numbers, decimal.Number.Float), m.disguises(text, numbers)}, nil
}

func (m *model) addTerm(written Term) (err error) {
	t := term{Term: written}
	name, isChosen := metrics.Lookup(m.Figure.Definition.Reference, t.Name)
	if t.Group == nil {
		if isChosen {
			return fmt.Errorf("%s is a number, so it has no member to compare with; take it out of reference", t.Name)
		}
		t.variable, err = m.variable(t.Name, t.Number)
		m.terms, m.keys = append(m.terms, t), append(m.keys, t.Name)
		return err
	}
	keys := rowexpr.Keys(t.Group.Members())
	if _, isCondition := t.Group.(rowexpr.YesNo); isCondition {
		t.reference = slices.Index(keys, "no")
	}
	if chosen := m.Figure.Definition.Reference[name]; isChosen {
		t.reference = fold.Index(keys, chosen)
		if t.reference < 0 {
			return diag.Unknown("member of "+t.Name, chosen, keys)
		}
	}
	if len(keys) < 2 {
		return errOneMember(t.Name)
	}
	if m.Figure.References == nil {
		m.Figure.References = map[string]string{}
	}
	m.terms, m.Figure.References[t.Name] = append(m.terms, t), keys[t.reference]
	for _, key := range slices.Delete(keys, t.reference, t.reference+1) {
		m.keys = append(m.keys, metrics.Qualified(t.Name, key))
	}
	return nil
}

// fit is the model's PerBase. A member without rows has no value.
func (m *model) fit(base rowexpr.Selection) ([]Result, error) {
	used := base.And(m.known)
	start := m.startResult(base, m.Weights.Count(used), m.known)
	results := make([]Result, len(m.keys))
	for i, key := range m.keys {
		results[i], results[i].Keys = start, []string{key}
	}
	if d := m.Figure.Definition; *start.Of < d.MinBase || *start.Of == 0 && d.By != nil {
		return results, nil
	}
	b, err := m.arrange(used)
	if err != nil {
		return nil, &BaseError{err}
	}
	if start.Basis != nil {
		start.Basis.Tells, err = b.counts()
		if err != nil {
			return nil, &BaseError{err}
		}
	}
	fit, err := b.Fit(m.Ctx)
	if err != nil {
		return nil, b.explain(err)
	}
	for i, e := range fit.Estimates {
		r := &results[b.cells[i]]
		r.Value, r.Low, r.High, r.P = e.Value, e.Low, e.High, e.P
	}
	b.addDoubts(results, fit)
	return results, nil
}

// A modelBase is a model of one base.
type modelBase struct {
	inference.Model
	shared  *model
	members [][]member // of each term, those that have rows, the reference first
	cells   []int      // the place of each coefficient's cell
}

type member struct {
	key  string
	rows []int32
}

// arrange gathers the numbers of some rows.
func (m *model) arrange(used rowexpr.Selection) (*modelBase, error) {
	b := &modelBase{shared: m, cells: []int{0}, members: make([][]member, len(m.terms))}
	b.Model = inference.Model{Family: m.family, Rows: used.List(), Design: m.Design, Survey: m.Figure.Weighted}
	b.Outcome, b.Exposure = m.outcome.in(b.Rows), m.exposure.in(b.Rows)
	first := 1
	for i, t := range m.terms {
		if t.Group == nil {
			b.Terms, b.cells = append(b.Terms, inference.Term{Values: t.in(b.Rows), Size: 1}), append(b.cells, first)
		} else if err := b.addGroup(i, used, first); err != nil {
			return nil, err
		}
		first += t.size()
	}
	return b, b.checkCounts()
}

// addGroup adds a term, whose first cell has some place.
func (b *modelBase) addGroup(index int, used rowexpr.Selection, cell int) error {
	t, members := b.shared.terms[index], make([]member, 1)
	for place, part := range t.Group.Divide(used) {
		own := member{t.Group.Members()[place].Key, part.List()}
		if place == t.reference {
			members[0] = own
			continue
		}
		if len(own.rows) > 0 {
			members, b.cells = append(members, own), append(b.cells, cell)
		}
		cell++
	}
	switch {
	case len(b.Rows) == 0:
		return fmt.Errorf("no row has the outcome, %s and every other term; check among and the empty cells", t.Name)
	case len(members[0].rows) == 0:
		return fmt.Errorf("the reference member %s of %s has no rows; choose another, as in reference = { %[2]s = %q }",
			diag.Quote(members[0].key), t.Name, members[1].key)
	case len(members) == 1:
		return errOneMember(t.Name)
	}
	places := make([]uint8, len(b.Rows))
	for place, own := range members[1:] {
		at := 0
		for _, row := range own.rows {
			for b.Rows[at] != row {
				at++
			}
			places[at] = uint8(1 + place)
		}
	}
	b.Terms, b.members[index] = append(b.Terms, inference.Term{Members: places, Size: len(members) - 1}), members
	return nil
}
