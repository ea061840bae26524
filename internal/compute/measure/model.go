package measure

import (
	"cmp"
	"errors"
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

func regression(name string, family inference.Family, kind metrics.Kind, outcome rowexpr.Type,
	settings ...string) *Measure {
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
	m.outcome, err = m.variable(d.Expression, m.Expressions[0], 2)
	if d.Exposure != "" && err == nil {
		m.exposure, err = m.variable(d.Exposure, m.Expressions[1], 0)
	}
	for _, t := range m.Terms {
		err = cmp.Or(err, m.addTerm(t))
	}
	if err == nil && len(m.keys) > inference.MaxCoefficients {
		largest := slices.MaxFunc(m.terms, func(a, b term) int { return a.size() - b.size() })
		err = fmt.Errorf("the model has %d coefficients, and the limit is %d; merge members of %s",
			len(m.keys), inference.MaxCoefficients, largest.Name)
	}
	return err
}

func (t term) size() int {
	if t.Group == nil {
		return 1
	}
	return len(t.Group.Members()) - 1
}

// variable evaluates an expression, with 1 and 0 for a condition, and narrows the known rows. For powers, see
// Input.disguises.
func (m *model) variable(text string, e *rowexpr.Expr, powers int) (variable, error) {
	evaluate := m.Evaluator.Numbers
	if e.Type() == rowexpr.Condition {
		evaluate = m.Evaluator.Indicator
	}
	numbers, err := evaluate(e)
	if err != nil {
		return variable{}, err
	}
	m.known = m.known.And(m.Evaluator.Known(numbers))
	return variable{rowexpr.Apply(numbers, decimal.Number.Float), m.disguises(text, numbers, powers)}, nil
}

func (m *model) addTerm(written Term) (err error) {
	t := term{Term: written}
	name, isChosen := metrics.Lookup(m.Figure.Definition.Reference, t.Name)
	if t.Group == nil {
		if isChosen {
			return fmt.Errorf("%s is a number, so it has no member to compare with; take it out of reference", t.Name)
		}
		t.variable, err = m.variable(t.Name, t.Number, 1)
		if err != nil {
			const advice = "the term %s is read as a number; to compare its values, add a group with values = %[1]q"
			return errors.Join(fmt.Errorf(advice, t.Name), err)
		}
		m.terms, m.keys = append(m.terms, t), append(m.keys, t.Name)
		return nil
	}
	keys := rowexpr.Keys(t.Group.Members())
	if _, isCondition := t.Group.(rowexpr.YesNo); isCondition {
		t.reference = slices.Index(keys, "no")
	}
	if chosen := m.Figure.Definition.Reference[name]; isChosen {
		t.reference = fold.Index(keys, chosen)
		if t.reference < 0 && fold.Contains(rowexpr.Keys(t.WithNets.Members()), chosen) {
			return fmt.Errorf(
				"%s is a net of %s, and a model leaves nets out, since they overlap other members; choose a reference from %s, or make a group in which it is one member",
				diag.Quote(chosen), t.Name, diag.QuoteSome(keys))
		} else if t.reference < 0 {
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
		if err := b.tell(start.Basis); err != nil {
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
