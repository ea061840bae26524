package inference

import (
	"math/big"
	"slices"

	"github.com/imprint/imprint/internal/compute/stats"
)

// A Table crosses two groups. Each of their members has some row.
type Table struct {
	Cells   [][]int32 // the rows of each, line by line
	Columns int
	Design  *stats.Design
	Survey  bool // the rows are no simple random sample
}

// An Association is the test of whether a Table's groups are independent.
type Association struct {
	Statistic, P  *big.Rat
	Degrees       []*big.Rat
	LeastExpected float64 // the fewest rows that independence would give a cell
}

// Test gives Pearson's χ² or, for a survey, Rao and Scott's F. It returns nil if the table is too empty for either.
func (t Table) Test() *Association {
	if t.Columns < 2 || len(t.Cells) < 2*t.Columns {
		return nil
	}
	weights, counts := make([]float64, len(t.Cells)), make([]float64, len(t.Cells))
	for k, rows := range t.Cells {
		for _, row := range rows {
			copies := float64(t.Design.Copies(int(row)))
			weights[k], counts[k] = weights[k]+float64(copies*t.Design.FloatWeight(int(row))), counts[k]+copies
		}
	}
	expected, total := t.expected(weights)
	pearson := 0.0
	for k, weight := range weights {
		pearson += (weight - expected[k]) * (weight - expected[k]) / expected[k]
	}
	expectedRows, _ := t.expected(counts)
	statistic, degrees := pearson, []float64{float64((len(t.Cells)/t.Columns - 1) * (t.Columns - 1))}
	p := chiSquareTail(pearson, degrees[0])
	if t.Survey {
		trace, squares := t.designEffects(weights, total)
		own := float64(t.Design.Degrees(slices.Sorted(slices.Values(slices.Concat(t.Cells...)))))
		if own == 0 || !(trace > 1e-15) {
			return nil
		}
		first := trace * trace / squares
		statistic, degrees = pearson/total/trace, []float64{first, first * own}
		p = fisherTail(statistic, degrees[0], degrees[1])
	}
	a := &Association{
		Statistic: settled(statistic, 1), P: new(big.Rat).SetFloat64(p), LeastExpected: slices.Min(expectedRows),
	}
	for _, d := range degrees {
		a.Degrees = append(a.Degrees, settled(d, 1))
	}
	return a
}

// expected returns what each cell would hold if the groups were independent, and the total.
func (t Table) expected(cells []float64) (expected []float64, total float64) {
	lines, columns := make([]float64, len(cells)/t.Columns), make([]float64, t.Columns)
	for k, cell := range cells {
		lines[k/t.Columns] += cell
		columns[k%t.Columns] += cell
		total += cell
	}
	for k := range cells {
		expected = append(expected, lines[k/t.Columns]*columns[k%t.Columns]/total)
	}
	return expected, total
}

// designEffects returns the trace of Rao and Scott's matrix Δ, and that of its square, for a sample of size 1. Both are
// 0 if empty cells leave it undefined. See Rao and Scott (1984), Annals of Statistics 12, 46–60.
func (t Table) designEffects(weights []float64, total float64) (trace, squares float64) {
	relative := t.relativeCovariances(weights, total)
	// Each interaction sets a cell and the first against the two that complete their rectangle.
	var corners [][4]int
	for k := t.Columns; k < len(t.Cells); k++ {
		if column := k % t.Columns; column > 0 {
			corners = append(corners, [4]int{0, k, column, k - column})
		}
	}
	signs, simple, actual := [4]float64{1, 1, -1, -1}, square(len(corners)), square(len(corners))
	for a := range corners {
		for b := range corners {
			for pair := range 16 {
				k, l, sign := corners[a][pair/4], corners[b][pair%4], signs[pair/4]*signs[pair%4]
				actual[a][b] += float64(sign * relative[k][l])
				if k == l && weights[k] > 0 {
					simple[a][b] += sign * total / weights[k]
				}
			}
		}
	}
	if invert(simple) >= 0 {
		return 0, 0
	}
	var delta [][]float64
	for _, row := range simple {
		delta = append(delta, times(actual, row))
	}
	for a := range delta {
		trace += delta[a][a]
		for b := range delta {
			squares += float64(delta[a][b] * delta[b][a])
		}
	}
	return trace, squares
}

// relativeCovariances returns those of the cells' shares, each divided by the two shares. An empty cell has 0.
func (t Table) relativeCovariances(weights []float64, total float64) [][]float64 {
	scores := make([]stats.Scores, len(t.Cells))
	for k, rows := range t.Cells {
		for _, row := range rows {
			scores[k].Add(row, t.Design.FloatWeight(int(row)))
		}
	}
	ofTotals, ones := t.Design.Covariances(scores), slices.Repeat([]float64{1}, len(scores))
	withAll, relative := times(ofTotals, ones), square(len(scores))
	ofAll := dot(withAll, ones) / total / total
	for k, a := range weights {
		for l, b := range weights {
			if a > 0 && b > 0 {
				relative[k][l] = ofTotals[k][l]/a/b - (withAll[k]/a+withAll[l]/b)/total + ofAll
			}
		}
	}
	return relative
}
