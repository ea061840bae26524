package engine

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/compute/stats"
)

// This file reads a survey's weights, and says which figures they apply to.

// surveyParts are the settings of survey, compiled. One that is absent or broken is nil.
type surveyParts struct {
	weight, strata, cluster *rowexpr.Expr
	broken                  bool
}

func (s surveyParts) all() []*rowexpr.Expr { return []*rowexpr.Expr{s.weight, s.strata, s.cluster} }

func (p *program) compileSurvey() {
	compile := func(s setting, want rowexpr.Type) *rowexpr.Expr {
		if s.text == "" {
			return nil
		}
		e, err := rowexpr.Named(s.text, s.pos, p.scope(nil), want)
		if err == nil && e.Type() == rowexpr.Condition {
			err = fmt.Errorf("%s is a condition; name a column, or a definition that gives a text or a number", s.text)
		}
		if p.problems.Add(s.pos, cmp.Or(err, checkBound(nil, e))) {
			p.survey.broken = true
			return nil
		}
		return e
	}
	s := p.dataset.survey
	p.survey.weight, p.survey.strata, p.survey.cluster = compile(s.weight, rowexpr.Number), compile(s.strata, rowexpr.Any), compile(s.cluster, rowexpr.Any)
}

// A sample is the rows that may be in a figure's base, and how they were drawn.
type sample struct {
	rows   rowexpr.Set
	design *stats.Design
}

func (e *engine) sampleOf(pl *plan) sample {
	if pl.Weighted {
		return e.weighted
	}
	return sample{e.rows, e.simple}
}

// readSurvey finds the sample of the weighted figures. A row of weight 0 is not in it,
// so no base looks larger than the rows that its value rests on.
func (e *engine) readSurvey() error {
	if e.dataset.Survey == nil {
		return nil
	}
	if e.survey.broken {
		return diag.ErrReported
	}
	weights, err := e.ev.Numbers(e.survey.weight)
	if err != nil {
		return err
	}
	rows := rowexpr.NoRows(e.table.Rows)
	for row := range e.rows.Rows() {
		if weight := weights.At(row); weight == nil || weight.Sign() < 0 {
			return e.errWeight(weights, row)
		} else if weight.Sign() > 0 {
			rows.Add(row)
		}
	}
	if rows.Len() == 0 {
		return fmt.Errorf("%s is 0 in every row that counts; name another column", e.dataset.Survey.Weight)
	}
	design, err := e.readClusters(rows)
	if err != nil {
		return err
	}
	design.Weight, design.Copies = stats.Variable{List: decimal.NewList(weights.Values), Place: weights.Code}, e.weights.At
	e.weighted = sample{rows, design}
	found := *e.dataset.Survey
	found.ZeroWeightRows = int64(e.rows.Len() - rows.Len())
	for _, size := range design.Sizes {
		found.StratumCount, found.ClusterCount = found.StratumCount+min(size, 1), found.ClusterCount+size
	}
	if published := e.published; e.extract() != nil && published.Dataset.Survey != nil { // whole strata may lie outside where
		found.StratumCount, found.ClusterCount = published.Dataset.Survey.StratumCount, published.Dataset.Survey.ClusterCount
	}
	e.result.Metrics.Dataset.Survey = &found
	return nil
}

// errWeight describes the first weight that is empty or negative.
func (e *engine) errWeight(weights rowexpr.Numbers, row int) error {
	name, pos := e.dataset.Survey.Weight, e.table.Pos(row)
	if weight := weights.At(row); weight != nil {
		return diag.At(pos, "the survey's weight %s is %s, but weights are numbers from 0; correct it or, if it marks rows outside the sample, leave them out with where = '%s >= 0' in [dataset]",
			diag.Quote(name), decimal.Brief(weight), rowexpr.Spell(name))
	}
	return diag.At(pos, `the survey's weight %s is empty (rows like this: %d); fill it in or, if such rows are outside the sample, leave them out with where = '%s != ""' in [dataset]`,
		diag.Quote(name), e.rows.Without(e.ev.Known(weights)).Len(), rowexpr.Spell(name))
}

// checkWeighted refuses a weighted that is not true of its figure, once the cells that it is made from are known.
func (e *engine) checkWeighted(pl *plan) error {
	switch {
	case pl.weighted == nil:
		return nil
	case e.dataset.Weight != "":
		return errors.New("weighted is about a survey's weights, and weight in [dataset] always applies; remove weighted")
	case *pl.weighted == pl.Weighted:
		return nil
	case e.dataset.Survey == nil:
		return errors.New(`the dataset has no weights; add survey = { weight = "COLUMN" } to [dataset]`)
	case pl.measure.Derived:
		return fmt.Errorf("a %s is weighted if its cells are; set weighted on their figures", pl.Measure)
	}
	return fmt.Errorf("a %s is never weighted; remove weighted or, for the total weight of some rows, write sum = '1' with among", pl.Measure)
}
