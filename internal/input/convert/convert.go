// Package convert writes another program's file as the CSV file that becomes a dataset. Start at Write, which chooses
// the reader by the file's name.
package convert

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/input/codebook"
	"github.com/imprint/imprint/internal/input/csvout"
	"github.com/imprint/imprint/internal/input/parquet"
	"github.com/imprint/imprint/internal/input/spss"
	"github.com/imprint/imprint/internal/input/stata"
	"github.com/imprint/imprint/internal/input/xlsx"
)

// Options says how to read a file.
type Options struct {
	Workbook xlsx.Options
	Encoding string // of an SPSS or Stata file's texts; by default, the one that it names
	Progress func(done, total int64)
}

// A Result describes the CSV file that was written.
type Result struct {
	Rows, Columns int      // a sheet's rows include any header
	Notes         []string // on what the CSV does not show as the file does

	Sheet        string             // of a workbook
	MergedDownTo map[int]int        // see xlsx.Sheet
	Codebook     *codebook.Codebook // of any other file
}

// A Kind is a program, or family of programs, whose files can be converted.
type Kind int

// The kinds. Text stands for any other file.
const (
	Text Kind = iota
	Workbook
	SPSS
	Stata
	Parquet
)

// kinds has the endings of files' names. Package xlsx reads some of a workbook's, and says how to convert the others.
var kinds = map[string]Kind{
	"xlsx": Workbook, "xlsm": Workbook, "xlsb": Workbook, "xls": Workbook, "ods": Workbook,
	"sav": SPSS, "zsav": SPSS, "dta": Stata, "parquet": Parquet, "parq": Parquet, "pq": Parquet,
}

// Endings lists the usual endings of the files that can be converted.
var Endings = []string{"xlsx", "xlsm", "sav", "zsav", "dta", "parquet"}

// KindOf goes by a file's name.
func KindOf(path string) Kind {
	return kinds[strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))]
}

// Write converts a file. After an error, out may hold a part of it.
func Write(ctx context.Context, path string, o Options, out io.Writer) (Result, error) {
	read := readRows
	switch KindOf(path) {
	case Text:
		return Result{}, diag.At(diag.Pos{File: path},
			"its name ends in none of .%s; if it is CSV, use it as it is, and otherwise save it in one of these formats",
			strings.Join(Endings, ", ."))
	case Workbook:
		read = readSheet
	}
	result, err := read(ctx, path, o, out)
	if err != nil {
		return Result{}, cmp.Or(ctx.Err(), error(diag.At(diag.Pos{File: path}, "%v", err)))
	}
	for i, note := range result.Notes {
		result.Notes[i] = diag.At(diag.Pos{File: path}, "%s", note).Error()
	}
	return result, nil
}

func readSheet(ctx context.Context, path string, o Options, out io.Writer) (Result, error) {
	sheet, err := xlsx.Read(ctx, path, o.Workbook, o.Progress)
	if err != nil {
		return Result{}, err
	}
	_, err = out.Write(sheet.CSV)
	return Result{sheet.Rows, sheet.Columns, sheet.Notes, sheet.Name, sheet.MergedDownTo, nil}, err
}

func readRows(ctx context.Context, path string, o Options, out io.Writer) (Result, error) {
	file, err := os.Open(path)
	if err != nil {
		return Result{}, fmt.Errorf("cannot be read (%w); check its name", errors.Unwrap(err))
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil || info.IsDir() {
		return Result{}, cmp.Or(err, errors.New("is a folder; name one of its files"))
	}
	watch := &watched{ctx, file, out, source.Meter{Total: info.Size(), Report: o.Progress}}
	rows := csvout.New(watch)
	book, err := convertRows(KindOf(path), io.NewSectionReader(watch, 0, info.Size()), o.Encoding, rows)
	if err != nil {
		return Result{}, err
	}
	err = rows.Close()
	return Result{Rows: rows.Rows, Columns: rows.Columns, Notes: rows.Notes, Codebook: book}, err
}

func convertRows(kind Kind, from *io.SectionReader, encoding string, out *csvout.Writer) (*codebook.Codebook, error) {
	switch kind {
	case SPSS:
		return spss.Convert(from, encoding, out)
	case Stata:
		return stata.Convert(from, encoding, out)
	}
	return parquet.Convert(from, out)
}

// watched reads and writes until it is interrupted, and reports how much it has read.
type watched struct {
	ctx   context.Context
	from  io.ReaderAt
	to    io.Writer
	meter source.Meter
}

func (w *watched) ReadAt(into []byte, offset int64) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := w.from.ReadAt(into, offset)
	w.meter.Write(into[:n])
	return n, err
}

func (w *watched) Write(data []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	return w.to.Write(data)
}
