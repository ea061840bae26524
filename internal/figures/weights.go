package figures

import (
	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/formula"
)

// maxWeight keeps every count exact in programs that read JSON numbers as floats.
const maxWeight = 1 << 53

func (e *engine) readWeights() error {
	e.rows, e.weights = e.ev.All, formula.Vector[int64]{Values: []int64{1}}
	if e.dataset.Weight == "" {
		return nil
	}
	numbers, err := e.ev.ColumnNumbers(e.dataset.Weight)
	if err != nil {
		return err
	}
	e.rows, e.weights = formula.NoRows(e.table.Rows), formula.Vector[int64]{Codes: numbers.Codes}
	for _, n := range numbers.Values {
		weight := int64(-1)
		if n != nil && n.IsInt() && n.Num().BitLen() <= 53 {
			weight = n.Num().Int64()
		}
		e.weights.Values = append(e.weights.Values, weight)
	}
	var total int64
	for row := range e.table.Rows {
		weight := e.weight(row)
		total += weight
		if weight < 0 || total > maxWeight {
			return diag.At(e.table.Pos(row), "the weight %s is not usable; weights are whole numbers from 0 that add up to at most %d",
				diag.Quote(e.table.Column(e.dataset.Weight).Cell(row)), int64(maxWeight))
		}
		if weight > 0 {
			e.rows.Add(row)
		}
	}
	return nil
}

func (e *engine) weight(row int) int64 { return e.weights.Values[e.weights.Code(row)] }

// count is how many rows a set stands for.
func (e *engine) count(rows formula.Set) (n int64) {
	if e.weights.Codes == nil {
		return int64(rows.Len())
	}
	for row := range rows.Rows() {
		n += e.weight(row)
	}
	return n
}

// tally counts the rows that have each code.
func (e *engine) tally(code func(row int) uint32, codes int, rows formula.Set) []int64 {
	counts := make([]int64, codes)
	for row := range rows.Rows() {
		counts[code(row)] += e.weight(row)
	}
	return counts
}
