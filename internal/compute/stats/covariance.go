package stats

import (
	"maps"
	"math/big"
	"slices"
)

// This file is the method of variance.go in floats, for tests and models, which need the covariances of many estimates.
// Package inference says how floats give the same digits everywhere.

// Scores are what each of some rows adds to the error of an estimate. The rows are in order.
type Scores struct {
	Rows   []int32
	Values []float64 // for one copy of the row
}

// Add appends a row.
func (s *Scores) Add(row int32, value float64) {
	s.Rows, s.Values = append(s.Rows, row), append(s.Values, value)
}

func sortedScores(byRow map[int32]float64) (s Scores) {
	for _, row := range slices.Sorted(maps.Keys(byRow)) {
		s.Add(row, byRow[row])
	}
	return s
}

// FloatWeight is the weight of one copy of a row.
func (d *Design) FloatWeight(row int) float64 { return d.Weight.List.Float(d.Weight.Place(row)) }

// Scores returns those of the mean's rows.
func (m *Mean) Scores() Scores {
	if m.parts == nil {
		return m.scoresTimes(whole(1))
	}
	byRow := map[int32]float64{}
	for i, part := range m.parts {
		own := part.scoresTimes(m.shares[i])
		for at, row := range own.Rows {
			byRow[row] = own.Values[at]
		}
	}
	return sortedScores(byRow)
}

func (m *Mean) scoresTimes(share *big.Rat) (s Scores) {
	mean, _ := m.Value.Float64()
	factor, _ := quo(share, m.Weight).Float64()
	for row := range m.Rows {
		s.Add(int32(row), m.Design.FloatWeight(row)*(m.Of.List.Float(m.Of.Place(row))-mean)*factor)
	}
	return s
}

// Totals are Scores, added up by cluster and by stratum.
type Totals struct {
	Degrees int64 // the clusters that have a score, less their strata

	design   *Design
	clusters Scores    // each under its first row
	strata   []uint32  // in the order of their first clusters
	sums     []float64 // of each stratum of the design
	counts   []int64   // of the clusters in each
}

// Totals adds up some scores.
func (d *Design) Totals(s Scores) *Totals {
	if d.Cluster != nil {
		byCluster := map[int32]float64{}
		for i, row := range s.Rows {
			byCluster[int32(d.Cluster(int(row)))] += s.Values[i]
		}
		s = sortedScores(byCluster)
	}
	t := &Totals{design: d, clusters: s, sums: make([]float64, len(d.Sizes)), counts: make([]int64, len(d.Sizes))}
	for i, row := range s.Rows {
		stratum, copies := d.Stratum(int(row)), d.Copies(int(row))
		if t.counts[stratum] == 0 {
			t.strata, t.Degrees = append(t.strata, stratum), t.Degrees-1
		}
		t.sums[stratum] += float64(float64(copies) * s.Values[i])
		t.counts[stratum], t.Degrees = t.counts[stratum]+copies, t.Degrees+copies
	}
	return t
}

// Covariance returns that of two estimates, and the degrees of freedom of all the rows that either has.
func (t *Totals) Covariance(other *Totals) (covariance float64, degrees int64) {
	d, a, b := t.design, t.clusters, other.clusters
	products, degrees := make([]float64, len(d.Sizes)), t.Degrees+other.Degrees
	for i, j := 0, 0; i < len(a.Rows) && j < len(b.Rows); {
		switch row := a.Rows[i]; {
		case row < b.Rows[j]:
			i++
		case row > b.Rows[j]:
			j++
		default:
			copies := d.Copies(int(row))
			products[d.Stratum(int(row))] += float64(float64(copies) * a.Values[i] * b.Values[j])
			i, j, degrees = i+1, j+1, degrees-copies
		}
	}
	for _, stratum := range t.strata {
		if other.counts[stratum] == 0 {
			continue
		}
		degrees++
		if size := float64(d.Sizes[stratum]); size > 1 {
			covariance += (float64(size*products[stratum]) - float64(t.sums[stratum]*other.sums[stratum])) / (size - 1)
		}
	}
	return covariance, degrees
}

// Covariances returns the matrix of some estimates' covariances.
func (d *Design) Covariances(estimates []Scores) [][]float64 {
	totals, matrix := make([]*Totals, len(estimates)), make([][]float64, len(estimates))
	for i, scores := range estimates {
		totals[i], matrix[i] = d.Totals(scores), make([]float64, len(estimates))
		for j := range i + 1 {
			matrix[i][j], _ = totals[i].Covariance(totals[j])
			matrix[j][i] = matrix[i][j]
		}
	}
	return matrix
}

// Degrees returns the degrees of freedom of some rows, which are in order.
func (d *Design) Degrees(rows []int32) int64 {
	return d.Totals(Scores{rows, make([]float64, len(rows))}).Degrees
}
