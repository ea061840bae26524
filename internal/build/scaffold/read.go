package scaffold

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/datalint"
	"github.com/imprint/imprint/internal/input/codebook"
	"github.com/imprint/imprint/internal/input/convert"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/metrics"
)

// This file reads the user's CSV file. A report finds its header by the columns that it uses; a new report uses none
// yet, so the line that package dataset takes for the header is checked here.

// Options is a user's CSV file, and what they said about it.
type Options struct {
	Path     string
	Report   string          // by default, from the file's name
	Columns  []string        // by default, all that make a figure, up to maxColumns
	Dialect  metrics.Dialect // a zero field is found from the file
	Missing  []string        // beside those that are found; if it is empty and not nil, none is looked for
	Publish  metrics.Publish // may be empty
	Unseen   []string
	Accept   []string // ids of warnings
	Progress func(done, total int64)

	// Another program's file is read as the CSV file that it was converted to, which has its name in another folder.
	Converted   convert.Result
	ConvertedIn string
}

// numberStyles are the ways to write numbers that the reader knows.
var numberStyles = []metrics.Dialect{
	{Decimal: ".", Thousands: ","}, {Decimal: ",", Thousands: "."},
	{Decimal: ".", Thousands: " "}, {Decimal: ",", Thousands: " "}, {Decimal: ".", Thousands: "'"},
}

// A sheet is a file that has been read in order to propose figures.
type sheet struct {
	*dataset.Table
	names   []string       // of the columns to consider
	occurs  map[string]int // how often the header has each name, by fold.Key
	numeric []string       // the columns that hold only numbers
	missing []string
	notes   []string
	found   []string // those of missing that the user did not give
	vouched []string // the texts that the user says are data
	decimal string   // the mark that the user gave; may be empty
	guessed bool     // missing is looked for in the file

	variables map[string]*codebook.Variable // by name; nil without a codebook
	design    metrics.Survey                // that the codebook declares
}

func (d Options) folder() fs.FS {
	return os.DirFS(cmp.Or(d.ConvertedIn, filepath.Dir(d.Path)))
}

// read reads the file first to see which columns hold numbers and how empty cells are spelled, and then again as the
// report will. It returns nil after a problem.
func (d Options) read(ctx context.Context, problems *diag.List) *sheet {
	if d.Converted.Codebook != nil {
		d.Dialect.Delimiter, d.Dialect.HeaderLine = ",", 1
	}
	o := dataset.Options{
		Dialect: d.Dialect, Columns: d.Columns, All: d.Columns == nil, Preamble: d.Columns == nil,
		Missing: d.Missing, Watch: datalint.Watchlist(), Progress: d.Progress,
	}
	s := &sheet{missing: slices.Clone(d.Missing), vouched: d.Unseen, guessed: d.Missing == nil || len(d.Missing) > 0}
	s.decimal = d.Dialect.Decimal
	o.Readings = s.takeCodebook(d.Converted.Codebook)
	pos := diag.Pos{File: d.Path}
	if problems.Add(pos, s.load(ctx, d, o)) {
		return nil
	}
	s.chooseColumns(d, problems)
	problems.Add(pos, s.takeQualtricsHeader(ctx, d))
	if !problems.Clean() {
		return nil
	}
	if design := s.designColumns(); !o.All && design != nil {
		o.Columns = slices.Concat(o.Columns, design)
		if problems.Add(pos, s.load(ctx, d, o)) {
			return nil
		}
	}
	for _, name := range slices.Concat(s.names, s.weightColumns()) {
		if !slices.Contains(s.numeric, name) {
			s.findNumbers(s.Column(name))
		}
	}
	s.findRecurringMarkers()
	o.Numeric, o.Missing = s.numeric, s.missing
	if len(s.numeric)+len(s.found) > 0 && problems.Add(pos, s.load(ctx, d, o)) {
		return nil
	}
	return s
}

// load reads the table anew. The table and its errors name the file by the path that the user gave.
func (s *sheet) load(ctx context.Context, d Options, o dataset.Options) error {
	table, err := dataset.Read(ctx, d.folder(), filepath.Base(d.Path), o)
	if problem, ok := errors.AsType[diag.Problem](err); ok {
		problem.File = d.Path
		return problem
	} else if err != nil {
		return err
	}
	table.Name = d.Path
	s.Table = table
	return nil
}

// areNumbers reports whether all the values are numbers in the same one of numberStyles.
func areNumbers(values []string) bool {
	return slices.ContainsFunc(numberStyles, func(style metrics.Dialect) bool {
		return all(values, func(value string) bool { return dataset.ParseNumber(value, style) != nil })
	})
}

// findNumbers adds a column that holds only numbers to s.numeric, and the markers among them, such as NA, to s.missing.
func (s *sheet) findNumbers(column *dataset.Column) {
	values, markers := splitMarkers(column)
	isData := func(marker string) bool { return !s.guessed || fold.Contains(s.vouched, marker) }
	if len(values) == 0 || slices.ContainsFunc(markers, isData) || holdsCodes(column) || !areNumbers(values) {
		return
	}
	if s.decimal == "" && areTickedCodes(values) {
		s.notes = append(s.notes, fmt.Sprintf(
			"%s: the cells of %s, such as 1,3, are read as several coded answers; if they are decimals, give --decimal=,",
			s.Name, diag.Quote(column.Name)))
		return
	}
	s.numeric = append(s.numeric, column.Name)
	s.addMissing(markers...)
}

