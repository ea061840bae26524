// Package stats holds the statistics of samples: weighted totals, quantiles and correlation, and the 95% intervals of
// shares, means, differences and rates. Start with Design and Mean. The package knows rows only by their numbers, and
// nothing of files, reports or pages. docs/reference/samples.md states the method, which is that of R's survey package.
//
// Every machine must get the same digits, and so must the bundle's Python. So all is exact but for square roots,
// logarithms and powers of e, which are cut off after 40 decimals; the quantiles of the normal and t distributions,
// which are fixed decimals; and the floats of gamma.go and covariance.go, which every machine computes alike.
package stats

import "math/big"

// fixedOne is 1, in the units to which roots and powers are cut off.
var fixedOne = new(big.Int).Exp(big.NewInt(10), big.NewInt(40), nil)

// root returns the square root of a number that is not negative.
func root(square *big.Rat) *big.Rat {
	scaled := new(big.Int).Mul(fixedOne, fixedOne)
	scaled.Mul(scaled, square.Num()).Quo(scaled, square.Denom()).Sqrt(scaled)
	return new(big.Rat).SetFrac(scaled, fixedOne)
}

// exp returns e to a power that is not negative, by its series. Each term is cut off.
func exp(power *big.Rat) *big.Rat {
	sum, term := new(big.Int), new(big.Int).Set(fixedOne)
	for i := int64(1); term.Sign() > 0; i++ {
		sum.Add(sum, term)
		term.Mul(term, power.Num()).Quo(term, power.Denom()).Quo(term, big.NewInt(i))
	}
	return new(big.Rat).SetFrac(sum, fixedOne)
}

func whole(n int64) *big.Rat { return big.NewRat(n, 1) }

func add(a, b *big.Rat) *big.Rat { return new(big.Rat).Add(a, b) }
func sub(a, b *big.Rat) *big.Rat { return new(big.Rat).Sub(a, b) }
func mul(a, b *big.Rat) *big.Rat { return new(big.Rat).Mul(a, b) }
func quo(a, b *big.Rat) *big.Rat { return new(big.Rat).Quo(a, b) }
