package suspect

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/imprint/imprint/internal/dataset"
	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/fold"
	"github.com/imprint/imprint/internal/formula"
)

// This file finds rows of totals and averages that a figure takes in together
// with their parts. A label alone proves little, since a town may be called Total
// and an answer Average; so most need their numbers or their place to agree.

// totals finds them by their labels or, failing that, by their numbers alone.
// Known holds the rows that are already taken for something else.
func (c *checker) totals(known []Stray) (strays []Stray) {
	sightings := c.sightings()
	if len(sightings) == 0 {
		return c.unlabelledTotals()
	}
	aside := formula.NoRows(c.Table.Rows) // all rows that may not be data
	for _, s := range known {
		for _, row := range s.Rows {
			aside.Add(row)
		}
	}
	for _, s := range sightings {
		for _, row := range s.Rows {
			aside.Add(int(row))
		}
	}
	columns := sync.OnceValue(c.numericColumns)
	flagged := formula.NoRows(c.Table.Rows)
	for _, s := range sightings {
		rows := make([]int, len(s.Rows))
		for i, row := range s.Rows {
			rows[i] = int(row)
		}
		if flagged.Has(rows[0]) || !c.pooled(rows) {
			continue
		}
		cause := c.totalCause(s, rows, aside, columns)
		if cause == "" {
			continue
		}
		stray := Stray{ID: diag.TotalRow.Of(s.Text), Rows: rows, label: s.Text, Cause: fmt.Sprintf("the row %s %s, yet it is counted together with the others", diag.Quote(s.Text), cause)}
		if name := c.Table.Header[s.Position]; name != "" {
			stray.Filter = formula.Spell(name) + " != " + strconv.Quote(s.Text)
		}
		if len(rows) > 1 {
			stray.Cause = fmt.Sprintf("each of the %d rows %s %s, yet they are counted together with the others", len(rows), diag.Quote(s.Text), cause)
		}
		flagged.Add(rows[0])
		strays = append(strays, stray)
	}
	if strays == nil {
		return c.unlabelledTotals()
	}
	return strays
}

// sightings returns the labels that the reader saw, and a longer one at either end of the file.
func (c *checker) sightings() []dataset.Sighting {
	sightings := slices.DeleteFunc(slices.Clone(c.Table.Sample.Sightings), func(s dataset.Sighting) bool {
		return meanings()[s.Text] == bloc && !c.amongCountries(s)
	})
	for _, row := range slices.Compact([]int{0, c.Table.Rows - 1}) {
		cells := c.sampled(row)
		position := slices.IndexFunc(cells, func(cell string) bool { return cell != "" })
		if position >= 0 && meanings()[cells[position]] == 0 && meaningOf(cells[position]) != 0 && meaningOf(cells[position]) != bloc {
			sightings = append(sightings, dataset.Sighting{Position: position, Text: cells[position], Rows: []int32{int32(row)}})
		}
	}
	// Of two labels in one row, World names it better than WLD.
	slices.SortStableFunc(sightings, func(a, b dataset.Sighting) int {
		return cmp.Or(cmp.Compare(a.Rows[0], b.Rows[0]), cmp.Compare(isCode(a.Text), isCode(b.Text)))
	})
	return sightings
}

// isCode is 1 for a text in capitals alone, and else 0.
func isCode(text string) int {
	if text == strings.ToUpper(text) && text != strings.ToLower(text) {
		return 1
	}
	return 0
}

// pooled reports whether some cell is made from both these rows and others. A figure that failed may be.
func (c *checker) pooled(rows []int) bool {
	if len(rows) == c.Table.Rows {
		return false
	}
	set := c.setOf(rows)
	for _, f := range c.Figures {
		for base := range f.bases() {
			if n := base.And(set).Len(); 0 < n && n < base.Len() {
				return true
			}
		}
	}
	return c.Failed || len(c.Figures) == 0
}

// totalCause says what shows labelled rows to sum up others, if anything does.
func (c *checker) totalCause(s dataset.Sighting, rows []int, aside formula.Set, columns func() []series) string {
	m := meaningOf(s.Text)
	switch {
	case m == certain, m == everyone && evenlySpaced(rows):
		return "is labelled as a summary of others"
	case m == bloc, m == union && c.amongCountries(s), m == territory && c.amongPlaces(s):
		return "stands for many places"
	case m == average && slices.ContainsFunc(c.neighbours(s), scaleWords.Has):
		return ""
	case m == sum && c.standsAlone(rows):
		return "holds nothing but the label of a total"
	}
	atAnEnd, refuted := len(rows) == 1 && (rows[0] == 0 || c.isLast(rows[0], aside)), false
	for _, column := range columns() {
		own, rest := column.summarise(slices.Values(rows)), column.summarise(c.without(aside))
		if own.n == 0 || rest.n < 2 {
			continue
		}
		switch {
		case m == average && column.repeatsBlocks(rows, aside, summary.hasMean):
			return "holds the mean of other rows in column " + diag.Quote(column.Name)
		case m == average:
			refuted = refuted || column.added && (own.low < rest.low || own.high > rest.high)
		case (column.added || math.Abs(own.sum) >= leastTotal) && column.repeatsBlocks(rows, aside, summary.hasSum):
			return "holds the sum of other rows in column " + diag.Quote(column.Name)
		case (m == territory || len(rows) > 1 || m == sum && atAnEnd && column.added) && own.dominates(rest) &&
			(evenlySpaced(rows) && len(rows) != 2 || own.low > column.summarise(c.without(c.setOf(rows))).upper()):
			return "outweighs the other rows in column " + diag.Quote(column.Name)
		case m == sum && len(rows) > 1 && column.added && evenlySpaced(rows) && len(rows)*(rows[1]-rows[0]) == c.Table.Rows && column.repeatsBlocks(rows, aside, summary.spans):
			return "lies between the rows beside it in column " + diag.Quote(column.Name) + ", as their overall rate would"
		default:
			refuted = refuted || column.added && rest.low >= 0 && (own.high < rest.low || column.summed && own.sum < rest.high)
		}
	}
	if (m == sum || m == average) && !refuted && len(rows) == 1 && c.isLast(rows[0], aside) && c.startsItsRow(s) {
		return "closes the file, as a row of totals does"
	}
	return ""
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
func (c *checker) isLast(row int, aside formula.Set) bool {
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

func (c *checker) setOf(rows []int) formula.Set {
	set := formula.NoRows(c.Table.Rows)
	for _, row := range rows {
		set.Add(row)
	}
	return set
}

// without yields the rows that are not in a set.
func (c *checker) without(set formula.Set) iter.Seq[int] {
	return func(yield func(int) bool) {
		for row := range c.Table.Rows {
			if !set.Has(row) && !yield(row) {
				return
			}
		}
	}
}
