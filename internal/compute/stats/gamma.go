package stats

import (
	"math"
	"math/big"
)

// This file finds the bounds of rates. It uses floats, but only with + − × ÷ and the square root, which IEEE 754 fixes
// to the last bit. Each product that is added to is wrapped in float64(), so that no processor fuses the two steps.
// Python takes the same steps in the same order. The bounds are right to about 11 digits.

// An Exposure is the events and the people of one member of a standard population.
type Exposure struct {
	Events, People int64    // People is above 0
	Weight         *big.Int // its size in the standard population
}

// Rate returns the events for each per people, weighted to a standard population of a total size.
func Rate(all []Exposure, total *big.Int, per *big.Rat) *big.Rat {
	roomy := func(n int64) *big.Int { return new(big.Int).SetBits(make([]big.Word, 0, len(all))).SetInt64(n) }
	sum, scale, product := roomy(0), roomy(1), roomy(0) // a fraction that is reduced only once, since that is slow
	var above, factor big.Int
	for _, e := range all {
		if e.Events > 0 {
			above.Mul(e.Weight, factor.SetInt64(e.Events))
			sum.Mul(sum, factor.SetInt64(e.People)).Add(sum, product.Mul(&above, scale))
			scale.Mul(scale, &factor)
		}
	}
	return new(big.Rat).SetFrac(sum.Mul(sum, per.Num()), scale.Mul(scale, total).Mul(scale, per.Denom()))
}

// RateInterval returns the bounds of Rate, by Fay and Feuer (1997), Statistics in Medicine 16, 791–801. For
// one exposure they are the exact Poisson bounds. Shares has the share of each exposure as a float.
func RateInterval(all []Exposure, shares []float64, per *big.Rat) Interval {
	var rate, variance, heaviest, low float64
	for i, e := range all {
		weight := shares[i] / float64(e.People)
		part := float64(weight * float64(e.Events))
		rate, variance, heaviest = rate+part, variance+float64(part*weight), max(heaviest, weight)
	}
	bound := func(side, mean, variance float64) float64 {
		scale := variance / mean
		return gammaQuantile(side, mean/scale) * scale
	}
	if rate > 0 {
		low = bound(-1, rate, variance)
	}
	high := bound(1, rate+heaviest, variance+float64(heaviest*heaviest))
	return Interval{Low: mul(new(big.Rat).SetFloat64(low), per), High: mul(new(big.Rat).SetFloat64(high), per)}
}

// largeShape is where the expansion alone is right to 11 digits.
const largeShape = 100

// gammaQuantile returns the 2.5% or, if side is 1, the 97.5% quantile of a gamma distribution whose shape is at least
// about 1. It starts from Cornish and Fisher's expansion, and takes Newton's steps from there.
func gammaQuantile(side, shape float64) float64 {
	// What is added to the shape: the coefficients of shape^−2½, shape^−2 and so on to shape^½, at 97.5%.
	terms := [...]float64{
		0.015001812870610526, -0.024394073942926014, 0.03444176509221394, -0.06809954241743825,
		-0.17196185986461623, 0.9471529402313751, 1.959963984540054,
	}
	step, sum := side/math.Sqrt(shape), 0.0
	for _, term := range terms {
		sum = float64(sum*step) + term
	}
	x := shape + sum/step
	for i := 0; shape < largeShape && i < 20; i++ {
		below, above := gammaTails(shape, x)
		change := float64(x * (below - float64((0.5+float64(side*0.475))*(below+above))))
		x -= change
		if math.Abs(change) < 1e-7*x { // so the next would be below 1e-13
			break
		}
	}
	return x
}

// gammaTails returns the probabilities below and above x, each divided by x times the density at x.
func gammaTails(shape, x float64) (below, above float64) {
	for term, k := 1/shape, shape+1; term > 1e-17*below; term, k = term*x/k, k+1 {
		below += term
	}
	// Legendre's continued fraction serves a shape up to 1, and a recurrence leads up from there.
	steps := math.Ceil(shape) - 1
	least, tail := shape-steps, 0.0
	for k := math.Ceil(100/x) + 10; k > 0; k-- {
		tail = (k - least) / (1 + k/(x+tail))
	}
	above = 1 / (x + tail)
	for k := 0.0; k < steps; k++ {
		above = (1 + float64((least+k)*above)) / x
	}
	return below, above
}
