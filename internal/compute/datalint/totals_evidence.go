package datalint

import (
	"math"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/input/dataset"
)

// This file weighs the evidence that a labelled row sums up others.

// totalCause says what shows labelled rows to sum up others, if anything does.
// Aside holds all rows that may not be data. Columns is called only if the label leaves doubt.
func (c *checker) totalCause(s dataset.Sighting, rows []int, aside rowexpr.Set, columns func() []series) string {
	kind := kindOf(s.Text)
	switch {
	case kind == alwaysTotal, kind == totalInTables && evenlySpaced(rows):
		return "is labelled as a summary of others"
	case kind == regionOfWorld, kind == unionOfCountries && c.amongCountries(s), kind == totalOfPlaces && c.amongPlaces(s):
		return "stands for many places"
	case kind == averageOrName && slices.ContainsFunc(c.neighbours(s), scaleWords.Has):
		return ""
	case kind == totalOrName && c.standsAlone(rows):
		return "holds nothing but the label of a total"
	}
	refuted := false
	for _, column := range columns() {
		cause, refutes := c.causeInColumn(column, kind, rows, aside)
		if cause != "" {
			return cause
		}
		refuted = refuted || refutes
	}
	if (kind == totalOrName || kind == averageOrName) && !refuted && len(rows) == 1 && c.isLast(rows[0], aside) && c.startsItsRow(s) {
		return "closes the file, as a row of totals does"
	}
	return ""
}

// causeInColumn says how a column's numbers bear out the label of some rows. If they
// do not, it reports whether they rule it out.
func (c *checker) causeInColumn(column series, kind labelKind, rows []int, aside rowexpr.Set) (cause string, refutes bool) {
	own, rest := column.summarise(slices.Values(rows)), column.summarise(c.without(aside))
	if own.n == 0 || rest.n < 2 {
		return "", false
	}
	name := diag.Quote(column.Name)
	if kind == averageOrName {
		if column.fitsBlocks(rows, aside, summary.hasMean) {
			return "holds the mean of other rows in column " + name, false
		}
		return "", column.added && (own.low < rest.low || own.high > rest.high)
	}
	addedTotal := kind == totalOrName && column.added
	sizeTells := kind == totalOfPlaces || len(rows) > 1 || addedTotal && (rows[0] == 0 || c.isLast(rows[0], aside))
	switch {
	case (column.added || math.Abs(own.sum) >= leastTotal) && column.fitsBlocks(rows, aside, summary.hasSum):
		return "holds the sum of other rows in column " + name, false
	case sizeTells && own.dominates(rest) && c.standsOut(rows, column, own):
		return "outweighs the other rows in column " + name, false
	case addedTotal && c.tiles(rows) && column.fitsBlocks(rows, aside, summary.spans):
		return "lies between the rows beside it in column " + name + ", as their overall rate would", false
	}
	return "", column.added && rest.low >= 0 && (own.high < rest.low || column.summed && own.sum < rest.high)
}

// evenlySpaced reports whether rows recur as in a table, and not as an answer does.
func evenlySpaced(rows []int) bool {
	for i := 2; i < len(rows); i++ {
		if rows[i]-rows[i-1] != rows[1]-rows[0] {
			return false
		}
	}
	return true
}

// tiles reports whether several rows divide the whole file into equal blocks.
func (c *checker) tiles(rows []int) bool {
	return len(rows) > 1 && evenlySpaced(rows) && len(rows)*(rows[1]-rows[0]) == c.Table.Rows
}

// standsOut tells large rows from a category that drew a few large values: they have a table's pattern, or all are large.
func (c *checker) standsOut(rows []int, column series, own summary) bool {
	return len(rows) != 2 && evenlySpaced(rows) || own.low > column.summarise(c.without(c.setOf(rows))).upper()
}

// standsAlone reports whether several rows hold one cell each, and no other rows do.
func (c *checker) standsAlone(rows []int) bool {
	return len(rows) > 1 && len(c.Table.Header) > 1 && c.Table.Sample.Lonely == len(rows) &&
		!slices.ContainsFunc(rows, func(row int) bool { return len(filled(c.sampled(row))) > 1 })
}

// amongCountries reports whether a label's column is headed as one of countries, and holds mostly other names.
func (c *checker) amongCountries(s dataset.Sighting) bool {
	labelled := 0
	for _, other := range c.Table.Sample.Sightings {
		if other.Position == s.Position {
			labelled += len(other.Rows)
		}
	}
	return countryHeader().MatchString(c.Table.Header[s.Position]) && 2*labelled < c.Table.Rows && !c.amongKinds(s, otherBlocs)
}

// amongPlaces is amongCountries for places of any size.
func (c *checker) amongPlaces(s dataset.Sighting) bool {
	return placeHeader().MatchString(c.Table.Header[s.Position]) && 2*len(s.Rows) < c.Table.Rows && !c.amongKinds(s, otherScopes)
}

// amongKinds reports whether a label is one of a few kinds of place, as some words beside it show.
func (c *checker) amongKinds(s dataset.Sighting, words fold.Set) bool {
	const few = 6
	neighbours := c.neighbours(s)
	return len(fold.NewSet(neighbours...)) <= few && slices.ContainsFunc(neighbours, words.Has)
}

// neighbours returns the sampled cells of a label's column.
func (c *checker) neighbours(s dataset.Sighting) (cells []string) {
	for _, row := range slices.Concat(c.Table.Sample.Head, c.Table.Sample.Tail) {
		cells = append(cells, row[s.Position])
	}
	return cells
}

// isLast reports whether no row of data follows a row.
func (c *checker) isLast(row int, aside rowexpr.Set) bool {
	for ; row < c.Table.Rows; row++ {
		if !aside.Has(row) {
			return false
		}
	}
	return true
}

// startsItsRow reports whether no filled cell stands before a label.
func (c *checker) startsItsRow(s dataset.Sighting) bool {
	cells := c.sampled(int(s.Rows[0]))
	return cells != nil && len(filled(cells[:s.Position])) == 0
}
