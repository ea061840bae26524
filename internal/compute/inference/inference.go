// Package inference holds the tests and the models: of pairs of means, of association in a table, and linear, logistic
// and Poisson regression. Start at Pairs, Table.Test or Model.Fit. Like package stats, it knows rows only by their
// numbers. docs/reference/models.md states the methods, which are those of R and its survey package.
//
// These need floats, and yet every processor must get the same digits, and so must the bundle's Python. So the package
// uses only + − × ÷ and the square root, which IEEE 754 fixes to the last bit, and Python takes the same steps in the
// same order. Each product that is added to is wrapped in float64(), so that no processor fuses the two steps. For that
// reason neither math.Exp nor gonum serves here, since both have other code for each processor; the tests compare with
// them.
package inference

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/imprint/imprint/internal/base/decimal"
)

// The logarithm of 2, as a part whose small multiples are exact and the rest.
const lnTwoHigh, lnTwoLow = 0.6931471803691238, 1.9082149292705877e-10

// mostPower keeps e to that power within the range of floats.
const mostPower = 700

// The coefficients of the series of exp, and of artanh(x)/x in x², from the highest.
var expSeries, lnSeries = func() (exp [14]float64, ln [11]float64) {
	exp[13] = 1
	for i := 1; i < len(exp); i++ {
		exp[13-i] = exp[14-i] / float64(i)
	}
	for i := range ln {
		ln[10-i] = 1 / float64(2*i+1)
	}
	return exp, ln
}()

func polynomial(coefficients []float64, x float64) (sum float64) {
	for _, c := range coefficients {
		sum = float64(sum*x) + c
	}
	return sum
}

// exp is e to a power, which it keeps within ±mostPower.
func exp(x float64) float64 {
	x = max(-mostPower, min(x, mostPower))
	twos := math.Floor(float64(x*1.4426950408889634) + 0.5)
	rest := x - float64(twos*lnTwoHigh) - float64(twos*lnTwoLow)
	return float64(polynomial(expSeries[:], rest) * math.Float64frombits(uint64(twos+1023)<<52))
}

// ln is the natural logarithm of a positive number.
func ln(x float64) float64 {
	m, twos := math.Frexp(x)
	if m < 0.7071067811865476 {
		m, twos = float64(2*m), twos-1
	}
	y := (m - 1) / (m + 1)
	return float64(float64(twos)*0.6931471805599453) + float64(2*y*polynomial(lnSeries[:], y*y))
}

func dot(a, b []float64) (sum float64) {
	for i, x := range a {
		sum += float64(x * b[i])
	}
	return sum
}

// times multiplies a matrix by a vector.
func times(matrix [][]float64, vector []float64) []float64 {
	product := make([]float64, len(matrix))
	for i, row := range matrix {
		product[i] = dot(row, vector)
	}
	return product
}

func square(size int) [][]float64 {
	matrix := make([][]float64, size)
	for i := range matrix {
		matrix[i] = make([]float64, size)
	}
	return matrix
}

// leastPivot is the part of a column's sum of squares that the earlier columns must leave unexplained.
const leastPivot = 1e-8

// invert inverts a matrix of sums of products in place, by Gauss and Jordan's elimination, and returns -1. If a column
// follows from the earlier ones it stops, and returns its index. That column then starts with the multiple of each.
func invert(matrix [][]float64) (dependent int) {
	diagonal := make([]float64, len(matrix))
	for k, row := range matrix {
		diagonal[k] = row[k]
	}
	for k, row := range matrix {
		pivot := row[k]
		if !(pivot > leastPivot*diagonal[k]) {
			return k
		}
		row[k] = 1
		for j := range row {
			row[j] /= pivot
		}
		for i, other := range matrix {
			if factor := other[k]; i != k {
				other[k] = 0
				for j, x := range row {
					other[j] -= float64(factor * x)
				}
			}
		}
	}
	return -1
}

// settled rounds a result at the twelfth digit of its size or, if that is larger, of its standard error. This takes
// away the noise of floats, so that 2.25 rounds as a half does, and an effect of 0 has no sign.
func settled(x, standardError float64) *big.Rat {
	_, power, _ := strings.Cut(strconv.FormatFloat(max(math.Abs(x), standardError), 'e', 11, 64), "e")
	exponent, _ := strconv.Atoi(power)
	return decimal.Rounded(new(big.Rat).SetFloat64(x), max(11-exponent, 0))
}

// ends returns the least and the greatest of some numbers. It is quicker than min and max, which look for NaN.
func ends(values []float64) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, x := range values {
		if x < low {
			low = x
		}
		if x > high {
			high = x
		}
	}
	return low, high
}
