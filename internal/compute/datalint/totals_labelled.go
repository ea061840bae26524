package datalint

import (
	"cmp"
	"math"
	"slices"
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
			strays = append(strays, Stray{
				ID: diag.TotalRow.Of(s.Text), Rows: rows, Cause: countedTogether(s.Text, rows, cause),
				label: s.Text, column: c.Table.Header[s.Position],
			})
		}
	}
	return strays
}

// sightings returns the labels of totals: those that package dataset saw, other spellings in the labelColumns, and
// longer labels, such as "Total exports", in the first and last rows.
func (c *checker) sightings() []dataset.Sighting {
	sightings := slices.Clone(c.Table.Sample.Sightings)
	isNew := func(position int, text string) bool {
		return !slices.ContainsFunc(sightings, func(s dataset.Sighting) bool {
			return s.Position == position && s.Text == text
		})
	}
	for _, column := range c.labelColumns() {
		for _, code := range codesOf(column.Column, isLabel) {
			if text := column.Values[code]; isNew(column.position, text) {
				rows := rowexpr.Select(column.rowsOf(code)).List()
				sightings = append(sightings, dataset.Sighting{Position: column.position, Text: text, Rows: rows})
			}
		}
	}
	for _, row := range slices.Compact([]int{0, c.Table.Rows - 1}) {
		cells := c.sampled(row)
		position := slices.IndexFunc(cells, func(cell string) bool { return cell != "" })
		if position >= 0 && kindOf(cells[position]) != noLabel && isNew(position, cells[position]) {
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

// totalCause says what shows labelled rows to sum up others, or "". Columns is called only if the label leaves doubt.
func (c *checker) totalCause(s dataset.Sighting, rows []int, notData rowexpr.Set, columns func() []series) string {
	kind := kindOf(s.Text)
	switch {
	case kind == alwaysTotal, kind == totalInTables && evenlySpaced(rows):
		return "is labelled as a summary of others"
	case kind == totalOfPlaces && c.amongPlaces(s):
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

// amongPlaces reports whether a label's column is headed as one of places, and holds mostly other names. In a column
// of a few scopes, such as Local, National and World, the label is one more.
func (c *checker) amongPlaces(s dataset.Sighting) bool {
	const few = 6
	neighbours := c.neighbours(s.Position)
	areScopes := len(fold.NewSet(neighbours...)) <= few && slices.ContainsFunc(neighbours, otherScopes.Has)
	return placeHeader().MatchString(c.Table.Header[s.Position]) && 2*len(s.Rows) < c.Table.Rows && !areScopes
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
