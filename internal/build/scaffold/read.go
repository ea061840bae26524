package scaffold

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/datalint"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/metrics"
)

// Data is a user's CSV file, and what they said about it.
type Data struct {
	Path     string
	CSV      []byte          // if it is not nil, what stands in for the file, such as a workbook's sheet
	Report   string          // by default, from the file's name
	Columns  []string        // by default, the first few that make a figure
	Dialect  metrics.Dialect // a zero field is found from the file
	Missing  []string        // if nil, found from the file
	Publish  metrics.Publish // may be empty
	Unseen   []string
	Accept   []string // ids of warnings
	Progress func(done, total int64)

	MergedDownTo map[int]int // see workbook.Sheet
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
	numeric []string       // those that hold only numbers
	missing []string
	notes   []string
	guessed bool // missing was not given
}

func (d Data) folder() fs.FS {
	if d.CSV != nil {
		return fstest.MapFS{filepath.Base(d.Path): {Data: d.CSV}}
	}
	return os.DirFS(filepath.Dir(d.Path))
}

// read reads the file first to see which columns hold numbers and how empty cells
// are spelled, and last as the report will. It is nil if that fails.
func (d Data) read(ctx context.Context, problems *diag.List) *sheet {
	o := dataset.Options{Dialect: d.Dialect, Columns: d.Columns, All: d.Columns == nil, Preamble: d.Columns == nil, Missing: d.Missing, Watch: datalint.Watchlist(), Progress: d.Progress}
	s, pos := &sheet{missing: d.Missing, guessed: d.Missing == nil}, diag.Pos{File: d.Path}
	if problems.Add(pos, s.load(ctx, d, o)) {
		return nil
	}
	s.choose(d, problems)
	if !problems.Clean() {
		return nil
	}
	if design := s.designColumns(); !o.All && design != nil {
		o.Columns = slices.Concat(o.Columns, design)
		if problems.Add(pos, s.load(ctx, d, o)) {
			return nil
		}
	}
	for _, name := range s.names {
		s.findNumbers(s.Column(name))
	}
	for _, name := range s.named(isWeightName) {
		if !slices.Contains(s.names, name) {
			s.findNumbers(s.Column(name))
		}
	}
	o.Numeric, o.Missing = s.numeric, s.missing
	if len(s.numeric) > 0 && problems.Add(pos, s.load(ctx, d, o)) {
		return nil
	}
	return s
}

// load reads the table anew. It and its faults name the file as the user did.
func (s *sheet) load(ctx context.Context, d Data, o dataset.Options) error {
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

// areNumbers reports whether some one style reads all the values.
func areNumbers(values []string) bool {
	return slices.ContainsFunc(numberStyles, func(style metrics.Dialect) bool {
		return all(values, func(value string) bool { return dataset.ParseNumber(value, style) != nil })
	})
}

// findNumbers notes a column that holds only numbers, and the spellings
// of an empty cell that stand among them.
func (s *sheet) findNumbers(column *dataset.Column) {
	var blanks, values []string
	for _, value := range column.Values[1:] {
		if s.guessed && datalint.IsMarker(value) {
			blanks = append(blanks, value)
		} else {
			values = append(values, value)
		}
	}
	if len(values) == 0 || isCode(column.Name, values) || !areNumbers(values) {
		return
	}
	s.numeric = append(s.numeric, column.Name)
	for _, blank := range blanks {
		if !fold.Contains(s.missing, blank) {
			s.missing = append(s.missing, blank)
		}
	}
}

// dialect returns the settings to write down: those that were given, and those
// that the report's fewer columns might not be enough to find again.
func (s *sheet) dialect(given metrics.Dialect) metrics.Dialect {
	if s.Dialect.Delimiter != "," {
		given.Delimiter = s.Dialect.Delimiter
	}
	if s.Dialect.HeaderLine > 1 {
		given.HeaderLine = s.Dialect.HeaderLine
	}
	for _, name := range s.numeric {
		if slices.ContainsFunc(s.Column(name).Values, func(value string) bool { return strings.Contains(value, s.Dialect.Decimal) }) {
			given.Decimal = s.Dialect.Decimal
		}
	}
	return given
}
