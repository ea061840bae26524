package datalint

import (
	"fmt"
	"slices"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/metrics"
)

// This file finds empty cells that take rows out of a figure, though the author probably means those rows to count.

// blankMembers flags a column that is written only on the first row of each run, as merged cells leave it,
// and one that divides a figure though half of its cells are empty.
func (c *checker) blankMembers(f *Figure) {
	if f.Unknown == 0 {
		return
	}
	for _, column := range c.textColumns(f) {
		name := column.Name
		if !slices.Contains(c.Table.Header, name) || c.named[column].Has("") || fold.Contains(f.Measured, name) {
			continue
		}
		divides := slices.ContainsFunc(f.Groupings, func(g Grouping) bool {
			return fold.Equal(g.Column, name) && slices.Contains(f.Definition.By, g.Name)
		})
		texts, _ := c.Evaluator.Texts(rowexpr.Column(name, diag.Pos{})) // a column always has texts
		blanks := f.Base.Without(c.Evaluator.Filled(texts)).Len()
		if divides && blanks > 1 && 2*blanks >= f.Base.Len() || c.isWrittenOnce(column) {
			c.problems.Flag(diag.BlankMembers.Of(name), firstPos(c.Table, column, 0),
				`column %s is empty in %d of %d rows, which count in none of its members; if each belongs to the value above it, set %[1]s = { fill_down = true } under [columns], and else leave them out with among = '%[4]s != ""'`,
				diag.Quote(name), column.Counts()[0], c.Table.Rows, rowexpr.Spell(name))
		}
	}
}

// emptyColumns flags a column without any value, if a statistic is made from it or a figure reads it as numbers or
// dates. A comparison with a text is left to unseenTexts.
func (c *checker) emptyColumns() {
	flagged := map[*dataset.Column]bool{}
	for _, f := range c.Figures {
		names := slices.Concat(f.Usage.Numeric, f.Usage.Dated)
		if f.Rows == metrics.ValuedRows {
			names = append(names, f.Measured...)
		}
		for _, column := range c.columns(names) {
			if len(column.Values) > 1 || flagged[column] {
				continue
			}
			flagged[column] = true
			c.problems.Flag(diag.EmptyColumn.Of(column.Name), f.Pos,
				"column %s is empty in every row, so %s rests on none of its values; use another column, or check the file and what missing lists",
				diag.Quote(column.Name), f.Name)
		}
	}
}

// isWrittenOnce reports whether a column starts filled, is often empty, and has each of several values in one row only.
func (c *checker) isWrittenOnce(column *dataset.Column) bool {
	counts := column.Counts()
	return column.Empties == nil && len(counts) > 2 && column.Codes.At(0) != 0 &&
		slices.Max(counts[1:]) == 1 && 4*counts[0] >= c.Table.Rows
}

// missingPlaces flags NA among the codes of places, if the missing of [dataset] makes NA an empty cell.
func (c *checker) missingPlaces(f *Figure) {
	for _, column := range c.textColumns(f) {
		emptied := fold.Contains(c.Missing, "NA") && slices.Contains(column.Empties, "NA")
		if emptied && !fold.Contains(column.Missing, "NA") &&
			placeHeader().MatchString(column.Name) && HoldsPlaces(column) {
			c.problems.Flag(diag.MissingPlace.Of(column.Name), firstPos(c.Table, column, 0),
				`missing in [dataset] empties "NA" in column %s too, where it may be Namibia or North America; list it only for the columns that need it, under [columns]`,
				diag.Quote(column.Name))
		}
	}
}

var tick = pattern.Lazy(`(?i)^(?:1(?:[.,]0+)?|x|y|yes|true|on|checked|selected|[✓✔☑○是])$`)

// tickBoxes flags a figure that leaves out the empty cells of a column that holds a tick or nothing.
// Such a figure counts the ticks among the ticks, or averages them.
func (c *checker) tickBoxes(f *Figure) {
	columns := c.columns(f.Measured)
	ticked := filter(columns, func(column *dataset.Column) bool {
		values := column.Values[1:]
		return len(values) > 0 && all(values, func(value string) bool { return fold.Equal(value, values[0]) })
	})
	if len(ticked) < len(columns) { // beside other columns, one value may be a year that all rows share
		ticked = filter(ticked, func(column *dataset.Column) bool { return tick().MatchString(column.Values[1]) })
	}
	if f.Unknown == 0 || len(ticked) == 0 {
		return
	}
	column := ticked[0]
	isOne := c.listsNumber(column.Values[1:2], decimal.Int(1))
	row, blank := f.firstRows(column, []int{0})[0]
	ordered, _ := f.numberColumns() // a tick is not more or less than anything, unless it is a 1
	if !blank || fold.Contains(ordered, column.Name) && !isOne {
		return
	}
	fault := fmt.Sprintf("column %s holds only %s or nothing (%s), as a tick box does",
		diag.Quote(column.Name), diag.Quote(column.Values[1]), c.Table.Pos(row))
	switch id := diag.TickBox.Of(f.Name); {
	case f.Definition.Blanks == "exclude":
		c.problems.Flag(id, f.Pos,
			`%s, so blanks = "exclude" leaves only the ticks in the denominator of %s; write blanks = "no", with among for those who were asked`,
			fault, f.Name)
	case f.Measure.Averages && isOne && len(columns) == 1:
		c.problems.Flag(id, f.Pos, `%s, so %s is 1 however few ticked it; write share = '%s == 1' with blanks = "no"`,
			fault, f.Name, rowexpr.Spell(column.Name))
	}
}

// fewValues flags a statistic whose base reaches min_base only through rows without a value.
func (c *checker) fewValues(f *Figure) {
	for _, cell := range f.Cells {
		if cell.Rows == metrics.ValuedRows && cell.Value != nil && cell.N != nil && *cell.N < f.Definition.MinBase {
			c.problems.Flag(diag.FewValues.Of(f.Name), f.Pos,
				`%s rests on %d values, though min_base is %d, because its base holds empty cells too; leave those out with among, as in among = 'x != ""'`,
				cell.Address(f.Name), *cell.N, f.Definition.MinBase)
			return
		}
	}
}
