package datalint

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/input/dataset"
)

// This file finds labelled rows of totals and averages that a figure takes in together with their parts. A label
// alone proves little, since a town may be called Total and an answer Average; so for most labels the row's numbers or
// its place in the file must agree.

// labelledTotals finds totals by their labels. Known holds the rows that are already taken for something else.
func (c *checker) labelledTotals(known []Stray) (strays []Stray) {
	sightings := c.sightings()
	notData := rowexpr.NoRows(c.Table.Rows) // all rows that may not be data
	for _, s := range known {
		for _, row := range s.Rows {
			notData.Add(row)
		}
	}
	for _, s := range sightings {
		rowexpr.SelectRows(s.Rows).AddTo(notData)
	}
	columns := sync.OnceValue(c.numericColumns)
	flagged := map[int]bool{} // by first row, since a row may have two labels
	for _, s := range sightings {
		rows := slices.Collect(rowexpr.SelectRows(s.Rows).Rows())
		if flagged[rows[0]] || !c.isPooled(rows) {
			continue
		}
		if cause := c.totalCause(s, rows, notData, columns); cause != "" {
			flagged[rows[0]] = true
			strays = append(strays, c.labelledStray(s, rows, cause))
		}
	}
	return strays
}

func (c *checker) labelledStray(s dataset.Sighting, rows []int, cause string) Stray {
	stray := Stray{ID: diag.TotalRow.Of(s.Text), Rows: rows, label: s.Text}
	if len(rows) == 1 {
		stray.Cause = fmt.Sprintf(
			"the row %s %s, yet it is counted together with the others", diag.Quote(s.Text), cause)
	} else {
		stray.Cause = fmt.Sprintf("each of the %d rows %s %s, yet they are counted together with the others",
			len(rows), diag.Quote(s.Text), cause)
	}
	if name := c.Table.Header[s.Position]; name != "" {
		stray.Filter = rowexpr.Spell(name) + " != " + strconv.Quote(s.Text)
	}
	return stray
}

// sightings returns the labels of totals that package dataset saw, and longer labels, such as "Total exports", in the
// first and last rows.
func (c *checker) sightings() []dataset.Sighting {
	sightings := slices.DeleteFunc(slices.Clone(c.Table.Sample.Sightings), func(s dataset.Sighting) bool {
		return labelKinds()[s.Text] == regionOfWorld && !c.amongCountries(s)
	})
	for _, row := range slices.Compact([]int{0, c.Table.Rows - 1}) {
		cells := c.sampled(row)
		position := slices.IndexFunc(cells, func(cell string) bool { return cell != "" })
		if position < 0 || labelKinds()[cells[position]] != noLabel { // package dataset has sighted the exact labels
			continue
		}
		if kind := kindOf(cells[position]); kind != noLabel && kind != regionOfWorld {
			longer := dataset.Sighting{Position: position, Text: cells[position], Rows: []int32{int32(row)}}
			sightings = append(sightings, longer)
		}
	}
	// Of two labels in one row, World names it better than WLD.
	slices.SortStableFunc(sightings, func(a, b dataset.Sighting) int {
		return cmp.Or(cmp.Compare(a.Rows[0], b.Rows[0]), cmp.Compare(codesLast(a.Text), codesLast(b.Text)))
	})
	return sightings
}

// codesLast ranks a text in capitals alone after any other.
func codesLast(text string) int {
	if text == strings.ToUpper(text) && text != strings.ToLower(text) {
		return 1
	}
	return 0
}

// isPooled reports whether some figure's cell is made from both these rows and others. A figure that failed, or is yet
// to be written, is taken to have such a cell.
func (c *checker) isPooled(rows []int) bool {
	if len(rows) == c.Table.Rows {
		return false
	}
	if c.whole != nil {
		shifted := slices.Clone(rows)
		for i := range shifted {
			shifted[i] += c.whole.Table.Parts()[c.part].First
		}
		return c.whole.isPooled(shifted)
	}
	set := c.setOf(slices.Values(rows))
	for _, f := range c.Figures {
		for base := range f.bases() {
			if n := base.And(set).Len(); 0 < n && n < base.Len() {
				return true
			}
		}
	}
	return c.SomeFailed || len(c.Figures) == 0
}

func (c *checker) setOf(rows iter.Seq[int]) rowexpr.Set {
	set := rowexpr.NoRows(c.Table.Rows)
	for row := range rows {
		set.Add(row)
	}
	return set
}

// without yields the rows that are not in a set.
func (c *checker) without(set rowexpr.Set) iter.Seq[int] {
	return func(yield func(int) bool) {
		for row := range c.Table.Rows {
			if !set.Has(row) && !yield(row) {
				return
			}
		}
	}
}

