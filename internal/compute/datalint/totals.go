package datalint

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/input/dataset"
)

// This file finds rows of totals and averages that a figure takes in together
// with their parts. A label alone proves little, since a town may be called Total
// and an answer Average; so most need their numbers or their place to agree.

// totals finds them by their labels or, failing that, by their numbers alone.
// Known holds the rows that are already taken for something else.
func (c *checker) totals(known []Stray) []Stray {
	if strays := c.labelledTotals(known); strays != nil {
		return strays
	}
	return c.unlabelledTotals()
}

func (c *checker) labelledTotals(known []Stray) (strays []Stray) {
	sightings := c.sightings()
	if len(sightings) == 0 {
		return nil
	}
	aside := rowexpr.NoRows(c.Table.Rows) // all rows that may not be data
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
	flagged := map[int]bool{} // by first row, since a row may have two labels
	for _, s := range sightings {
		rows := make([]int, len(s.Rows))
		for i, row := range s.Rows {
			rows[i] = int(row)
		}
		if flagged[rows[0]] || !c.pooled(rows) {
			continue
		}
		if cause := c.totalCause(s, rows, aside, columns); cause != "" {
			flagged[rows[0]] = true
			strays = append(strays, c.labelledStray(s, rows, cause))
		}
	}
	return strays
}

func (c *checker) labelledStray(s dataset.Sighting, rows []int, cause string) Stray {
	stray := Stray{ID: diag.TotalRow.Of(s.Text), Rows: rows, label: s.Text}
	if len(rows) == 1 {
		stray.Cause = fmt.Sprintf("the row %s %s, yet it is counted together with the others", diag.Quote(s.Text), cause)
	} else {
		stray.Cause = fmt.Sprintf("each of the %d rows %s %s, yet they are counted together with the others", len(rows), diag.Quote(s.Text), cause)
	}
	if name := c.Table.Header[s.Position]; name != "" {
		stray.Filter = rowexpr.Spell(name) + " != " + strconv.Quote(s.Text)
	}
	return stray
}

// sightings returns the labels that the reader saw, and a longer one at either end of the file.
func (c *checker) sightings() []dataset.Sighting {
	sightings := slices.DeleteFunc(slices.Clone(c.Table.Sample.Sightings), func(s dataset.Sighting) bool {
		return labelKinds()[s.Text] == regionOfWorld && !c.amongCountries(s)
	})
	for _, row := range slices.Compact([]int{0, c.Table.Rows - 1}) {
		cells := c.sampled(row)
		position := slices.IndexFunc(cells, func(cell string) bool { return cell != "" })
		if position < 0 || labelKinds()[cells[position]] != noLabel { // the reader has looked for those
			continue
		}
		if kind := kindOf(cells[position]); kind != noLabel && kind != regionOfWorld {
			sightings = append(sightings, dataset.Sighting{Position: position, Text: cells[position], Rows: []int32{int32(row)}})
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

// pooled reports whether some cell is made from both these rows and others. That of a figure
// that failed, or is yet to be written, may be.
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

func (c *checker) setOf(rows []int) rowexpr.Set {
	set := rowexpr.NoRows(c.Table.Rows)
	for _, row := range rows {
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
