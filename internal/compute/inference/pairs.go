package inference

import (
	"cmp"
	"math"
	"math/big"
	"slices"

	"github.com/imprint/imprint/internal/compute/stats"
)

// A Pair is the test of whether two means differ. It names them by their places.
type Pair struct {
	Higher, Lower int
	P             float64
}

// Pairs tests each two of some means of one design, as their difference would be. It passes over a mean that is nil or
// has no degrees of freedom, and a pair whose difference does not vary.
func Pairs(means []*stats.Mean) (pairs []Pair) {
	totals, variances := make([]*stats.Totals, len(means)), make([]float64, len(means))
	for i, a := range means {
		if a == nil {
			continue
		}
		own := a.Design.Totals(a.Scores())
		if own.Degrees == 0 {
			continue
		}
		totals[i] = own
		variances[i], _ = own.Covariance(own)
		for j, b := range means[:i] {
			if totals[j] == nil {
				continue
			}
			covariance, degrees := own.Covariance(totals[j])
			variance := variances[i] + variances[j] - (covariance + covariance)
			gap, _ := new(big.Rat).Sub(a.Value, b.Value).Float64()
			if !(variance > 1e-12*(variances[i]+variances[j]) && math.Sqrt(variance) > 1e-9*math.Abs(gap)) {
				continue // what is left is the noise of floats
			}
			pair := Pair{i, j, fisherTail(gap*gap/variance, 1, float64(degrees))}
			if gap < 0 {
				pair.Higher, pair.Lower = j, i
			}
			pairs = append(pairs, pair)
		}
	}
	return pairs
}

// Holm returns the pairs that differ at 5%, with Holm's correction for their number.
func Holm(pairs []Pair) []Pair {
	pairs = slices.SortedFunc(slices.Values(pairs), func(a, b Pair) int { return cmp.Compare(a.P, b.P) })
	for i, pair := range pairs {
		if float64(len(pairs)-i)*pair.P >= 0.05 {
			return pairs[:i]
		}
	}
	return pairs
}
