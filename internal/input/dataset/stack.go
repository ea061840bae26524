package dataset

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/metrics"
)

// This file stacks the rows of several files into one table.

// A Part is one file of a stacked table.
type Part struct {
	*Table
	First int // the stacked table's row that is this one's first
}

// Stem is a file's name without its folder and extension.
func Stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

// Parts lists the files that the table is made of. A table that is not stacked is its own only part.
func (t *Table) Parts() []Part {
	if t.parts == nil {
		return []Part{{Table: t}}
	}
	return t.parts
}

// partAt returns the file that a row is from.
func (t *Table) partAt(row int) Part {
	parts := t.Parts()
	return parts[sort.Search(len(parts), func(i int) bool { return parts[i].First > row })-1]
}

// Stack puts the rows of some files, which were read with the same columns, below one another. It matches columns by
// name. FileColumn, unless it is empty, names an added column with the Stem of each row's file.
func Stack(files []*Table, fileColumn string) (*Table, error) {
	t := &Table{Name: files[0].Name, columns: map[string]*Column{}}
	t.Dialect = files[0].Dialect
	inHeader := fold.Set{}
	for _, file := range files {
		if err := t.checkPart(file, fileColumn); err != nil {
			return nil, err
		}
		t.parts, t.Rows = append(t.parts, Part{file, t.Rows}), t.Rows+file.Rows
		for _, name := range file.Header {
			if name != "" && !inHeader.Has(name) {
				inHeader.Add(name)
				t.Header = append(t.Header, name)
			}
		}
	}
	t.Columns = len(t.Header)
	var errs []error
	for _, name := range t.Header {
		errs = append(errs, t.stackColumn(name))
	}
	if fileColumn != "" {
		t.addFileColumn(fileColumn)
	}
	return t, errors.Join(errs...)
}

// checkPart refuses a file that cannot follow the table's parts.
func (t *Table) checkPart(file *Table, fileColumn string) error {
	header := diag.Pos{File: file.Name, Line: file.Dialect.HeaderLine}
	if fileColumn != "" && fold.Contains(file.Header, fileColumn) {
		return diag.At(header, "the file has a column %s already; give file_column another name",
			diag.Quote(fileColumn))
	}
	if t.Rows > MaxRows-file.Rows {
		return diag.At(header, "the files have more than the limit of %d rows; aggregate them and set weight", MaxRows)
	}
	for _, earlier := range t.parts {
		if earlier.SHA256 == file.SHA256 && !file.isExtract {
			return diag.At(header,
				"the file is a copy of %s, so each row would count twice; stack the file that was meant",
				path.Base(earlier.Name))
		}
	}
	return nil
}

// stackColumn stacks a column that was kept from any file. Each of the others must have it too.
func (t *Table) stackColumn(name string) error {
	at := slices.IndexFunc(t.parts, func(p Part) bool { return p.Column(name) != nil })
	if at < 0 {
		return nil
	}
	first := t.parts[at].Column(name)
	stacked := &Column{Name: first.Name, Values: []string{""}, Codes: NewCodes(t.Rows), Reading: first.Reading}
	codeOf := map[string]uint32{"": 0}
	for _, p := range t.parts {
		own := p.Column(name)
		if own == nil {
			return diag.At(diag.Pos{File: p.Name, Line: p.Dialect.HeaderLine},
				"the file lacks the column %s, which the report uses and %s has; give it that name in both, or add it with empty cells%s",
				diag.Quote(name), path.Base(t.parts[at].Name), nearest(name, p.Header))
		}
		recoded := make([]uint32, len(own.Values))
		for code, value := range own.Values {
			if _, known := codeOf[value]; !known {
				codeOf[value], stacked.Values = uint32(len(stacked.Values)), append(stacked.Values, value)
			}
			recoded[code] = codeOf[value]
		}
		for row := range p.Rows {
			stacked.Codes.Append(recoded[own.Codes.At(row)])
		}
	}
	t.columns[fold.Key(name)] = stacked
	return nil
}

func nearest(name string, header []string) string {
	if near := diag.Near(name, header); near != "" {
		return fmt.Sprintf(" (this file has %s)", diag.Quote(near))
	}
	return ""
}

func (t *Table) addFileColumn(name string) {
	column := &Column{Name: name, Values: []string{""}, Codes: NewCodes(t.Rows)}
	for i, p := range t.parts {
		column.Values = append(column.Values, fold.Trim(Stem(p.Name)))
		for range p.Rows {
			column.Codes.Append(uint32(i + 1))
		}
	}
	t.Header, t.columns[fold.Key(name)] = append(t.Header, name), column
}

// AgreeOnMarks gives stacked files one decimal mark and one for thousands, which the table's columns are read with. It
// refuses files that differ in them, unless those of one kind have only whole numbers in the numeric columns.
func (t *Table) AgreeOnMarks(numeric []string) error {
	var decider *Table
	for _, p := range t.parts {
		row := p.firstWithMark(numeric)
		switch d := p.Dialect; {
		case row < 0:
		case decider == nil:
			decider, t.Dialect = p.Table, d
		case d.Decimal != t.Dialect.Decimal || d.Thousands != t.Dialect.Thousands:
			return diag.At(p.Pos(row),
				"this file's numbers have the decimal mark %q or another mark for thousands, and those of %s have %q; save both with the same marks",
				d.Decimal, path.Base(decider.Name), t.Dialect.Decimal)
		}
	}
	for _, p := range t.parts {
		p.Dialect.Decimal, p.Dialect.Thousands = t.Dialect.Decimal, t.Dialect.Thousands
	}
	return nil
}

// firstWithMark returns a row that has a decimal mark or a mark for thousands in one of some columns, or -1.
func (t *Table) firstWithMark(patterns []string) int {
	for _, pattern := range patterns {
		for _, column := range t.kept(metrics.Expand(pattern, t.Header)) {
			hasMark := func(value string) bool {
				return strings.ContainsAny(fold.Digits(column.stripped(value)), ".,' \u00a0\u202f")
			}
			if code := slices.IndexFunc(column.Values, hasMark); code >= 0 {
				return column.Codes.First(uint32(code))
			}
		}
	}
	return -1
}
