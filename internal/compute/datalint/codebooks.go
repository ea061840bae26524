package datalint

import (
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/input/dataset"
)

// This file finds what a codebook declares, and report.toml lacks.

// A Codebook is what the original of one CSV file declares.
type Codebook struct {
	File    string
	Part    int                          // the file's place among the table's parts; -1 for a joined table
	Missing func(column string) []string // by the name that the report has for the column
	Weight  string                       // empty for a joined table
}

// rowsOf returns the rows that a codebook speaks of.
func (c *checker) rowsOf(book Codebook) rowexpr.Set {
	if book.Part < 0 {
		return c.Evaluator.All
	}
	rows, part := rowexpr.NoRows(c.Table.Rows), c.Table.Parts()[book.Part]
	for row := range part.Rows {
		rows.Add(part.First + row)
	}
	return rows
}

// isDeclaredMissing reports whether missingCodes looks at one of a column's values in all its rows.
func (c *checker) isDeclaredMissing(column *dataset.Column, code int) bool {
	declaring := filter(c.Codebooks, func(book Codebook) bool {
		return dataset.NewMissing(book.Missing(column.Name), "").Has(column.Values[code])
	})
	return len(declaring) > 0 && (declaring[0].Part < 0 || len(declaring) == len(c.Table.Parts()))
}

// missingCodes flags the values that a codebook declares missing, and a figure takes in.
func (c *checker) missingCodes() {
	flagged := map[diag.ID]bool{}
	for _, book := range c.Codebooks {
		declared := map[*dataset.Column][]int{}
		for _, f := range c.Figures {
			for _, column := range c.columnsBehind(f) {
				if _, searched := declared[column]; !searched && book.Missing(column.Name) != nil {
					declared[column] = codesOf(column, dataset.NewMissing(book.Missing(column.Name), "").Has)
				}
				if len(declared[column]) > 0 {
					c.flagMissingCodes(book, f, column, declared[column], flagged)
				}
			}
		}
	}
}

// columnsBehind returns the columns that a figure reads, or that choose and weight its rows.
func (c *checker) columnsBehind(f *Figure) []*dataset.Column {
	names := []string{c.Weight}
	for _, use := range slices.Concat(f.Usage.Columns, c.OfAllRows.Columns) {
		names = append(names, use.Name)
	}
	return c.columns(names)
}

// flagMissingCodes gives a code that is taken for an amount an id of its own. So an author who shows "Refused" as an
// answer is still told of a mean that 99 goes into.
func (c *checker) flagMissingCodes(book Codebook, f *Figure, column *dataset.Column, codes []int,
	flagged map[diag.ID]bool) {
	amounts, _ := f.numberColumns()
	for _, comparison := range c.OfAllRows.Comparisons {
		if comparison.Ordered {
			amounts = append(amounts, comparison.Column)
		}
	}
	as, suffix := "an answer", []string{}
	if fold.Contains(append(amounts, c.Weight), column.Name) {
		as, suffix = "a number", []string{"as-number"}
	}
	idOf := func(code int) diag.ID {
		return diag.MissingCode.Of(append([]string{column.Name, column.Values[code]}, suffix...)...)
	}
	codes = filter(codes, func(code int) bool { return !flagged[idOf(code)] })
	if len(codes) == 0 {
		return
	}
	within := Figure{Measure: f.Measure, Base: f.Base.And(c.rowsOf(book)), By: f.By}
	rows := within.firstRows(column, codes)
	for _, code := range sortedKeys(rows) {
		flagged[idOf(code)] = true
		c.problems.Flag(idOf(code), c.Table.Pos(rows[code]),
			"%s in column %s goes into %s as %s, though %s declares it missing; set %[2]s = { missing = [%[6]s] } under [columns]",
			diag.Quote(column.Values[code]), diag.Quote(column.Name), f.Name, as, book.File,
			diag.QuoteSome(slices.Concat(column.Missing, filter(book.Missing(column.Name), func(text string) bool {
				return !slices.Contains(column.Missing, text)
			}))))
	}
}

// unusedWeights flags a dataset without weights whose codebook names some, unless they are all the same.
func (c *checker) unusedWeights() {
	for _, book := range c.Codebooks {
		if c.Weight != "" || len(c.Figures) == 0 || book.Weight == "" {
			continue
		}
		table := c.Reread(book.Part, []string{book.Weight})
		if table == nil || table.Column(book.Weight) == nil {
			continue
		}
		missing := dataset.NewMissing(book.Missing(book.Weight), "")
		if len(codesOf(table.Column(book.Weight), func(value string) bool { return !missing.Has(value) })) > 1 {
			c.problems.Flag(diag.UnusedWeight.Of(book.Weight), diag.Pos{File: book.File},
				"the original file is weighted by %s, and no figure is; set survey = { weight = %[1]s } in [dataset] or, if it counts identical rows, weight = %[1]s",
				diag.Quote(book.Weight))
			return
		}
	}
}
