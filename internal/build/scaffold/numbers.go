package scaffold

import (
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/decimal"
)

// examineNumbers charts a few whole numbers or years each on its own, and measures any other numbers.
func (p *proposal) examineNumbers(t *topic, values []value) {
	commonest := values[0]
	_, _, alike := p.lookalikes(values[:min(len(values), maxBars)])
	slices.SortFunc(values, func(a, b value) int { return a.number.Cmp(b.number) })
	t.Ordered = true
	t.Years = all(values, func(v value) bool { return isYear(v.number) })
	isScore := commonest.rows > 1 && all(values, func(v value) bool { return isWholeIn(v.number, 0, maxScore) })
	isScale := commonest.rows > 2 && len(values) <= maxSteps && all(values, value.isWhole)
	if !alike && (isScore || isScale || t.Years && len(values) <= maxBars) {
		t.Charted, t.Example, t.Coded = true, commonest.text, !t.Years && values[0].number.Cmp(big.NewRat(1, 1)) == 0
		return
	}
	t.Measured, t.Bounds = true, bounds(values)
	t.Charted = t.Bounds != nil
	if t.Charted {
		// Computed columns have more digits than anyone wants to read.
		places := 3 + max(decimal.Places(t.Bounds[0]), decimal.Places(t.Bounds[1]))
		if slices.ContainsFunc(values, func(v value) bool { own, _ := v.number.FloatPrec(); return own > places }) {
			t.Decimals = places
		}
	}
}

func (v value) isWhole() bool { return v.number.IsInt() }

func isWholeIn(number *big.Rat, low, high int64) bool {
	return number.IsInt() && number.Cmp(big.NewRat(low, 1)) >= 0 && number.Cmp(big.NewRat(high, 1)) <= 0
}

func isYear(number *big.Rat) bool { return isWholeIn(number, 1800, 2100) }

// isSerial reports whether distinct numbers count up from 0 or 1 without a gap.
func isSerial(values []value) bool {
	return len(values) > 2 && all(values, func(v value) bool { return isWholeIn(v.number, 0, int64(len(values))) })
}

// bounds proposes from two to about eight round bins of one width for values
// that are in order, or none. The last bin is open, and takes a long tail.
func bounds(values []value) []string {
	low, high := values[0].number, tailStart(values)
	span, _ := new(big.Rat).Sub(high, low).Float64()
	if span < 1e-9 || span > 1e14 {
		return nil
	}
	step := roundStep(span / 7)
	if one := big.NewRat(1, 1); step.Cmp(one) < 0 && all(values, value.isWhole) {
		step = one
	}
	steps := new(big.Rat).Quo(low, step)
	bound := new(big.Rat).SetInt(new(big.Int).Div(steps.Num(), steps.Denom())) // rounded down
	var from []string
	for bound.Mul(bound, step); bound.Cmp(high) <= 0; bound.Add(bound, step) {
		from = append(from, decimal.Brief(bound)) // in full, since a multiple of step has decimals that end
	}
	// TOML holds no more digits than these exactly.
	if len(from) < 2 || !all(from, func(text string) bool { return len(strings.TrimPrefix(text, "-")) <= 15 }) {
		return nil
	}
	return from
}

// tailStart returns the value that only a twentieth of the rows exceed, and never the lowest of several.
func tailStart(values []value) *big.Rat {
	total, below := countRows(values), 0
	for i, v := range values {
		below += v.rows
		if 20*below >= 19*total && i > 0 {
			return v.number
		}
	}
	return values[0].number
}

// roundStep returns the least of 1, 2 or 5 times a power of ten that reaches width.
func roundStep(width float64) *big.Rat {
	least := new(big.Rat).SetFloat64(math.Nextafter(width, 0))
	for power := big.NewRat(1, 1e10); ; power.Mul(power, big.NewRat(10, 1)) {
		for _, factor := range []int64{1, 2, 5} {
			if step := new(big.Rat).Mul(power, big.NewRat(factor, 1)); step.Cmp(least) >= 0 {
				return step
			}
		}
	}
}
