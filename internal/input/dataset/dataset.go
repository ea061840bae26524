// Package dataset reads the columns that a report uses from a CSV file. Start with Read, in read.go.
//
// A Column is kept as its distinct values and one small code per row. A cutter cuts the file into chunks of whole
// records, a parser turns the chunks into codes on all cores, and a builder merges them in file order, so the result
// does not depend on timing. The file is never held in memory whole.
package dataset

import (
	"sort"

	"github.com/imprint/imprint/internal/base/calendar"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/metrics"
)

// Limits, well above real use, past which a file is refused.
const (
	maxCell    = 1 << 20 // bytes in a cell that the report uses
	MaxRecord  = 8 << 20 // bytes in a row, with its line end
	MaxColumns = 16384
	MaxRows    = 1<<31 - 1
)

// Options say what to read.
type Options struct {
	Dialect  metrics.Dialect // a zero field is found from the file
	Columns  []string        // the columns to keep; the header is the line that names them
	Patterns []string        // further columns to keep, by names that may end in *
	All      bool            // keep every column
	Preamble bool            // no columns identify the header, which may stand below titles and sources
	Numeric  []string        // the columns, or patterns, that decide the decimal mark
	Key      []string        // columns that must be filled, and together unique
	Readings metrics.Readings
	Missing  []string   // spellings of an empty cell
	Watch    *Watchlist // if set, the table has a Sample, with the rows that hold these texts
	Side     bool       // a side table, whose settings have their own place and lack missing
	Stacked  bool       // one of a dataset's several files, whose settings also have their own place
	Extract  bool       // Table.Extract wrote the file: every row is data, and position and fill_down are applied
	OldRules bool       // see metrics.Metrics.HasOldRules
	Progress func(done, total int64)
}

// A Table is a file that has been read, or a Stack of several. Only a file has Records, a Sample and Repeats.
type Table struct {
	Name string
	metrics.File
	Header                   []string
	Records                  Records
	Sample                   Sample
	Repeats                  int                // rows like an earlier one; counted only with a Sample and no key
	columns                  map[string]*Column // by fold.Key
	lines                    []lineMark
	side, stacked, isExtract bool   // see Options
	parts                    []Part // nil unless it is stacked
}

// A lineMark gives the line of a row. The rows after it, up to the next mark,
// take one line each.
type lineMark struct{ row, line int }

func (m lineMark) lineOf(row int) int { return m.line + row - m.row }

// Column returns a column that was kept, or nil.
func (t *Table) Column(name string) *Column { return t.columns[fold.Key(name)] }

// IsSide reports whether the table was read with Options.Side.
func (t *Table) IsSide() bool { return t.side }

// Pos is the place where a row starts.
func (t *Table) Pos(row int) diag.Pos {
	if t.parts != nil {
		p := t.partAt(row)
		return p.Pos(row - p.First)
	}
	mark := t.lines[sort.Search(len(t.lines), func(i int) bool { return t.lines[i].row > row })-1]
	return diag.Pos{File: t.Name, Line: mark.lineOf(row)}
}

// A Column holds one code per row, an index into Values. Values are trimmed
// but keep their spelling; Values[0] is the empty cell, in any spelling.
type Column struct {
	Name   string
	Values []string
	Codes  Codes
	metrics.Reading
	Empties []string // how the file spells its empty cells, sorted
	Padded  bool     // a filled cell has spaces around it

	format     *calendar.Format // of its dates, once one is read
	plainSplit bool             // its answers are divided at every separator
	sideTable  *Table           // where a joined column is from; nil for any other
	sideColumn *Column          // the joined column in sideTable
}

// Cell returns a row's value.
func (c *Column) Cell(row int) string { return c.Values[c.Codes.At(row)] }

// Key returns the form in which one of the column's texts is compared.
func (c *Column) Key(text string) string {
	if c.MatchCase {
		return fold.Trim(text)
	}
	return fold.Key(text)
}

// Counts returns how many rows have each of the column's values.
func (c *Column) Counts() []int {
	counts := make([]int, len(c.Values))
	for row := range c.Codes.Len() {
		counts[c.Codes.At(row)]++
	}
	return counts
}
