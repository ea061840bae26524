// Package xlsx turns one sheet of an Excel workbook (.xlsx) into CSV, with the values that are stored and not those
// that are shown. Start at Read: it opens the zip file (archive.go), reads what all sheets share (book.go), and
// converts one sheet (sheet.go) cell by cell (cell.go).
//
// It reads the XML itself (walk.go). The libraries for this either load every cell's style into memory, or give empty
// cells for a sheet that is cut short and for a formula without a value, which would make numbers wrong in silence.
package xlsx

import (
	"context"
	"fmt"

	"github.com/imprint/imprint/internal/base/diag"
)

// Limits in bytes, past which a workbook is refused.
const (
	maxSheet = 2 << 30   // a sheet's XML
	maxPart  = 256 << 20 // any other file inside
	maxCSV   = 512 << 20
)

// A Sheet is a sheet as CSV. The CSV has a row for each of the sheet's rows, up to the last that is filled.
type Sheet struct {
	Name          string
	CSV           []byte
	Rows, Columns int
	MergedDownTo  map[int]int // for each column, from 0, the last row that is merged with one above it
	Notes         []string    // on what the CSV does not show as the sheet does
}

// A Options says what to read of a workbook.
type Options struct {
	Sheet  string // by default, the only visible one that holds anything
	Hidden string // Omit or Include; by default, a hidden cell that holds a value is an error
}

// What becomes of hidden rows and columns.
const (
	Omit    = "omit"
	Include = "include"
)

// Read reads one sheet. Progress may be nil.
func Read(ctx context.Context, path string, choice Options, progress func(done, total int64)) (*Sheet, error) {
	a, err := openArchive(ctx, path)
	if err != nil {
		return nil, err
	}
	defer a.Close()
	b, err := readBook(a)
	if err != nil {
		return nil, err
	}
	chosen, err := b.choose(choice.Sheet)
	if err != nil {
		return nil, err
	}
	a.progress = progress
	sheet, err := b.convert(chosen, choice.Hidden)
	if err != nil {
		return nil, fmt.Errorf("sheet %s: %w", diag.Quote(chosen.Name), err)
	}
	return sheet, nil
}
