package suspect

import (
	"cmp"
	"maps"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/dataset"
	"github.com/imprint/imprint/internal/decimal"
	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/fold"
	"github.com/imprint/imprint/internal/formula"
	"github.com/imprint/imprint/internal/metrics"
)

// This file finds the numbers that surveys write for "no answer".

func (c *checker) noAnswerCodes() {
	left := map[*dataset.Column][]int{}
	for _, f := range c.Figures {
		ordered, all := f.numberColumns()
		for _, column := range c.columns(all) {
			numbers := c.numbers(column)
			if _, searched := left[column]; !searched {
				left[column] = slices.DeleteFunc(NoAnswerCodes(column, numbers), func(code int) bool {
					return c.lists(c.Unseen, numbers[code]) || c.lists(c.Missing, numbers[code]) // missingSpellings speaks of the latter
				})
			}
			rows := f.firstRows(column, left[column])
			left[column] = slices.DeleteFunc(left[column], func(code int) bool {
				row, taken := rows[code]
				// Pollsters often keep -1 or 9, a refusal, in the base of the share that gave some answer.
				kept := math.Abs(approximate(numbers[code])) < 10 && !fold.Contains(ordered, column.Name)
				if !taken || kept || f.singlesOut(column, numbers[code]) {
					return false
				}
				c.problems.Flag(diag.NoAnswerCode.Of(column.Name, column.Values[code]), c.Table.Pos(row),
					"%s in column %s lies far from its other values, and goes into %s; if it stands for no answer, leave it out with among = '%s != %s' or, if it does in every column, add it to missing",
					diag.Quote(column.Values[code]), diag.Quote(column.Name), f.Name, formula.Spell(column.Name), decimal.Brief(numbers[code]))
				return true
			})
		}
	}
}

// numberColumns returns the columns in which a code would pass for a large or
// small number, and all in which it would change the figure. In a share, a code
// that equals nothing is still in the denominator.
func (f *Figure) numberColumns() (ordered, all []string) {
	ordered = formula.Operands(f.Expression)
	for _, comparison := range f.Usage.Comparisons {
		if comparison.Ordered {
			ordered = append(ordered, comparison.Column)
		} else if f.Kind == metrics.Percent && fold.Contains(f.Measured, comparison.Column) {
			all = append(all, comparison.Column)
		}
	}
	return ordered, append(all, ordered...)
}

// singlesOut reports whether the figure compares a column with the code or with
// nearly as much, as v < 90 does with 99, and takes it in all the same. A
// statistic still adds the code up.
func (f *Figure) singlesOut(column *dataset.Column, code *big.Rat) bool {
	return !fold.Contains(formula.Operands(f.Expression), column.Name) && slices.ContainsFunc(f.Usage.Comparisons, func(c formula.Comparison) bool {
		nearness := approximate(c.With) / approximate(code)
		return fold.Equal(c.Column, column.Name) && (nearness == 1 || c.Ordered && 0.9 <= nearness && nearness < 1)
	})
}

// NoAnswerCodes returns the codes of those of a column's numbers that stand for no answer.
func NoAnswerCodes(column *dataset.Column, numbers []*big.Rat) []int {
	codes := slices.Concat(offScale(column, numbers), farNines(column, numbers))
	slices.Sort(codes)
	return slices.Compact(codes)
}

// whole returns a number if it is a small whole one.
func whole(n *big.Rat) (int64, bool) {
	if n == nil || !n.IsInt() || !n.Num().IsInt64() {
		return 0, false
	}
	return n.Num().Int64(), true
}

// usualCodes are what stands beside a short scale of answers.
var usualCodes = []int64{-1, -2, -3, -7, -8, -9, -66, -77, -88, -97, -98, -99, 8, 9, 66, 77, 88, 97, 98, 99, 777, 888, 997, 998, 999}

// offScale finds usual codes beside a scale: 1, 2, 3 and so on without a gap, to
// at most 10. The evidence is weaker the nearer a code lies, so those need more.
func offScale(column *dataset.Column, numbers []*big.Rat) []int {
	if len(numbers) > 32 {
		return nil
	}
	codes := map[int64]int{}
	for code, number := range numbers {
		n, ok := whole(number)
		if !ok && number != nil {
			return nil
		} else if ok {
			codes[n] = code
		}
	}
	top := int64(0)
	for top < 10 && codes[top+1] > 0 {
		top++
		delete(codes, top)
	}
	fromZero := codes[0] > 0
	delete(codes, 0)
	others := slices.Sorted(maps.Keys(codes))
	if top < 3 || len(others) == 0 || slices.ContainsFunc(others, func(n int64) bool { return !slices.Contains(usualCodes, n) }) {
		return nil
	}
	rows := 0
	for _, code := range codes {
		rows += column.Codes.Count(uint32(code))
	}
	telling := slices.ContainsFunc(others, func(n int64) bool {
		switch {
		case n%10 == 9 && n > 9 || n < -9 || n > 99:
			return true
		case n <= -7:
			return codes[-3] == 0 && (!fromZero || rows > 1)
		case n == -1: // unless the scale runs through zero, or has two sides
			return !fromZero && codes[-top] == 0 && rows > 1
		case n == 9:
			return !fromZero && top <= 5 && rows > 1
		}
		return n > 9 && rows > 1
	})
	if !telling {
		return nil
	}
	return slices.Collect(maps.Values(codes))
}

// nines returns a number such as 99, 998 or -9, as surveys use for a missing answer, or else 0.
func nines(n *big.Rat) int64 {
	value, _ := whole(n)
	digits := max(value, -value)
	if digits%10 < 7 || digits < 10 && value != -9 {
		return 0
	}
	for digits /= 10; digits%10 == 9; {
		digits /= 10
	}
	if digits != 0 {
		return 0
	}
	return value
}

// farNines finds nines that are over five times the size of all other values, or the only
// negative ones. 97 and 98 count only beside 99.
func farNines(column *dataset.Column, numbers []*big.Rat) []int {
	var candidates []int
	for code, n := range numbers {
		if nines(n) != 0 {
			candidates = append(candidates, code)
		}
	}
	if candidates == nil {
		return nil
	}
	var reach float64
	var others, prices int
	var signed bool
	for code, n := range numbers {
		if n != nil && nines(n) == 0 {
			others, reach, signed = others+1, max(reach, math.Abs(approximate(n))), signed || n.Sign() < 0
			if n.Sign() == 0 || strings.HasSuffix(strings.TrimRight(column.Values[code], "0"), "9") {
				prices++
			}
		}
	}
	if others < 2 {
		return nil
	}
	size := func(code int) float64 { return math.Abs(approximate(numbers[code])) }
	slices.SortStableFunc(candidates, func(a, b int) int { return cmp.Compare(size(a), size(b)) })
	var codes []int
	for _, code := range candidates {
		far := size(code) > 5*reach
		switch n := nines(numbers[code]); {
		case n > 0:
			far = far && 3*prices <= 2*others // 99 belongs among 9 and 19
		case n == -9: // which may well be the one frost of a winter
			far = !signed && column.Codes.Count(uint32(code)) > 2
		default:
			far = far || !signed
		}
		if far {
			codes = append(codes, code)
		} else {
			reach, signed = max(reach, size(code)), signed || numbers[code].Sign() < 0
		}
	}
	if !slices.ContainsFunc(codes, func(code int) bool { return nines(numbers[code])%10 == 9 || nines(numbers[code])%10 == -9 }) {
		return nil
	}
	return codes
}
