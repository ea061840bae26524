package datalint

import (
	"slices"

	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/input/dataset"
)

// This file gets at the columns that say what each row stands for. A report need not use them, as one that adds up all
// rows does not, so they may have to be read again.

const (
	labelPositions = 8         // labels stand at the start of a row
	mostLabels     = 5000      // a column with more values holds ids or free text
	quickCells     = 1_000_000 // a file of so many cells is read again in no time
)

// A labelColumn is one of a file's first columns. Its Name is empty if report.toml cannot name it.
type labelColumn struct {
	*dataset.Column
	position int
}

// rowsOf returns the rows that hold one of some values.
func (l labelColumn) rowsOf(codes ...int) rowexpr.Set {
	rows, wanted := rowexpr.NoRows(l.Codes.Len()), make([]bool, len(l.Values))
	for _, code := range codes {
		wanted[code] = true
	}
	for row := range l.Codes.Len() {
		if wanted[l.Codes.At(row)] {
			rows.Add(row)
		}
	}
	return rows
}

// labelColumns returns those of the first columns that have been read, or are worth reading.
func (c *checker) labelColumns() []labelColumn {
	if c.labelled != nil {
		return c.labelled
	}
	c.labelled = []labelColumn{}
	header := c.Table.Header[:min(len(c.Table.Header), labelPositions)]
	var wanted []string
	for position, name := range header {
		if c.hasOwnName(name) && c.Table.Column(name) == nil && c.isWorthReading(filled(c.neighbours(position))) {
			wanted = append(wanted, name)
		}
	}
	var again *dataset.Table
	if wanted != nil {
		again = c.Reread(c.part, wanted)
	}
	for position, name := range header {
		var column *dataset.Column
		switch {
		case !c.hasOwnName(name):
			column = c.sampledColumn(position)
		case again != nil && slices.Contains(wanted, name):
			column = again.Column(name)
		default:
			column = c.Table.Column(name)
		}
		if column != nil && len(column.Values) <= mostLabels {
			c.labelled = append(c.labelled, labelColumn{column, position})
		}
	}
	return c.labelled
}

// isWorthReading judges an unused column by its first and last cells. A large file is read again only for a sign of
// totals: a label that the Watchlist may have missed, or countries.
func (c *checker) isWorthReading(cells []string) bool {
	if all(cells, func(cell string) bool { return dataset.ParseNumber(cell, c.Table.Dialect) != nil }) {
		return false
	}
	if c.Table.Rows*c.Table.Columns <= quickCells {
		return true
	}
	isUnwatched := func(cell string) bool {
		isSeen := func(s dataset.Sighting) bool { return s.Text == cell }
		return isLabel(cell) && !slices.ContainsFunc(c.Table.Sample.Sightings, isSeen) || marksPart(cell)
	}
	return c.readsNumbers() && (slices.ContainsFunc(cells, isUnwatched) || 2*len(filter(cells, isCountry)) > len(cells))
}

// readsNumbers reports whether the report takes any column for numbers, as one on a table of totals must.
func (c *checker) readsNumbers() bool { return c.Weight != "" || len(c.Used.Numeric) > 0 }

// hasOwnName reports whether a name of the header is that of exactly one column.
func (c *checker) hasOwnName(name string) bool {
	header := c.Table.Header
	return name != "" && !fold.Contains(header[fold.Index(header, name)+1:], name)
}

// sampledColumn makes a column of the cells in the first and last rows. It is empty in between.
func (c *checker) sampledColumn(position int) *dataset.Column {
	if c.Table.Rows > smallFile {
		return nil
	}
	column := &dataset.Column{Values: []string{""}, Codes: dataset.NewCodes(c.Table.Rows)}
	for row := range c.Table.Rows {
		cell := ""
		if cells := c.sampled(row); cells != nil {
			cell = cells[position]
		}
		if !slices.Contains(column.Values, cell) {
			column.Values = append(column.Values, cell)
		}
		column.Codes.Append(uint32(slices.Index(column.Values, cell)))
	}
	return column
}

// withMoreColumns reads the dataset again for its first columns. It returns nil if that fails or would take long.
func (c *checker) withMoreColumns() *dataset.Table {
	if c.reread == nil && c.Table.Rows <= smallFile {
		header := c.Table.Header
		c.reread = c.Reread(c.part, filter(header[:min(len(header), rereadColumns)], c.hasOwnName))
	}
	return c.reread
}
