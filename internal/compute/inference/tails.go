package inference

import (
	"math"
	"math/big"
)

// This file gives the p of a statistic. The formulas are those of Abramowitz and Stegun, Handbook of Mathematical
// Functions (1964): 6.1.41, 6.5.29, 6.5.31 and 26.5.8.

// StudentP is the two-sided p of an estimate, by Student's t. It is nil if the standard error is 0.
func StudentP(estimate, standardError *big.Rat, degrees int64) *big.Rat {
	if standardError.Sign() == 0 {
		return nil
	}
	t, _ := new(big.Rat).Quo(estimate, standardError).Float64()
	return new(big.Rat).SetFloat64(fisherTail(t*t, 1, float64(degrees)))
}

// fisherTail is the probability above f of Fisher's distribution. The square of a t has 1 as its first degrees.
func fisherTail(f, first, second float64) float64 {
	above := float64(first * min(f, 1e200))
	if !(above > 1e-200) {
		return 1
	}
	x, y, a, b := second/(second+above), above/(second+above), float64(second/2), float64(first/2)
	front := exp(lnGamma(a+b) - lnGamma(a) - lnGamma(b) + float64(a*ln(x)) + float64(b*ln(y)))
	if x < (a+1)/(a+b+2) {
		return front / a / betaFraction(x, a, b)
	}
	return 1 - front/b/betaFraction(y, b, a)
}

func betaFraction(x, a, b float64) float64 {
	return continued(1, func(step int) (above, below float64) {
		m := float64(step / 2)
		twice := a + (m + m)
		if step%2 == 0 {
			return m * (b - m) * x / ((twice - 1) * twice), 1
		}
		return -(a + m) * (a + b + m) * x / (twice * (twice + 1)), 1
	})
}

// chiSquareTail is the probability above a value of the χ² distribution. The square of a z has one degree.
func chiSquareTail(value, degrees float64) float64 {
	x, a := float64(min(value, 1e200)/2), float64(degrees/2)
	if !(x > 1e-200) {
		return 1
	}
	front := exp(float64(a*ln(x)) - x - lnGamma(a))
	if x >= a+1 {
		return front / continued(x+1-a, func(step int) (above, below float64) {
			k := float64(step)
			return k * (a - k), x + 1 - a + (k + k)
		})
	}
	sum := 0.0
	for term, k := 1/a, a+1; term > 1e-17*sum; term, k = term*x/k, k+1 {
		sum += term
	}
	return 1 - float64(front*sum)
}

// continued evaluates first + a₁/(b₁ + a₂/(b₂ + …)) by Lentz's method.
func continued(first float64, terms func(step int) (above, below float64)) float64 {
	offZero := func(x float64) float64 {
		if x == 0 {
			return 1e-300
		}
		return x
	}
	value, c, d, stillSteps := first, first, 0.0, 0
	for step := 1; stillSteps < 2 && step < 1_000_000; step++ {
		above, below := terms(step)
		c, d = offZero(below+above/c), 1/offZero(below+float64(above*d))
		change := float64(c * d)
		value, stillSteps = value*change, stillSteps+1
		if math.Abs(change-1) > 1e-15 {
			stillSteps = 0
		}
	}
	return value
}

// stirling has the coefficients of Stirling's series in 1/x², from the highest.
var stirling = []float64{1.0 / 1188, -1.0 / 1680, 1.0 / 1260, -1.0 / 360, 1.0 / 12}

func lnGamma(x float64) float64 {
	product := 1.0
	for ; x < 15; x++ {
		product *= x
	}
	return float64((x-0.5)*ln(x)) - x + 0.9189385332046728 + polynomial(stirling, 1/(x*x))/x - ln(product)
}
