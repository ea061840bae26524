package engine

import (
	"math/big"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/compute/measure"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/compute/stats"
)

// readWeights reads how often each row counts. A survey's weights are in survey.go.
func (e *engine) readWeights() error {
	e.rows, e.weights = e.ev.All, measure.Unweighted()
	e.simple = e.simpleSample(int64(e.table.Rows))
	if e.dataset.Weight == "" {
		return nil
	}
	numbers, err := e.ev.ColumnNumbers(e.dataset.Weight)
	if err != nil {
		return err
	}
	e.rows, e.weights.Vector = rowexpr.NoRows(e.table.Rows), rowexpr.Apply(numbers, func(n *big.Rat) int64 {
		if n == nil || !n.IsInt() || n.Num().BitLen() > 53 {
			return -1
		}
		return n.Num().Int64()
	})
	var total int64
	for row := range e.table.Rows {
		weight := e.weights.At(row)
		total += weight
		if number := numbers.At(row); number != nil && number.Sign() > 0 && !number.IsInt() {
			return diag.At(e.table.Pos(row), "the weight %s is not a whole number, so this looks like a survey's weight, but weight says how many rows each row stands for; do not round it: replace weight with survey = { weight = %q }",
				diag.Quote(e.table.Column(e.dataset.Weight).Cell(row)), e.dataset.Weight)
		}
		if weight < 0 || total > maxWeight {
			return diag.At(e.table.Pos(row), "the weight %s is not usable; weights are whole numbers from 0 that add up to at most %d",
				diag.Quote(e.table.Column(e.dataset.Weight).Cell(row)), int64(maxWeight))
		}
		if weight > 0 {
			e.rows.Add(row)
		}
	}
	e.simple = e.simpleSample(total)
	return nil
}

// simpleSample takes the file, whose rows stand for so many, as a simple random sample.
func (e *engine) simpleSample(drawn int64) *stats.Design {
	if x := e.extract(); x != nil {
		drawn = max(drawn, x.Drawn)
	}
	return stats.Simple(drawn, e.weights.At)
}
