// Package datalint warns of what can be computed, and yet probably gives a number that nobody meant: a row of totals
// that is counted as data, 99 that stands for "no answer", a sum of dollars and euros. Package engine describes a
// computed report as a Report. Start at Check, which lists the checks; each kind of finding is named in package diag.
// Package scaffold uses some of the same tests, such as Strays and Markers, on a file that has no report yet.
//
// A finding stops a release, and a false finding teaches authors to ignore the rest. So a check asks for evidence,
// leaves doubtful cases alone, and speaks only of cells that some figure takes in.
//
// A value's code is its index in dataset.Column.Values, where 0 is the empty cell.
package datalint

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/measure"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/metrics"
)

// A Report is a computed report, as the checks see it.
type Report struct {
	Table     *dataset.Table // each of whose parts has a Sample
	Dataset   *metrics.Dataset
	Others    []*dataset.Table // the report's other datasets
	Sides     map[string]*dataset.Table
	Joins     []Join
	Codebooks []Codebook
	Metrics   *metrics.Metrics
	Evaluator *rowexpr.Evaluator
	// Reread reads further columns of one of the table's parts. It returns nil if that fails.
	Reread func(part int, columns []string) *dataset.Table

	Missing, Unseen []string
	Weight          string
	// Used holds the columns and texts that figures, groups and their order name; Required, those that require names.
	Used, Required rowexpr.Usage
	OfAllRows      rowexpr.Usage // of where and the survey, which every figure depends on
	Figures        []*Figure     // the figures that could be computed
	SomeFailed     bool          // some figure could not
}

// A Figure is a computed figure, with the rows behind it. A figure whose by names a group of columns becomes one Figure
// for each column.
type Figure struct {
	*metrics.Figure
	Name        string
	Pos         diag.Pos
	Measure     *measure.Measure
	OwnDecimals bool

	Base        rowexpr.Set // the rows that meet among
	By          []rowexpr.Group
	Totalled    []int           // the places in By of the groups along which a calc or claim adds its cells up
	Expressions []*rowexpr.Expr // of its measure
	Measured    []string        // the columns that its expression or split reads
	Usage       rowexpr.Usage   // of all its parts; a bound of its bins counts as a comparison
	Groupings   []Grouping
	Operations  []Operation
}

func (f *Figure) isSum() bool { return f.Measure.AddsUp && !f.Measure.Averages }

// A Grouping is a group of a column's values.
type Grouping struct {
	Name, Column string
	Pos          diag.Pos
	HasOrder     bool // order names its members
	MinRows      int  // a value of fewer rows is gathered with others
}

// A Operation is one operation in a figure's calc: it adds, subtracts or divides two cells of other figures.
type Operation struct {
	Operator string
	Cells    [2]Operand
	Apart    bool // a cell is of another dataset than the Report's
}

// An Operand is a cell of another figure.
type Operand struct {
	*Figure
	Cell      int // an index into Cells
	BaseIndex int // the index of the cell's base among the Figure's bases
}

type checker struct {
	Report
	problems   *diag.List
	named      map[*dataset.Column]fold.Set // the texts that the report compares a column with
	likenesses map[*dataset.Column]map[string][]int
	alikeRows  map[*dataset.Column]map[string]int // how many rows have each answer, by its Likeness
	reread     *dataset.Table
	labelled   []labelColumn // nil until labelColumns is called

	// A checker of one file of a stacked table has the checker of the whole, and the file's place in it.
	whole *checker
	part  int
}

// Check adds its findings about a report to the problems.
func Check(r Report, problems *diag.List) {
	c := &checker{Report: r, problems: problems, named: map[*dataset.Column]fold.Set{}}
	c.likenesses = map[*dataset.Column]map[string][]int{}
	c.alikeRows = map[*dataset.Column]map[string]int{}
	for _, m := range slices.Concat(r.Used.Mentions, r.Required.Mentions) {
		_, column := c.mentioned(m)
		if c.named[column] == nil {
			c.named[column] = fold.Set{}
		}
		c.named[column].Add(m.Text)
	}
	ofReport := []func(){
		c.checkFiles, c.emptyMarkers, c.damagedTexts, c.noAnswerCodes, c.missingSpellings,
		c.unseenTexts, c.alikeMembers, c.alikeAnswers, c.alikeColumns, c.severalAnswers, c.caseOfIDs,
		c.missingCodes, c.unusedWeights, c.bandsAsDates, c.otherCalendars, c.lateCenturies, c.emptyColumns,
	}
	ofFigure := []func(*Figure){
		c.tickBoxes, c.unevenRows, c.mixedUnits, c.mixedWeights, c.fewValues, c.fewDecimals, c.manyDecimals,
		c.missingPlaces, c.blankMembers, c.repeatedDivisors, c.unscaledPercents,
	}
	for _, check := range ofReport {
		check()
	}
	for _, check := range ofFigure {
		for _, f := range c.Figures {
			check(f)
		}
	}
}

// checkFiles looks for rows that are not data, and data that is not among the rows, in each file by itself.
func (c *checker) checkFiles() {
	for i, part := range c.Table.Parts() {
		own, note := c, ""
		if part.Table != c.Table {
			own = &checker{Report: c.Report, problems: c.problems, whole: c, part: i}
			own.Table, own.Evaluator = part.Table, rowexpr.NewEvaluator(part.Table, nil)
		}
		if c.Dataset.Stack != nil {
			note = fmt.Sprintf("settings for this file alone go under [tables.%q]", c.Dataset.Stack[i])
		}
		checks := []func(){
			own.strayRows, own.repeatedRows, own.secondExports, own.skippedRows, own.rowsAboveHeader, own.blankLines,
		}
		for _, check := range checks {
			c.problems.Noting(note, check)
		}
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

// numbers returns a column's values as numbers, or nil if one is no number, which package engine reports.
func (c *checker) numbers(column *dataset.Column) []decimal.Number {
	numbers, _ := c.Evaluator.ColumnNumbers(column.Name)
	return numbers.Values
}

// columns returns the dataset's columns of these names, each once. It passes over unknown names.
func (c *checker) columns(names []string) (columns []*dataset.Column) {
	for _, name := range names {
		if column := c.Table.Column(name); column != nil && !slices.Contains(columns, column) {
			columns = append(columns, column)
		}
	}
	return columns
}

// settingNumber reads a number as either the dataset or TOML writes it.
func (c *checker) settingNumber(text string) decimal.Number {
	return decimal.Of(cmp.Or(dataset.ParseNumber(fold.Trim(text), c.Table.Dialect), decimal.Parse(text)))
}

// listsNumber reports whether one of a setting's texts is the number.
func (c *checker) listsNumber(texts []string, number decimal.Number) bool {
	return number.Known() && slices.ContainsFunc(texts, func(text string) bool {
		listed := c.settingNumber(text)
		return listed.Known() && listed.Compare(number) == 0
	})
}
