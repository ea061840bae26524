package scaffold

import (
	"slices"
	"strconv"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/datalint"
	"github.com/imprint/imprint/internal/input/dataset"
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
	s.occurs = map[string]int{}
	for _, name := range s.Header {
		s.occurs[fold.Key(name)]++
	}
	s.checkRows(d, problems)
	if d.Dialect.HeaderLine > 0 || d.Columns != nil {
		return
	}
	switch unnamed := s.Column(""); {
	case unnamed != nil && unnamed.Cell(0) != "" && (s.Header[0] != "" || slices.Contains(s.Header[1:], "")):
		problems.Errorf(header, "this line leaves filled columns without a name, so it may be a title; set header_line to the line that names the columns")
	case s.headerless():
		problems.Errorf(header, "this line looks like a row of data; add a line of column names above it or, if it holds the names, set header_line = %d", header.Line)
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
		if values := s.Column(name).Values[1:]; number != nil && !isYear(number) || len(values) > 1 && slices.Contains(values, name) {
			cells++
		}
	}
	return 2*cells > len(s.names)
}

// checkRows warns of rows that may not be data, since they would spoil every figure proposed.
// Totals that recur are left to the report, which can leave them out by their label,
// and so is the header of a user who has said where it is.
func (s *sheet) checkRows(d Data, problems *diag.List) {
	problems.Accepting(diag.Acceptance{IDs: d.Accept, How: "--accept=%s"}, func() {
		for _, stray := range datalint.Strays(s.Table, d.Missing, d.Unseen) {
			if stray.ID.Check == diag.TotalRow && len(stray.Rows) > 1 || stray.ID.Check == diag.SecondHeader && d.Dialect.HeaderLine > 0 {
				s.notes = append(s.notes, diag.At(s.Pos(stray.Rows[0]), "%s; imprint check will say what to do", stray.Cause).Error())
				continue
			}
			var lines []string
			for _, line := range slices.Concat(s.Dialect.SkipLines, stray.Lines(s.Table)) {
				lines = append(lines, strconv.Itoa(line))
			}
			problems.Flag(stray.ID, s.Pos(stray.Rows[0]), "%s; give --skip-lines=%s", stray.Cause, strings.Join(lines, ","))
		}
	})
}
