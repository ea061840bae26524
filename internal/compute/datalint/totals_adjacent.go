package datalint

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/imprint/imprint/internal/base/decimal"
)

// This file finds subtotals that stand next to their parts, such as England above its regions in a table that has
// Wales too. Every row of a file could be one, so each match is weighed by how easily chance would bring it about.

// A match is a row whose number is near the sum of the rows just above or just below some place.
type match struct {
	row    int
	chance float64 // that any one row would come as near
}

// A ledger is a series with what it takes to add up any run of its rows at once.
type ledger struct {
	series
	before []float64 // the sum of the rows before each row, and then that of all
	step   float64   // the power of ten to which most of the numbers are rounded
}

// subtotals returns the rows that sum up their neighbours in all the columns, if chance cannot explain them.
func subtotals(columns []series) (rows []int) {
	const mostRows = 10_000 // in a longer file, chance explains nearly any match
	count := columns[0].Codes.Len()
	// Among a few recurring amounts, such as prices, one is often the sum of others.
	if count > mostRows || columns[0].lowest < 0 || 4*len(columns[0].Values) < 3*count {
		return nil
	}
	var ledgers []ledger
	for _, column := range columns {
		ledgers = append(ledgers, newLedger(column))
	}
	inTheory := func(chance float64) float64 { return chance * float64(2*count) }
	found := unlikely(matches(ledgers, 0), inTheory)
	if len(found) == 0 {
		return nil
	}
	// Multiples of one amount, such as an hourly rate, match more often than their digits suggest. They then also match
	// the neighbours of other rows.
	var controls []match
	shifts, isFound := min(count-1, 64), map[int]bool{}
	for _, m := range found {
		isFound[m.row] = true
	}
	for shift := 1; shift <= shifts; shift++ {
		controls = append(controls, filter(matches(ledgers, shift), func(m match) bool { return !isFound[m.row] })...)
	}
	slices.SortFunc(controls, byChance)
	inPractice := func(chance float64) float64 {
		asNear := sort.Search(len(controls), func(i int) bool { return controls[i].chance > 10*chance })
		return max(inTheory(chance), float64(asNear)/float64(shifts))
	}
	for _, m := range unlikely(found, inPractice) {
		rows = append(rows, m.row)
	}
	return slices.Compact(slices.Sorted(slices.Values(rows)))
}

func newLedger(s series) ledger {
	l := ledger{series: s, before: make([]float64, s.Codes.Len()+1)}
	for row := range s.Codes.Len() {
		value, _ := s.at(row)
		l.before[row+1] = l.before[row] + value
	}
	steps := []float64{math.Inf(1)}
	for code, value := range s.values {
		if value == 0 {
			continue
		}
		step := math.Pow(10, -float64(decimal.Places(s.numbers[code].String())))
		for step >= 1 && math.Mod(value, 10*step) == 0 {
			step *= 10
		}
		steps = append(steps, step)
	}
	slices.Sort(steps)
	l.step = steps[(len(steps)-1)/2]
	return l
}

// matches compares each row with the runs next to the row that lies shift rows further down.
func matches(ledgers []ledger, shift int) (found []match) {
	count := ledgers[0].Codes.Len()
	for row := range count {
		for _, r := range ledgers[0].runsNear(row, (row+shift)%count) {
			if r.from < 0 || r.to > count || r.to-r.from < 2 || r.from <= row && row < r.to {
				continue
			}
			chance := 1.0
			for _, l := range ledgers {
				chance *= l.chanceOfSum(row, r)
			}
			if chance < 1 {
				found = append(found, match{row, chance})
			}
		}
	}
	return found
}

// A run is the rows from one up to, and not including, another.
type run struct{ from, to int }

// runsNear returns the runs just above and just below a place whose sums come nearest to a row's number, from either
// side. They may reach past the file.
func (l ledger) runsNear(row, place int) [4]run {
	value, _ := l.at(row)
	from := sort.SearchFloat64s(l.before, l.before[place]-value)
	to := sort.SearchFloat64s(l.before, l.before[place+1]+value)
	return [4]run{{from - 1, place}, {from, place}, {place + 1, to - 1}, {place + 1, to}}
}

// chanceOfSum estimates how often a row would come as near to the sum of a run as this one does: the miss, as a part
// of the size of the run's numbers. The result is infinite if the row is not near the sum at all.
func (l ledger) chanceOfSum(row int, r run) float64 {
	value, _ := l.at(row)
	sum := l.before[r.to] - l.before[r.from]
	if !isNear(sum, value) {
		return math.Inf(1)
	}
	// The smaller end counts, or a number would be the sum of its copy and of any tiny number beside that.
	top, _ := l.at(r.from)
	bottom, _ := l.at(r.to - 1)
	size := min(math.Abs(top), math.Abs(bottom), math.Abs(sum)/float64(r.to-r.from))
	return min(1, (2*math.Abs(sum-value)+l.step)/size)
}

func byChance(a, b match) int { return cmp.Or(cmp.Compare(a.chance, b.chance), a.row-b.row) }

// unlikely returns the best of some matches, as many as chance would hardly give. Expected says how many matches of
// some chance, or better, a file without subtotals has on average.
func unlikely(all []match, expected func(chance float64) float64) (best []match) {
	const hardly, seldom = 1e-4, 0.1
	slices.SortFunc(all, byChance)
	for i, m := range all {
		mean, n := expected(m.chance), float64(i+1)
		if mean < seldom && math.Pow(mean, n)/math.Gamma(n+1) < hardly { // the tail of a Poisson distribution
			best = all[:i+1]
		}
	}
	return best
}
