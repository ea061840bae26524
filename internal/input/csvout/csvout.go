// Package csvout writes the rows of another program's file as CSV, one by one, within the limits of package dataset.
// values.go spells numbers and dates.
package csvout

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/input/codebook"
	"github.com/imprint/imprint/internal/input/dataset"
)

// A Writer takes a header, and then each row cell by cell.
type Writer struct {
	Rows, Columns int      // the header is no row
	Notes         []string // on what the CSV does not show as the file does

	out       io.Writer
	pending   []byte // each cell of the open row ends in a comma
	rowStart  int
	emptyRows int
	column    int                           // of the next cell
	unused    []map[string]*codebook.Answer // for each column, the labelled codes that no row has had
}

const flushSize = 256 << 10

// New returns a writer to out. End with Close.
func New(out io.Writer) *Writer { return &Writer{out: out} }

// Note adds a note for the user.
func (w *Writer) Note(format string, args ...any) {
	w.Notes = append(w.Notes, fmt.Sprintf(format, args...))
}

// CheckSize refuses a file that says that it has more rows or columns than a dataset may.
func CheckSize(rows, columns int64) error {
	switch {
	case rows > dataset.MaxRows:
		return fmt.Errorf("it claims %d rows, and the limit is %d; export fewer", rows, dataset.MaxRows)
	case columns > dataset.MaxColumns:
		return fmt.Errorf("it has more than the limit of %d columns; save a copy with fewer", dataset.MaxColumns)
	}
	return nil
}

// Header writes the variables' names. It renames a variable that a report could not tell from an earlier one.
// From then on, the writer keeps track of which of their answers are used.
func (w *Writer) Header(variables []*codebook.Variable) error {
	if len(variables) == 0 {
		return errors.New(strings.Join(append(w.Notes, "it has no column that CSV can hold"), "; "))
	}
	all, taken := fold.NewSet(), fold.NewSet("")
	for _, v := range variables {
		v.Name = codebook.Words(v.Name)
		all.Add(v.Name)
	}
	w.unused = make([]map[string]*codebook.Answer, len(variables))
	for i, v := range variables {
		if old := v.Name; taken.Has(old) {
			for v.Name = cmp.Or(old, "column"); v.Name == old || v.Name == "column" || all.Has(v.Name); {
				v.Name += "_" + strconv.Itoa(i+1)
			}
			w.Note("column %d is written as %s, since its name %s is empty or, but for case, another's",
				i+1, diag.Quote(v.Name), diag.Quote(old))
			all.Add(v.Name)
		}
		taken.Add(v.Name)
		if err := w.Text([]byte(v.Name)); err != nil {
			return err
		}
		v.Sort()
		w.unused[i] = map[string]*codebook.Answer{}
		for j := range v.Answers {
			v.Answers[j].Unused, w.unused[i][v.Answers[j].Code] = true, &v.Answers[j]
		}
	}
	w.Columns, w.Rows = len(variables), -1
	return w.EndRow()
}

// Open returns what is written so far, for a cell to be appended that needs no quotes. Give the result to Put.
func (w *Writer) Open() []byte { return w.pending }

// Put ends the cell that was appended to Open's result.
func (w *Writer) Put(extended []byte) { w.endCell(extended, extended[len(w.pending):]) }

func (w *Writer) endCell(extended, value []byte) {
	if unused := w.unused[w.column]; len(unused) > 0 {
		if answer := unused[string(bytes.TrimSpace(value))]; answer != nil {
			answer.Unused = false
			delete(unused, answer.Code)
		}
	}
	w.pending, w.column = append(extended, ','), w.column+1
}

// Text writes a cell of any text.
func (w *Writer) Text(text []byte) error {
	if len(w.pending)-w.rowStart+len(text) >= dataset.MaxRecord {
		return fmt.Errorf(
			"the row is longer than the limit of %d MiB; drop or shorten its texts", dataset.MaxRecord>>20)
	}
	w.endCell(AppendText(w.pending, text), text)
	return nil
}

// AppendText appends a cell. One with any usual delimiter is quoted, so that a file of one column is not split at it.
func AppendText[T string | []byte](row []byte, text T) []byte {
	for i := range len(text) {
		switch text[i] {
		case '"', ',', ';', '\t', '\r', '\n':
			return append(append(append(row, '"'), strings.ReplaceAll(string(text), `"`, `""`)...), '"')
		}
	}
	return append(row, text...)
}

// EndRow ends a row that has all its cells.
func (w *Writer) EndRow() error {
	switch isEmpty := len(w.pending)-w.rowStart == w.Columns; {
	case isEmpty && w.Columns == 1:
		w.pending = append(w.pending[:w.rowStart], `"",`...) // a blank line at the end would be no row
	case isEmpty:
		w.emptyRows++
	}
	w.pending[len(w.pending)-1] = '\n'
	w.Rows, w.rowStart, w.column = w.Rows+1, len(w.pending), 0
	if len(w.pending) < flushSize {
		return nil
	}
	return cmp.Or(w.flush(), CheckSize(int64(w.Rows), 0))
}

func (w *Writer) flush() error {
	_, err := w.out.Write(w.pending)
	w.pending, w.rowStart = w.pending[:0], 0
	return err
}

// At adds the place of a cell in the open row to an error.
func (w *Writer) At(v *codebook.Variable, err error) error {
	return fmt.Errorf("row %d, column %s: %w", w.Rows+1, diag.Quote(v.Name), err)
}

// Close writes what is pending.
func (w *Writer) Close() error {
	if w.emptyRows > 0 {
		w.Note("rows without any value, which a report does not count: %d", w.emptyRows)
	}
	return w.flush()
}
