package datalint

import (
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/input/dataset"
)

// This file finds empty cells that take rows out of a figure, and probably stand for a value.

// blankMembers flags a column that is written only on the first row of each run, as merged cells leave it,
// and one that divides a figure though half of its cells are empty.
func (c *checker) blankMembers() {
	for _, f := range c.Figures {
		if f.Unknown == 0 {
			continue
		}
		for _, column := range c.textColumns(f) {
			divides := slices.ContainsFunc(f.Groupings, func(g Grouping) bool {
				return fold.Equal(g.Column, column.Name) && slices.Contains(f.Definition.By, g.Name)
			})
			if !slices.Contains(c.Table.Header, column.Name) || c.named[column].Has("") || fold.Contains(f.Measured, column.Name) {
				continue
			}
			blanks := f.Base.Without(c.filledRows(column))
			if halfEmpty := divides && blanks.Len() > 1 && 2*blanks.Len() >= f.Base.Len(); !halfEmpty && !c.isWrittenOnce(column) {
				continue
			}
			c.problems.Flag(diag.BlankMembers.Of(column.Name), c.Table.Pos(column.Codes.First(0)),
				`column %s is empty in %d of %d rows, which count in none of its members; if each belongs to the value above it, set %[1]s = { fill_down = true } under [columns], and else leave them out with among = '%[4]s != ""'`,
				diag.Quote(column.Name), column.Counts()[0], c.Table.Rows, rowexpr.Spell(column.Name))
		}
	}
}

func (c *checker) filledRows(column *dataset.Column) rowexpr.Set {
	texts, _ := c.Evaluator.Texts(rowexpr.Column(column.Name, diag.Pos{})) // a column always has texts
	return c.Evaluator.Filled(texts)
}

// isWrittenOnce reports whether a column starts filled, has each of several values in one row only, and is often empty.
func (c *checker) isWrittenOnce(column *dataset.Column) bool {
	counts := column.Counts()
	return column.Empties == nil && len(counts) > 2 && column.Codes.At(0) != 0 && slices.Max(counts[1:]) == 1 && 4*counts[0] >= c.Table.Rows
}

// missingPlaces flags NA among the codes of places, where the dataset's missing empties it.
func (c *checker) missingPlaces() {
	if !fold.Contains(c.Missing, "NA") {
		return
	}
	for _, f := range c.Figures {
		for _, column := range c.textColumns(f) {
			if slices.Contains(column.Empties, "NA") && !fold.Contains(column.Missing, "NA") && placeHeader().MatchString(column.Name) && HoldsPlaces(column) {
				c.problems.Flag(diag.MissingPlace.Of(column.Name), c.Table.Pos(column.Codes.First(0)),
					`missing in [dataset] empties "NA" in column %s too, where it may be Namibia or North America; list it only for the columns that need it, under [columns]`, diag.Quote(column.Name))
			}
		}
	}
}
