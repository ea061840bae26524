package datalint

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/metrics"
)

// This file finds figures that take in a number, such as 99 or -9, that a survey wrote for "no answer".
// The nearer such a number lies to the column's real values, the more evidence is needed.

func (c *checker) noAnswerCodes() {
	left := map[*dataset.Column][]int{}
	for _, f := range c.Figures {
		ordered, affected := f.numberColumns()
		for _, column := range c.columns(affected) {
			numbers := c.numbers(column)
			if _, searched := left[column]; !searched {
				left[column] = slices.DeleteFunc(NoAnswerCodes(column, numbers), func(code int) bool {
					// A number that missing lists is left to missingSpellings, and a codebook's to missingCodes.
					return c.listsNumber(slices.Concat(c.Unseen, c.missingIn(column)), numbers[code]) ||
						c.isDeclaredMissing(column, code)
				})
			}
			rows := f.firstRows(column, left[column])
			left[column] = slices.DeleteFunc(left[column], func(code int) bool {
				row, taken := rows[code]
				// Pollsters often keep -1 or 9, a refusal, in the base of the share that gave some answer.
				kept := math.Abs(numbers[code].Float()) < 10 && !fold.Contains(ordered, column.Name)
				if !taken || kept || f.comparesWithCode(column, numbers[code]) {
					return false
				}
				c.problems.Flag(diag.NoAnswerCode.Of(column.Name, column.Values[code]), c.Table.Pos(row),
					"%s in column %s lies far from its other values, and goes into %s; if it stands for no answer, leave it out with among = '%s != %s' or add it to the column's missing under [columns]",
					diag.Quote(column.Values[code]), diag.Quote(column.Name), f.Name,
					rowexpr.Spell(column.Name), numbers[code])
				return true
			})
		}
	}
}

// numberColumns returns the columns in which a no-answer code would pass for a large or small number, and all the
// columns in which it would change the figure. In a share, a code that equals nothing is still in the denominator.
func (f *Figure) numberColumns() (ordered, affected []string) {
	ordered = rowexpr.Operands(f.Expressions...)
	for _, comparison := range f.Usage.Comparisons {
		if comparison.Ordered {
			ordered = append(ordered, comparison.Column)
		} else if f.Kind == metrics.Percent && fold.Contains(f.Measured, comparison.Column) {
			affected = append(affected, comparison.Column)
		}
	}
	return ordered, append(affected, ordered...)
}

// comparesWithCode reports whether the author seems to know of a no-answer code, because the figure compares the column
// with the code or with nearly as much, as v < 90 does with 99. That is no excuse if the figure also adds the column
// up.
func (f *Figure) comparesWithCode(column *dataset.Column, code decimal.Number) bool {
	isAddedUp := fold.Contains(rowexpr.Operands(f.Expressions...), column.Name)
	return !isAddedUp && slices.ContainsFunc(f.Usage.Comparisons, func(c rowexpr.Comparison) bool {
		nearness := c.With.Float() / code.Float()
		return fold.Equal(c.Column, column.Name) && (nearness == 1 || c.Ordered && 0.9 <= nearness && nearness < 1)
	})
}

// NoAnswerCodes finds the numbers that stand for no answer, and returns their indexes in the column's Values.
func NoAnswerCodes(column *dataset.Column, numbers []decimal.Number) (codes []int) {
	var candidates []candidate
	var rest spread
	counts := column.Counts()
	for code, number := range numbers {
		if value := number.Float(); isUsualCode(value) {
			candidates = append(candidates, candidate{code, value, counts[code]})
		} else if number.Known() {
			rest.add(value, column.Values[code], counts[code])
		}
	}
	slices.SortFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(math.Abs(a.value), math.Abs(b.value)), cmp.Compare(a.code, b.code))
	})
	// A candidate that lies among the real values is real too, and may bring others within reach.
	usual := slices.Clone(candidates)
	isReal := func(c candidate) bool {
		near := !rest.isApart(c, usual)
		if near {
			rest.add(c.value, column.Values[c.code], c.rows)
		}
		return near
	}
	for before := 0; before != len(candidates); {
		before = len(candidates)
		candidates = slices.DeleteFunc(candidates, isReal)
	}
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
	case 1, 2, 3, 4, 5, 6, 7:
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
	values, rows, prices    int     // prices counts the values that are 0 or end in 9
	reach                   float64 // the largest absolute value
	rowsAtReach             int
	zero, signed, fractions bool // some value is 0, negative, or not whole
}

