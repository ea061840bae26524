package scaffold

import (
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/dataset"
	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/fold"
)

// A report finds its header by the columns that it uses. A new one has none
// yet, so this file checks that the reader's choice looks like a header.

// choose lists the columns to consider, and checks that all rows are data.
func (s *sheet) choose(d Data, problems *diag.List) {
	header := diag.Pos{File: s.Name, Line: s.Dialect.HeaderLine}
	for _, name := range d.Columns {
		if s.Column(name) == nil || fold.Key(name) == "" {
			problems.Add(header, diag.Unknown("column", name, s.Header))
		}
	}
	for _, name := range s.Header {
		if name != "" && s.Column(name) != nil && s.Column(name).Name == name && !slices.Contains(s.names, name) {
			s.names = append(s.names, name)
		}
	}
	if fault := s.TotalFault(d.Unseen); fault != "" {
		problems.Errorf(s.Pos(s.Rows-1), "%s", fault)
	}
	if d.Dialect.HeaderLine > 0 || d.Columns != nil {
		return
	}
	switch unnamed := s.Column(""); {
	case unnamed != nil && unnamed.Cell(0) != "" && (s.Header[0] != "" || slices.Contains(s.Header[1:], "")):
		problems.Errorf(header, "this line leaves filled columns without a name, so it may be a title; set header_line to the line that names the columns")
	case s.headerless():
		problems.Errorf(header, "this line looks like a row of data; add a line of column names above it or, if it holds the names, set header_line = %d", header.Line)
	case s.subheaded():
		problems.Errorf(s.Pos(0), "this row has words where the rows below have numbers, so it may belong to the header; delete it or, if it is data, set header_line = %d", header.Line)
	case len(s.Header) == 1 && d.Dialect.Delimiter == "" && strings.ContainsAny(s.Header[0], "|^~"):
		problems.Errorf(header, "%s is read as the name of a single column; set delimiter", diag.Quote(s.Header[0]))
	}
}

// headerless reports whether most of the names could be cells of their own
// columns. Years do not count, since they often head columns.
func (s *sheet) headerless() bool {
	cells := 0
	for _, name := range s.names {
		number := dataset.ParseNumber(name, s.Dialect)
		if values := s.Column(name).Values[1:]; number != nil && !isYear(number) || len(values) > 1 && slices.Contains(values, name) {
			cells++
		}
	}
	return 2*cells > len(s.names)
}

// subheaded reports whether the first row holds no number, and the only word
// of a column of numbers, as a row of units or questions does.
func (s *sheet) subheaded() (found bool) {
	for _, name := range s.names {
		column := s.Column(name)
		switch first := column.Cell(0); {
		case first == "" || dataset.IsMarker(first):
		case areNumbers([]string{first}):
			return false
		case len(column.Values) > 3: // of which the first row's is the first filled one
			rest := slices.DeleteFunc(slices.Clone(column.Values[2:]), dataset.IsMarker)
			found = found || len(rest) > 1 && areNumbers(rest)
		}
	}
	return found
}