// totalCause says what shows labelled rows to sum up others, or "". Columns is called only if the label leaves doubt.
func (c *checker) totalCause(s dataset.Sighting, rows []int, notData rowexpr.Set, columns func() []series) string {
	kind := kindOf(s.Text)
	switch {
	case kind == alwaysTotal, kind == totalInTables && evenlySpaced(rows):
		return "is labelled as a summary of others"
	case kind == regionOfWorld, kind == unionOfCountries && c.amongCountries(s),
		kind == totalOfPlaces && c.amongPlaces(s):
		return "stands for many places"
	case kind == averageOrName && slices.ContainsFunc(c.neighbours(s.Position), scaleWords.Has):
		return ""
	case kind == totalOrName && c.standsAlone(rows):
		return "holds nothing but the label of a total"
	}
	refuted := false
	for _, column := range columns() {
		cause, refutes := c.causeInColumn(column, kind, rows, notData)
		if cause != "" {
			return cause
		}
		refuted = refuted || refutes
	}
	mayBeName := kind == totalOrName || kind == averageOrName
	if mayBeName && !refuted && len(rows) == 1 && c.isLast(rows[0], notData) && c.startsItsRow(s) {
		return "closes the file, as a row of totals does"
	}
	return ""
}

// causeInColumn says how a column's numbers bear out the label of some rows. If the numbers do not, it reports whether
// they rule the label out.
func (c *checker) causeInColumn(column series, kind labelKind, rows []int, notData rowexpr.Set) (string, bool) {
	own, rest := column.summarise(slices.Values(rows)), column.summarise(c.without(notData))
	if own.n == 0 || rest.n < 2 {
		return "", false
	}
	name := diag.Quote(column.Name)
	if kind == averageOrName {
		if column.fitsBlocks(rows, notData, summary.hasMean) {
			return "holds the mean of other rows in column " + name, false
		}
		return "", column.added && (own.low < rest.low || own.high > rest.high)
	}
	addedTotal := kind == totalOrName && column.added
	sizeTells := kind == totalOfPlaces || len(rows) > 1 || addedTotal && (rows[0] == 0 || c.isLast(rows[0], notData))
	switch {
	case (column.added || math.Abs(own.sum) >= leastTotal) && column.fitsBlocks(rows, notData, summary.hasSum):
		return "holds the sum of other rows in column " + name, false
	case sizeTells && own.outweighs(rest) && c.standsOut(rows, column, own):
		return "outweighs the other rows in column " + name, false
	case addedTotal && c.dividesEvenly(rows) && column.fitsBlocks(rows, notData, summary.spans):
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

// dividesEvenly reports whether several rows divide the whole file into equal blocks.
func (c *checker) dividesEvenly(rows []int) bool {
	return len(rows) > 1 && evenlySpaced(rows) && len(rows)*(rows[1]-rows[0]) == c.Table.Rows
}

// standsOut tells totals from a category that drew a few large values: totals recur evenly, or all are large.
func (c *checker) standsOut(rows []int, column series, own summary) bool {
	if len(rows) != 2 && evenlySpaced(rows) {
		return true
	}
	others := column.summarise(c.without(c.setOf(slices.Values(rows))))
	return own.low > (others.mean()+others.high)/2
}

// standsAlone reports whether several rows hold one cell each, and no other rows do.
func (c *checker) standsAlone(rows []int) bool {
	return len(rows) > 1 && len(c.Table.Header) > 1 && c.Table.Sample.Lonely == len(rows) &&
		all(rows, func(row int) bool { return len(filled(c.sampled(row))) <= 1 })
}

// amongCountries reports whether a label's column is headed as one of countries, and holds mostly other names.
func (c *checker) amongCountries(s dataset.Sighting) bool {
	labelled := 0
	for _, other := range c.Table.Sample.Sightings {
		if other.Position == s.Position {
			labelled += len(other.Rows)
		}
	}
	return countryHeader().MatchString(c.Table.Header[s.Position]) && 2*labelled < c.Table.Rows &&
		!c.amongKinds(s, otherBlocs)
}

// amongPlaces is amongCountries for places of any size.
func (c *checker) amongPlaces(s dataset.Sighting) bool {
	return placeHeader().MatchString(c.Table.Header[s.Position]) && 2*len(s.Rows) < c.Table.Rows &&
		!c.amongKinds(s, otherScopes)
}

// amongKinds reports whether a label is one of a few kinds of place, as some words beside it show.
func (c *checker) amongKinds(s dataset.Sighting, words fold.Set) bool {
	const few = 6
	neighbours := c.neighbours(s.Position)
	return len(fold.NewSet(neighbours...)) <= few && slices.ContainsFunc(neighbours, words.Has)
}

// isLast reports whether no row of data follows a row.
func (c *checker) isLast(row int, notData rowexpr.Set) bool {
	for ; row < c.Table.Rows; row++ {
		if !notData.Has(row) {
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
