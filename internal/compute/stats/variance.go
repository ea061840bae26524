package stats

import (
	"iter"
	"maps"
	"math/big"
	"slices"
)

// This file is Taylor linearisation. A mean's error is about the sum of its rows' scores,
// weight × (value − mean) / total weight, and varies as the clusters' sums of them do.

// A Mean is the weighted mean of some values. A share is the mean of 0 and 100.
type Mean struct {
	Values
	Value, Weight *big.Rat // Weight is the rows' total

	// A standardised mean has only its Design and Value, and these.
	parts  []*Mean
	shares []*big.Rat
}

// Standardized returns the average of some means of one design and of different rows, each weighted by its share.
func Standardized(parts []*Mean, shares []*big.Rat) *Mean {
	m := &Mean{Values: Values{Design: parts[0].Design}, Value: new(big.Rat), parts: parts, shares: shares}
	for i, part := range parts {
		m.Value.Add(m.Value, mul(shares[i], part.Value))
	}
	return m
}

func (m *Mean) effectiveSize() *big.Rat {
	if m.parts == nil {
		return m.Design.EffectiveSize(m.Rows)
	}
	squares := new(big.Rat)
	for i, part := range m.parts {
		squares.Add(squares, quo(mul(m.shares[i], m.shares[i]), part.effectiveSize()))
	}
	return squares.Inv(squares)
}

// scoresOfParts is scores for a standardised mean.
func (m *Mean) scoresOfParts(factor *big.Int) scores {
	byRow, scale := map[int]*big.Int{}, quo(new(big.Rat).SetInt(factor), m.unit())
	for i, part := range m.parts {
		for row, score := range part.scores(mul(scale, mul(m.shares[i], part.unit())).Num()) { // a whole number
			byRow[row] = new(big.Int).Set(score)
		}
	}
	return func(yield func(int, *big.Int) bool) {
		for _, row := range slices.Sorted(maps.Keys(byRow)) {
			if !yield(row, byRow[row]) {
				return
			}
		}
	}
}

// scores are whole numbers, one for a copy of each row, in the order of the rows. Each lasts until the next.
type scores = iter.Seq2[int, *big.Int]

// unit is what the mean's whole scores must be multiplied by.
func (m *Mean) unit() *big.Rat {
	if m.parts != nil {
		common := big.NewInt(1)
		for i, part := range m.parts {
			own := mul(m.shares[i], part.unit()).Denom()
			common.Mul(common, new(big.Int).Quo(own, new(big.Int).GCD(nil, nil, common, own)))
		}
		return new(big.Rat).SetFrac(big.NewInt(1), common)
	}
	denominator := new(big.Int).Mul(m.Design.Weight.List.Denominator(), m.Of.List.Denominator())
	denominator.Mul(denominator, m.Value.Denom())
	return quo(new(big.Rat).SetFrac(big.NewInt(1), denominator), m.Weight)
}

// scores returns the score of each of the mean's rows, multiplied by a factor.
func (m *Mean) scores(factor *big.Int) scores {
	if m.parts != nil {
		return m.scoresOfParts(factor)
	}
	scale, mean := new(big.Int).Mul(factor, m.Value.Denom()), new(big.Int).Mul(factor, m.Value.Num())
	mean.Mul(mean, m.Of.List.Denominator())
	return func(yield func(int, *big.Int) bool) {
		var room, distance, score big.Int
		for row := range m.Rows {
			distance.Mul(m.Of.numerator(row, &room), scale).Sub(&distance, mean)
			if !yield(row, score.Mul(&distance, m.Design.Weight.numerator(row, &room))) {
				return
			}
		}
	}
}

// plus adds the scores of two means, row by row.
func plus(a, b scores) scores {
	return func(yield func(int, *big.Int) bool) {
		next, stop := iter.Pull2(b)
		defer stop()
		other, y, more := next()
		for row, x := range a {
			for ; more && other <= row; other, y, more = next() {
				if other == row {
					x.Add(x, y)
				} else if !yield(other, y) {
					return
				}
			}
			if !yield(row, x) {
				return
			}
		}
		for more && yield(other, y) {
			other, y, more = next()
		}
	}
}

// A stratum sums up the scores of its clusters. Only clusters that have a score are counted.
type stratum struct {
	sum, squares big.Int
	clusters     int64
}

// strata gathers scores into clusters, and those into strata.
func (d *Design) strata(all scores) map[uint32]*stratum {
	strata := map[uint32]*stratum{}
	var times, copied, square big.Int
	addCluster := func(row int, score *big.Int) {
		s, copies := entry(strata, d.Stratum(row)), d.Copies(row)
		copied.Mul(score, times.SetInt64(copies))
		s.sum.Add(&s.sum, &copied)
		s.squares.Add(&s.squares, square.Mul(&copied, score))
		s.clusters += copies
	}
	if d.Cluster == nil {
		for row, score := range all {
			addCluster(row, score)
		}
		return strata
	}
	type cluster struct {
		row   int // any of its own
		score big.Int
	}
	clusters := map[uint32]*cluster{}
	for row, score := range all {
		c := entry(clusters, d.Cluster(row))
		c.row = row
		c.score.Add(&c.score, score)
	}
	for _, c := range clusters {
		addCluster(c.row, &c.score)
	}
	return strata
}

// variance returns the variance of the sum of scores × unit, or nil without degrees of freedom. The degrees are the
// clusters that have a score, less their strata. Any other cluster counts with a sum of 0.
func (d *Design) variance(all scores, unit *big.Rat) (variance *big.Rat, degrees int64) {
	bySize := map[int64]*big.Int{} // whole numbers add up much faster than fractions
	for place, s := range d.strata(all) {
		size := d.Sizes[place]
		scatter := entry(bySize, size)
		scatter.Add(scatter, s.squares.Mul(&s.squares, big.NewInt(size))).Sub(scatter, s.sum.Mul(&s.sum, &s.sum))
		degrees += s.clusters - 1
	}
	if degrees == 0 {
		return nil, 0
	}
	variance = new(big.Rat)
	for size, scatter := range bySize {
		variance.Add(variance, new(big.Rat).SetFrac(scatter, big.NewInt(size-1)))
	}
	return mul(variance, mul(unit, unit)), degrees
}

// HasDegrees reports whether the mean has degrees of freedom. Without them its scores cancel
// within each cluster, so it adds nothing to the variance of a difference.
func (m *Mean) HasDegrees() bool {
	_, degrees := m.variance()
	return degrees > 0
}

func (m *Mean) variance() (variance *big.Rat, degrees int64) {
	return m.Design.variance(m.scores(big.NewInt(1)), m.unit())
}
