package datalint

import (
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/input/dataset"
)

// This file gathers the rows that are valid CSV and yet may not be data. Each
// would move a denominator or a sum.

// A Stray is rows that may not be data, for one reason.
type Stray struct {
	ID     diag.ID
	Rows   []int
	Cause  string
	Filter string // a condition that leaves them out, if there is one
	label  string // by which unseen dismisses them
}

// Lines returns the lines that the rows start on.
func (s Stray) Lines(t *dataset.Table) (lines []int) {
	for _, row := range s.Rows {
		lines = append(lines, t.Pos(row).Line)
	}
	return lines
}

// Strays finds the strays of a file that has no report yet. The table holds all the columns that matter.
func Strays(t *dataset.Table, missing, unseen []string) []Stray {
	c := checker{Report: Report{Table: t, Missing: missing, Unseen: unseen, Reread: func([]string) *dataset.Table { return t }}}
	return c.strays()
}

func (c *checker) strays() []Stray {
	strays := slices.Concat(c.secondHeader(), c.notes())
	strays = append(strays, c.totals(strays)...)
	return slices.DeleteFunc(strays, func(s Stray) bool { return fold.Contains(c.Unseen, s.label) })
}

func (c *checker) strayRows() {
	const fewLines, mostLines = 8, 48
	strays := c.strays()
	for _, s := range strays {
		remedy := "set " + c.Table.SkipSetting(s.Lines(c.Table)[:min(len(s.Rows), mostLines)]...) + " in [dataset]"
		switch {
		case len(s.Rows) > fewLines && s.Filter != "":
			remedy = "set where = '" + s.Filter + "' in [dataset], or give each figure that among"
		case len(s.Rows) > mostLines:
			remedy = "leave such rows out with where or skip_lines in [dataset]"
		case c.Table.Dialect.SkipLines != nil:
			remedy += ", once you have seen that its other lines are still not data"
		case len(strays) > 1:
			remedy += ", in one list with the other lines that are not data"
		}
		c.problems.Flag(s.ID, c.Table.Pos(s.Rows[0]), "%s; %s", s.Cause, remedy)
	}
}

// sampled returns a row's cells if it is among the first or last, or else nil.
func (c *checker) sampled(row int) []string {
	sample := c.Table.Sample
	if fromEnd := c.Table.Rows - row; fromEnd <= len(sample.Tail) {
		return sample.Tail[len(sample.Tail)-fromEnd]
	} else if row < len(sample.Head) {
		return sample.Head[row]
	}
	return nil
}

// filled returns those of a row's cells that are not empty.
func filled(row []string) []string {
	return slices.DeleteFunc(slices.Clone(row), func(cell string) bool { return cell == "" })
}
