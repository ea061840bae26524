package stats

import (
	"math"
	"math/big"

	"github.com/imprint/imprint/internal/base/decimal"
)

// The formulas are those of Abramowitz and Stegun, Handbook of Mathematical
// Functions (1964), section 26.7.

// fewDegrees is where the series in 1/degrees becomes right to 12 decimals.
const fewDegrees = 300

// StudentT returns the 97.5% quantile of Student's t, rounded to nine decimals.
func StudentT(degrees int64) *big.Rat {
	if degrees > fewDegrees {
		return decimal.Rounded(studentSeries(degrees), 9)
	}
	return decimal.Rounded(new(big.Rat).SetFloat64(studentSearch(int(degrees))), 9)
}

// studentSeries is 26.7.5, in exact numbers.
func studentSeries(degrees int64) *big.Rat {
	z := big.NewRat(1959963984540054, 1e15)
	divisors := []int64{4, 96, 384, 92160}
	// The coefficients of each term's odd powers of z, from the highest.
	terms := [][]int64{{1, 1}, {5, 16, 3}, {3, 19, 17, -15}, {79, 776, 1482, -1920, -945}}
	t, power := z, whole(1)
	for i, coefficients := range terms {
		polynomial := whole(0)
		for _, c := range coefficients {
			polynomial = add(mul(polynomial, mul(z, z)), whole(c))
		}
		power = mul(power, whole(degrees))
		t = add(t, quo(mul(polynomial, z), mul(power, whole(divisors[i]))))
	}
	return t
}

// studentSearch halves an interval around the quantile. Floats may differ from machine
// to machine in their last bits; a test shows that no result lies that near a rounding tie.
func studentSearch(degrees int) float64 {
	low, high := 1.0, 13.0
	for range 60 {
		if middle := (low + high) / 2; studentWithin(middle, degrees) < 0.95 {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}

// studentWithin is the probability of a value between −t and t: 26.7.3 and 26.7.4.
func studentWithin(t float64, degrees int) float64 {
	angle := math.Atan(t / math.Sqrt(float64(degrees)))
	sin, cos := math.Sincos(angle)
	odd := degrees % 2
	sum, term := 0.0, math.Pow(cos, float64(odd))
	for power := odd; power < degrees; power += 2 {
		sum += term
		term *= cos * cos * float64(power+1) / float64(power+2)
	}
	if odd == 0 {
		return sin * sum
	}
	return 2 / math.Pi * (angle + sin*sum)
}