func (s *spread) add(value float64, text string, rows int) {
	if math.Abs(value) > s.reach {
		s.rowsAtReach = rows
	}
	s.values, s.rows, s.reach = s.values+1, s.rows+rows, max(s.reach, math.Abs(value))
	s.zero = s.zero || value == 0
	s.signed = s.signed || value < 0
	s.fractions = s.fractions || value != math.Trunc(value)
	if value == 0 || strings.HasSuffix(strings.TrimRight(text, "0"), "9") {
		s.prices++
	}
}

// isScale reports whether the values are answers such as 1 to 5.
func (s spread) isScale() bool { return s.reach <= 10 && !s.signed && !s.fractions }

// isApart reports whether a number lies far enough from the values to be a code.
func (s spread) isApart(c candidate, others []candidate) bool {
	value, size := c.value, math.Abs(c.value)
	switch {
	case -7 < value && value < 0: // unless the scale has two sides, or the values run on below zero
		twoSided := has(others, -s.reach) && (s.reach < 4 || has(others, -1))
		mayBeCode := value >= -3 && (!s.zero || has(others, -9)) || s.leavesGap(c, others)
		return mayBeCode && !twoSided && !s.signed && !s.fractions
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
func (s spread) isTelling(c candidate, others []candidate) bool {
	size, nines := math.Abs(c.value), strings.Trim(strconv.FormatFloat(c.value, 'f', -1, 64), "-.9") == ""
	family := slices.ContainsFunc(others, func(other candidate) bool {
		return other.value != c.value && math.Abs(other.value) >= 7 && (other.value < 0) == (c.value < 0)
	})
	switch {
	case c.value == -1:
		return c.rows > 1 && !has(others, -2) && (s.isScale() && s.values > 2 || s.reach >= 18 && s.rows > 2*c.rows)
	case size < 7:
		return s.leavesGap(c, others)
	case c.value < 0 && size < 10: // which may well be the one frost of a winter
		return c.rows > 2 && nines || !s.fractions && !s.zero && (family || s.isScale() && s.values > 2)
	case size < 10: // a count, which starts at zero, may leave a gap before 9
		return nines && c.rows > 1 && s.rows > s.values+1 && (!s.zero || s.reach == 1) && s.values >= int(s.reach)
	case nines, size > 990 && size > 10*s.reach:
		return true
	}
	return s.isScale() && (c.rows > 1 || family || !s.zero && s.values > 3)
}

// leavesGap reports whether a small negative number is cut off from the values by more than chance would leave empty.
func (s spread) leavesGap(c candidate, others []candidate) bool {
	// A scale has each of 1 to 5, say, and ends there. Margins of victory lack 0 too, but they tail off.
	isFullScale := s.isScale() && !s.zero && s.values == int(s.reach) && 20*s.rowsAtReach > s.rows
	switch {
	case has(others, -1): // then only 0 lies between
		return isFullScale && s.reach > 3 && s.reach <= 5 && s.rows >= 20
	case s.zero && has(others, -2): // then only -1 does
		return false
	}
	return isFullScale && (s.reach > 3 || s.rows >= 10) || c.rows > 2 && s.rows >= 20
}

func has(others []candidate, value float64) bool {
	return slices.ContainsFunc(others, func(c candidate) bool { return c.value == value })
}