func (s *sheet) addMissing(markers ...string) {
	for _, marker := range markers {
		if s.guessed && !fold.Contains(s.missing, marker) && !fold.Contains(s.vouched, marker) {
			s.missing, s.found = append(s.missing, marker), append(s.found, marker)
		}
	}
}

// splitMarkers parts a column's real values from the texts that stand for an empty cell.
func splitMarkers(column *dataset.Column) (values, markers []string) {
	for _, value := range column.Values[1:] {
		if datalint.IsMarker(value) {
			markers = append(markers, value)
		} else {
			values = append(values, value)
		}
	}
	return values, markers
}

// dialect returns the settings to write into report.toml: the ones that the user gave, and the ones that might not be
// found again from the report's fewer columns.
func (s *sheet) dialect(given metrics.Dialect) metrics.Dialect {
	if s.Dialect.Delimiter != "," {
		given.Delimiter = s.Dialect.Delimiter
	}
	if s.Dialect.HeaderLine > 1 {
		given.HeaderLine = s.Dialect.HeaderLine
	}
	hasMark := func(value string) bool { return strings.Contains(value, s.Dialect.Decimal) }
	for _, name := range s.numeric {
		if slices.ContainsFunc(s.Column(name).Values, hasMark) {
			given.Decimal = s.Dialect.Decimal
		}
	}
	return given
}

// chooseColumns lists the columns to consider, and checks that all rows are data.
func (s *sheet) chooseColumns(d Options, problems *diag.List) {
	header := diag.Pos{File: s.Name, Line: s.Dialect.HeaderLine}
	for _, name := range d.Columns {
		if s.Column(name) == nil || fold.Key(name) == "" {
			problems.Add(header, diag.Unknown("column", name, s.Header))
		}
	}
	s.occurs = map[string]int{}
	for _, name := range s.Header {
		s.occurs[fold.Key(name)]++
		if name != "" && s.Column(name) != nil && s.Column(name).Name == name && !slices.Contains(s.names, name) {
			s.names = append(s.names, name)
		}
	}
	s.checkRows(d, problems)
	if d.Dialect.HeaderLine > 0 || d.Columns != nil {
		return
	}
	switch unnamed := s.Column(""); {
	case unnamed != nil && unnamed.Cell(0) != "" && (s.Header[0] != "" || slices.Contains(s.Header[1:], "")):
		problems.Errorf(header,
			"this line leaves filled columns without a name, so it may be a title; set header_line to the line that names the columns or, if the names take two lines as SurveyMonkey's do, export the survey for SPSS and give that file")
	case s.headerless():
		problems.Errorf(header,
			"this line looks like a row of data; add a line of column names above it or, if it holds the names, set header_line = %d",
			header.Line)
	case len(s.Header) == 1 && d.Dialect.Delimiter == "" && strings.ContainsAny(s.Header[0], "|^~"):
		problems.Errorf(header, "%s is read as the name of a single column; set delimiter", diag.Quote(s.Header[0]))
	}
}

func (s *sheet) isRepeated(name string) bool { return s.occurs[fold.Key(name)] > 1 }

// headerless reports whether most of the names could be cells of their own
// columns. Years do not count, since they often head columns.
func (s *sheet) headerless() bool {
	cells := 0
	for _, name := range s.names {
		number := dataset.ParseNumber(name, s.Dialect)
		values := s.Column(name).Values[1:]
		if number != nil && !isYear(number) || len(values) > 1 && slices.Contains(values, name) {
			cells++
		}
	}
	return 2*cells > len(s.names)
}

// checkRows warns of rows that may not be data, since they would spoil every figure proposed. Two kinds get only a
// note: totals and parts that recur, which the report can leave out by their label, and a second header when the user
// has given --header-line.
func (s *sheet) checkRows(d Options, problems *diag.List) {
	problems.Accepting(diag.Acceptance{IDs: d.Accept, How: "--accept=%s"}, func() {
		for _, stray := range datalint.Strays(s.Table, d.Missing, d.Unseen) {
			check, pos := stray.ID.Check, s.Pos(stray.Rows[0])
			overlaps := check == diag.TotalRow || check == diag.PartRow || check == diag.MixedPeriods
			if overlaps && len(stray.Rows) > 1 || check == diag.SecondHeader && d.Dialect.HeaderLine > 0 {
				s.notes = append(s.notes, diag.At(pos, "%s; imprint check will say what to do", stray.Cause).Error())
				continue
			}
			var lines []string
			for _, line := range slices.Concat(s.Dialect.SkipLines, stray.Lines(s.Table)) {
				lines = append(lines, strconv.Itoa(line))
			}
			problems.Flag(stray.ID, pos, "%s; give --skip-lines=%s", stray.Cause, strings.Join(lines, ","))
		}
	})
}
