package datalint

import (
	"cmp"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/imprint/imprint/internal/input/dataset"
)

// This file tells the numbers that surveys write for "no answer" from real values.
// The nearer such a number lies to the others, the more evidence it needs.

// NoAnswerCodes finds the numbers that stand for no answer, and returns their indexes in the column's Values.
func NoAnswerCodes(column *dataset.Column, numbers []*big.Rat) (codes []int) {
	values := approximately(numbers)
	if !slices.ContainsFunc(values, isUsualCode) {
		return nil
	}
	var candidates []candidate
	var rest spread
	counts := column.Counts()
	for code, value := range values {
		if isUsualCode(value) {
			candidates = append(candidates, candidate{code, value, counts[code]})
		} else if numbers[code] != nil {
			rest.add(value, column.Values[code], counts[code])
		}
	}
	slices.SortFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(math.Abs(a.value), math.Abs(b.value)), cmp.Compare(a.code, b.code))
	})
	// One that lies among the real values is one of them, and may bring the next within reach.
	all := slices.Clone(candidates)
	candidates = slices.DeleteFunc(candidates, func(c candidate) bool {
		near := !rest.isApart(c.value, all)
		if near {
			rest.add(c.value, column.Values[c.code], c.rows)
		}
		return near
	})
	if rest.rows < 2 {
		return nil
	}
	for _, c := range candidates {
		// Codes come in families, such as 98 and 99, and one gives the others away.
		if slices.ContainsFunc(candidates, func(other candidate) bool {
			return (other.value < 0) == (c.value < 0) && rest.isTelling(other, candidates)
		}) {
			codes = append(codes, c.code)
		}
	}
	slices.Sort(codes)
	return codes
}

// A candidate is a value that is often used as a code.
type candidate struct {
	code  int // its index in Values
	value float64
	rows  int
}

// isUsualCode reports whether a number is 99, 998, -9, 999.9 or the like.
func isUsualCode(value float64) bool {
	size := math.Abs(value)
	switch size {
	case 1, 2, 3, 7:
		return value < 0
	case 8, 9, 66, 77, 88, 777, 888, 7777, 8888, 999.9, 9999.9:
		return true
	case 99.9, 99.99, 999.99: // which are otherwise percentages and prices
		return value < 0
	}
	for power := 100.0; power <= 1e9 && power <= size+3; power *= 10 {
		if gap := power - size; gap == 1 || gap == 2 || gap == 3 {
			return true
		}
	}
	return false
}

// A spread describes the real values of a column.
type spread struct {
	values, rows, prices    int // prices are 0 or end in 9
	reach                   float64
	zero, signed, fractions bool
}

func (s *spread) add(value float64, text string, rows int) {
	s.values, s.rows, s.reach = s.values+1, s.rows+rows, max(s.reach, math.Abs(value))
	s.zero, s.signed, s.fractions = s.zero || value == 0, s.signed || value < 0, s.fractions || value != math.Trunc(value)
	if value == 0 || strings.HasSuffix(strings.TrimRight(text, "0"), "9") {
		s.prices++
	}
}

// isScale reports whether the values are answers such as 1 to 5.
func (s spread) isScale() bool { return s.reach <= 10 && !s.signed && !s.fractions }

// isApart reports whether a number lies far enough from the values to be a code.
func (s spread) isApart(value float64, all []candidate) bool {
	size := math.Abs(value)
	switch {
	case value == -1, value == -2, value == -3: // unless the scale has two sides
		return !s.signed && !s.fractions && !has(all, -s.reach) && (!s.zero || has(all, -9))
	case value < 0:
		return !s.signed || size > 10 && size > 5*s.reach
	case value < 10:
		return s.isScale() && s.reach <= 5
	case 3*s.prices > 2*s.values: // 99 belongs among 9 and 19
		return size > 10*s.reach
	case size > 99_000:
		return size > s.reach
	case size > 990:
		return size > 3*s.reach
	}
	return size > 5*s.reach
}

// isTelling reports whether a candidate that lies apart is a code, whatever the others are.
func (s spread) isTelling(c candidate, all []candidate) bool {
	size, nines := math.Abs(c.value), strings.Trim(strconv.FormatFloat(c.value, 'f', -1, 64), "-.9") == ""
	family := slices.ContainsFunc(all, func(other candidate) bool {
		return other.value != c.value && math.Abs(other.value) >= 7 && (other.value < 0) == (c.value < 0)
	})
	switch {
	case c.value == -1:
		return c.rows > 1 && !has(all, -2) && (s.isScale() && s.values > 2 || s.reach >= 18 && s.rows > 2*c.rows)
	case size < 7:
		return false
	case c.value < 0 && size < 10: // which may well be the one frost of a winter
		return c.rows > 2 && nines || !s.fractions && !s.zero && (family || s.isScale() && s.values > 2)
	case size < 10: // a count, which starts at zero, may leave a gap before 9
		return nines && c.rows > 1 && s.rows > s.values+1 && (!s.zero || s.reach == 1) && s.values >= int(s.reach)
	case nines, size > 990 && size > 10*s.reach:
		return true
	}
	return s.isScale() && (c.rows > 1 || family || !s.zero && s.values > 3)
}

func has(all []candidate, value float64) bool {
	return slices.ContainsFunc(all, func(c candidate) bool { return c.value == value })
}
