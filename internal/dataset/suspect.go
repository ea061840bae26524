package dataset

import (
	"cmp"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/fold"
	"github.com/imprint/imprint/internal/pattern"
)

// This file finds cells that can be read, and yet probably mean something else.
// What it finds stops a release, so each rule leaves doubtful cases alone.

// markers are what programs write for an empty or failed cell. "-" and "None"
// are not among them, since they often mean zero.
var markers = fold.NewSet(
	"NA", "N/A", "#N/A", "<NA>", "NaN", "NULL", `\N`,
	"#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", "#ERROR!", "#NV", "#WERT!", "#BEZUG!", "#ZAHL!", "#N/D",
)

var (
	capitalised  = pattern.Lazy(`^[A-Z][a-z]+$`)
	twoCapitals  = pattern.Lazy(`^[A-Z]{2}$`)
	decimalComma = pattern.Lazy(`^[+-]?[0-9]+,[0-9]+$`)
)

// IsMarker reports whether a cell is spelled as programs spell an empty one, in any case.
func IsMarker(cell string) bool {
	return len(cell) <= len("#DIV/0!") && cell != "" && strings.IndexByte(`Nn#<\`, cell[0]) >= 0 && markers.Has(cell)
}

// Markers returns the codes of the texts that stand for an empty cell. Na, Nan
// and Null are names, and so is NA among places.
func (c *Column) Markers() (codes []int) {
	for code, value := range c.Values {
		if IsMarker(value) && !capitalised().MatchString(value) && (value != "NA" || !c.HoldsPlaces()) {
			codes = append(codes, code)
		}
	}
	return codes
}

// HoldsPlaces reports whether NA would be Namibia or North America in the column.
func (c *Column) HoldsPlaces() bool {
	others := slices.DeleteFunc(slices.Clone(c.Values[1:]), IsMarker)
	return slices.Contains(others, "EMEA") || slices.Contains(others, "APAC") ||
		len(others) > 2 && !slices.ContainsFunc(others, func(value string) bool { return !twoCapitals().MatchString(value) })
}

// nines returns a number such as 99, 998 or -9, as surveys use for a missing answer, or else 0.
func nines(n *big.Rat) int64 {
	if n == nil || !n.IsInt() || !n.Num().IsInt64() {
		return 0
	}
	whole := n.Num().Int64()
	digits := max(whole, -whole)
	if digits%10 < 7 || digits < 10 && whole != -9 {
		return 0
	}
	for digits /= 10; digits%10 == 9; {
		digits /= 10
	}
	if digits != 0 {
		return 0
	}
	return whole
}

// BlankCodes returns the codes of the numbers that stand for an empty cell:
// nines that are over five times the size of all other values, or the only
// negative ones. 97 and 98 count only beside 99. numbers holds the column's values.
func (c *Column) BlankCodes(numbers []*big.Rat) []int {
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
			if n.Sign() == 0 || strings.HasSuffix(strings.TrimRight(c.Values[code], "0"), "9") {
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
			far = !signed && c.Codes.count(uint32(code)) > 2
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

// approximate is n.Float64 without its long division. An empty cell is 0.
func approximate(n *big.Rat) float64 {
	switch {
	case n == nil:
		return 0
	case n.Num().IsInt64() && n.Denom().IsInt64():
		return float64(n.Num().Int64()) / float64(n.Denom().Int64())
	}
	f, _ := n.Float64()
	return f
}

// IsTotal reports whether a row holds the sum of the column's other rows, as
// nearly as a spreadsheet would add them up. That is telling if three of them
// are not zero and it is too large to come about by chance.
func (c *Column) IsTotal(numbers []*big.Rat, row int) (total, telling bool) {
	values := make([]float64, len(numbers))
	for code, n := range numbers {
		values[code] = approximate(n)
	}
	var sum, low, high float64
	terms, own, rising := 0, values[c.Codes.At(row)], slices.Min(values) >= 0
	for other := range c.Codes.Len() {
		if value := values[c.Codes.At(other)]; value != 0 && other != row {
			sum, low, high, terms = sum+value, min(low, value), max(high, value), terms+1
		}
		if rising && sum > 2*own { // and no negative value can bring it back
			return false, false
		}
	}
	least := 10.0
	if low < 0 && high > 0 {
		least = 1000 // terms that cancel keep any sum small
	}
	return !math.IsInf(own, 0) && math.Abs(sum-own) <= 1e-12*math.Abs(own), terms > 2 && math.Abs(own) >= least
}

// Choices finds the cells that list several answers, as forms export a question
// with checkboxes. It returns their codes by the fold.Key of each answer.
func (c *Column) Choices() map[string][]int {
	choices := map[string][]int{}
	for _, separator := range []string{";", ","} {
		if !slices.ContainsFunc(c.Values, func(value string) bool { return strings.Contains(value, separator) }) {
			continue
		}
		lists := make([][]string, len(c.Values))
		cells := map[string]int{} // how many show a part to be an answer in its own right
		for code, value := range c.Values {
			if !decimalComma().MatchString(value) {
				lists[code] = parts(value, separator)
			}
			for i, part := range lists[code] {
				// What only ever follows a comma is a qualifier, as in "Yes, often" and "Salem, OR".
				if i == 0 || separator == ";" {
					cells[part]++
				}
			}
		}
		for code, list := range lists {
			shared := len(list) > 1 // whether other cells have each of its parts
			for i, part := range list {
				shared = shared && (cells[part] > 1 || cells[part] == 1 && i > 0 && separator == ",")
			}
			if shared {
				for _, part := range list {
					choices[part] = append(choices[part], code)
				}
			}
		}
	}
	return choices
}

// parts returns the keys of a cell's filled parts.
func parts(cell, separator string) (keys []string) {
	for part := range strings.SplitSeq(cell, separator) {
		if key := fold.Key(part); key != "" {
			keys = append(keys, key)
		}
	}
	return slices.Compact(keys)
}
