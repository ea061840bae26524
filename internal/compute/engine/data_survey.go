package engine

import (
	"fmt"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/compute/stats"
)

// This file reads a survey's weights.

// A sample is the rows that may be in a figure's base, and how they were drawn.
type sample struct {
	rows   rowexpr.Set
	design *stats.Design
}

// readSurvey finds the sample of the weighted figures. A row of weight 0 is not in it,
// so no base looks larger than the rows that its value rests on.
func (d *data) readSurvey() error {
	if d.Survey == nil {
		return nil
	}
	if d.Design.Broken {
		return diag.ErrReported
	}
	weights, err := d.Eval.Numbers(d.Design.Weight)
	if err != nil {
		return err
	}
	rows := rowexpr.NoRows(d.Table.Rows)
	for row := range d.Rows.Rows() {
		if weight := weights.At(row); !weight.Known() || weight.Sign() < 0 {
			return d.errWeight(weights, row)
		} else if weight.Sign() > 0 {
			rows.Add(row)
		}
	}
	if rows.Len() == 0 {
		return fmt.Errorf("%s is 0 in every row that counts; name another column", d.Survey.Weight)
	}
	design, err := d.readClusters(rows)
	if err != nil {
		return err
	}
	design.Weight, design.Copies = stats.Variable{List: decimal.NewList(weights.Values), Place: weights.Code}, d.Weights.At
	d.weighted = sample{rows, design}
	found := *d.Survey
	found.ZeroWeightRows = int64(d.Rows.Len() - rows.Len())
	for _, size := range design.Sizes {
		found.StratumCount, found.ClusterCount = found.StratumCount+min(size, 1), found.ClusterCount+size
	}
	if published := d.files.Published; d.extract() != nil && published.Dataset.Survey != nil { // whole strata may lie outside where
		found.StratumCount, found.ClusterCount = published.Dataset.Survey.StratumCount, published.Dataset.Survey.ClusterCount
	}
	d.record.Survey = &found
	return nil
}

// errWeight describes the first weight that is empty or negative.
func (d *data) errWeight(weights rowexpr.Numbers, row int) error {
	name, pos := d.Survey.Weight, d.Table.Pos(row)
	if weight := weights.At(row); weight.Known() {
		return diag.At(pos, "the survey's weight %s is %s, but weights are numbers from 0; correct it or, if it marks rows outside the sample, leave them out with where = '%s >= 0' in [dataset]",
			diag.Quote(name), weight, rowexpr.Spell(name))
	}
	return diag.At(pos, `the survey's weight %s is empty (rows like this: %d); fill it in or, if such rows are outside the sample, leave them out with where = '%s != ""' in [dataset]`,
		diag.Quote(name), d.Rows.Without(d.Eval.Known(weights)).Len(), rowexpr.Spell(name))
}
