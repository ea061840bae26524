// Package datalint finds what can be computed, and yet probably gives a number
// that nobody meant: rows that are not data, cells that stand for something else,
// and definitions that say something else. Each check has a file, a line in the
// table below, and a name in package diag.
//
// A finding stops a release, and a false one teaches authors to ignore the rest.
// So a check asks for evidence, leaves doubtful cases alone, and speaks only of
// cells that some figure takes in.
package datalint

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/measure"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/metrics"
)

// checks lists all that is looked for in a computed report.
var checks = []func(*checker){
	(*checker).strayRows, (*checker).markers, (*checker).damagedTexts, (*checker).noAnswerCodes, (*checker).missingSpellings,
	(*checker).mentions, (*checker).members, (*checker).answers, (*checker).pairs, (*checker).choices, (*checker).tickBoxes,
	(*checker).unevenRows, (*checker).mixedUnits, (*checker).mixedWeights, (*checker).fewValues, (*checker).fewDecimals, (*checker).manyDecimals,
	(*checker).repeatedRows, (*checker).secondExports, (*checker).skippedRows, (*checker).rowsAboveHeader, (*checker).blankLines,
	(*checker).missingPlaces, (*checker).blankMembers, (*checker).caseOfIDs, (*checker).repeatedDivisors, (*checker).unscaledPercents,
}

// A Report is what the checks are shown.
type Report struct {
	Table     *dataset.Table // with a Sample
	Sides     map[string]*dataset.Table
	Joins     []Join
	Metrics   *metrics.Metrics
	Evaluator *rowexpr.Evaluator
	// Reread reads further columns of the dataset. It returns nil if that fails.
	Reread func(columns []string) *dataset.Table

	Missing, Unseen []string
	Weight          string
	// Used is all that figures, groups and their order name; Required is what require names.
	Used, Required rowexpr.Usage
	Figures        []*Figure // those that could be computed
	Failed         bool      // some could not
}

// A Figure is a computed figure, with the rows behind it. One that has a group of
// columns in by is shown once for each column.
type Figure struct {
	*metrics.Figure
	Name        string
	Pos         diag.Pos
	Measure     *measure.Measure
	OwnDecimals bool

	Base        rowexpr.Set // the rows that meet among
	By          []rowexpr.Group
	Expressions []*rowexpr.Expr // of its measure
	Measured    []string        // the columns that its expression or split reads
	Usage       rowexpr.Usage   // of all its parts; a bound of its bins counts as a comparison
	Groupings   []Grouping
	Meetings    []Meeting
}

func (f *Figure) isSum() bool { return f.Measure.AddsUp && !f.Measure.Averages }

// A Grouping is a group of a column's values.
type Grouping struct {
	Name, Column string
	Pos          diag.Pos
	Listed       bool // order names its members
}

// A Meeting is two cells of other figures that one adds, subtracts or divides.
type Meeting struct {
	Operator string
	Cells    [2]Operand
}

// An Operand is a cell of another figure.
type Operand struct {
	*Figure
	Cell  int
	Place int // of its base, among those of the Figure
}

type checker struct {
	Report
	problems   *diag.List
	named      map[*dataset.Column]fold.Set // the texts that the report compares a column with
	likenesses map[*dataset.Column]map[string][]int
	reread     *dataset.Table
}

// Check adds its findings about a report to the problems.
func Check(r Report, problems *diag.List) {
	c := &checker{Report: r, problems: problems, named: map[*dataset.Column]fold.Set{}, likenesses: map[*dataset.Column]map[string][]int{}}
	for _, m := range slices.Concat(r.Used.Mentions, r.Required.Mentions) {
		_, column := c.mentioned(m)
		if c.named[column] == nil {
			c.named[column] = fold.Set{}
		}
		c.named[column].Add(m.Text)
	}
	for _, check := range checks {
		check(c)
	}
}

// mentioned returns the column that a text is compared with, which may be nil, and its table.
func (c *checker) mentioned(m rowexpr.Mention) (*dataset.Table, *dataset.Column) {
	table := c.Table
	if m.Computed != nil {
		return table, nil
	}
	if m.Table != "" {
		table = c.Sides[m.Table]
	}
	return table, table.Column(m.Column)
}

// numbers returns a column's values as numbers, or nil. What uses the column reports its faults.
func (c *checker) numbers(column *dataset.Column) []*big.Rat {
	numbers, _ := c.Evaluator.ColumnNumbers(column.Name)
	return numbers.Values
}

// columns finds those of some names that the dataset has, each once.
func (c *checker) columns(names []string) (columns []*dataset.Column) {
	seen := map[*dataset.Column]bool{nil: true}
	for _, name := range names {
		if column := c.Table.Column(name); !seen[column] {
			seen[column], columns = true, append(columns, column)
		}
	}
	return columns
}

// settingNumber reads a number as either the dataset or TOML writes it, or returns nil.
func (c *checker) settingNumber(text string) *big.Rat {
	return cmp.Or(dataset.ParseNumber(fold.Trim(text), c.Table.Dialect), decimal.Parse(text))
}

// listsNumber reports whether one of a setting's texts is the number.
func (c *checker) listsNumber(texts []string, number *big.Rat) bool {
	return number != nil && slices.ContainsFunc(texts, func(text string) bool {
		listed := c.settingNumber(text)
		return listed != nil && listed.Cmp(number) == 0
	})
}
