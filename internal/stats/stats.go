// Package stats holds the statistics behind intervals and correlations. It takes
// sums and counts, and knows nothing of rows, reports or pages.
//
// Every machine must get the same digits, and so must the bundle's Python. So all
// is exact but for square roots, which are cut off after 40 decimals, and the
// quantiles of the normal and t distributions, which are fixed decimals.
package stats

import "math/big"

var rootScale = new(big.Int).Exp(big.NewInt(10), big.NewInt(40), nil)

// root returns the square root of a number that is not negative.
func root(square *big.Rat) *big.Rat {
	scaled := new(big.Int).Mul(rootScale, rootScale)
	scaled.Mul(scaled, square.Num()).Quo(scaled, square.Denom()).Sqrt(scaled)
	return new(big.Rat).SetFrac(scaled, rootScale)
}

func whole(n int64) *big.Rat { return big.NewRat(n, 1) }

func add(a, b *big.Rat) *big.Rat { return new(big.Rat).Add(a, b) }
func sub(a, b *big.Rat) *big.Rat { return new(big.Rat).Sub(a, b) }
func mul(a, b *big.Rat) *big.Rat { return new(big.Rat).Mul(a, b) }
func quo(a, b *big.Rat) *big.Rat { return new(big.Rat).Quo(a, b) }

// Wilson returns the 95% Wilson bounds of n out of of, in percent:
// (2n + z² ∓ z·√(z² + 4n(of−n)/of)) / (2(of + z²)).
func Wilson(n, of int64) (low, high *big.Rat) {
	z := big.NewRat(1959964, 1000000)
	z2 := mul(z, z)
	spread := mul(z, root(add(z2, mul(big.NewRat(4*n, of), whole(of-n)))))
	centre, percent := add(whole(2*n), z2), quo(whole(50), add(whole(of), z2))
	return mul(sub(centre, spread), percent), mul(add(centre, spread), percent)
}

// Moments sum up N values.
type Moments struct {
	N            int64
	Sum, Squares *big.Rat
}

// scatter is the sum of the squared distances from the mean.
func (m Moments) scatter() *big.Rat { return sub(m.Squares, quo(mul(m.Sum, m.Sum), whole(m.N))) }

// MeanBounds returns the 95% bounds of the mean of some of a simple random sample's
// rows, as Taylor linearisation gives them. Both are nil for fewer than two values.
func MeanBounds(m Moments, sampled int64) (low, high *big.Rat) {
	if m.N < 2 {
		return nil, nil
	}
	n := whole(m.N)
	variance := mul(quo(m.scatter(), mul(n, n)), big.NewRat(sampled, sampled-1))
	mean, spread := quo(m.Sum, n), mul(studentT(m.N-1), root(variance))
	return sub(mean, spread), add(mean, spread)
}

// Correlation returns Pearson's r of at least one pair, given the sum of their
// products. It is nil if either side has only one value.
func Correlation(x, y Moments, products *big.Rat) *big.Rat {
	scatter := mul(x.scatter(), y.scatter())
	if scatter.Sign() == 0 {
		return nil
	}
	shared := sub(products, quo(mul(x.Sum, y.Sum), whole(x.N)))
	return mul(whole(int64(shared.Sign())), root(quo(mul(shared, shared), scatter)))
}
