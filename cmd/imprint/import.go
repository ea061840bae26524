package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/outdir"
	"github.com/imprint/imprint/internal/build/scaffold"
	"github.com/imprint/imprint/internal/input/codebook"
	"github.com/imprint/imprint/internal/input/convert"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/input/xlsx"
	"github.com/imprint/imprint/internal/store/release"
	"github.com/spf13/cobra"
)

func (a *app) importCommand() *cobra.Command {
	command := newCommand("import FILE", cobra.ExactArgs(1),
		"Write a workbook's sheet, or an SPSS, Stata or Parquet file, as the CSV file that becomes a dataset")
	command.Example = "  imprint import survey.sav --out data/survey/responses.csv\n" +
		"  imprint import survey.xlsx --sheet Responses --out data/survey/responses.csv"
	command.ValidArgsFunction = cobra.FixedCompletions(convert.Endings, cobra.ShellCompDirectiveFilterFileExt)
	how, flags := sheetFlags(command), command.Flags()
	flags.StringVar(&how.Encoding, "encoding", "",
		"the `encoding` of an SPSS or Stata file that names none, such as gbk or windows-1252")
	out := flags.String("out", "", "the `file` to write or replace (default: a new one beside FILE)")
	command.PreRunE = func(command *cobra.Command, args []string) error {
		switch {
		case flags.Changed("out") && !strings.EqualFold(filepath.Ext(*out), ".csv"):
			return errors.New("--out names the CSV file to write; end it in .csv")
		case !slices.Contains([]string{"", xlsx.Omit, xlsx.Include}, how.Workbook.Hidden):
			return fmt.Errorf("--hidden cannot be %s; choose omit or include", diag.Quote(how.Workbook.Hidden))
		}
		return checkFlagsFit(command, cmp.Or(convert.KindOf(args[0]), convert.Workbook))
	}
	command.RunE = a.job(func(ctx context.Context, args []string) error {
		from := args[0]
		target := a.path(cmp.Or(*out, strings.TrimSuffix(from, filepath.Ext(from))+".csv"))
		return a.importFile(ctx, a.path(from), *how, target, *out != "")
	})
	return command
}

// sheetFlags adds the flags that say what to read of a workbook.
func sheetFlags(command *cobra.Command) *convert.Options {
	var how convert.Options
	flags := command.Flags()
	flags.StringVar(&how.Workbook.Sheet, "sheet", "", "the workbook's sheet, by its `name`, if several hold values")
	flags.StringVar(&how.Workbook.Hidden, "hidden", "",
		"`what` becomes of the sheet's hidden rows and columns: omit or include")
	return &how
}

// kindsOfFlags has the flags that fit only some kinds of file.
var kindsOfFlags = []struct {
	flags, files string
	kinds        []convert.Kind
}{
	{"sheet hidden", "a workbook, whose name ends in .xlsx", []convert.Kind{convert.Workbook}},
	{"encoding", "a CSV, SPSS or Stata file", []convert.Kind{convert.Text, convert.SPSS, convert.Stata}},
	{"delimiter", "a CSV file", []convert.Kind{convert.Text}},
	{"header-line decimal", "a CSV file or a workbook", []convert.Kind{convert.Text, convert.Workbook}},
}

// checkFlagsFit checks the flags that say how to read a file of a kind.
func checkFlagsFit(command *cobra.Command, kind convert.Kind) error {
	flags := command.Flags()
	for _, fit := range kindsOfFlags {
		for name := range strings.FieldsSeq(fit.flags) {
			if flags.Changed(name) && !slices.Contains(fit.kinds, kind) {
				return fmt.Errorf("--%s is for %s; leave the flag out", name, fit.files)
			}
		}
	}
	if encoding, _ := flags.GetString("encoding"); flags.Changed("encoding") && !dataset.KnownEncoding(encoding) {
		return fmt.Errorf("unknown encoding %s; name one such as gbk, shift_jis, windows-1252 or utf-16le",
			diag.Quote(encoding))
	}
	return nil
}

// importFile writes the CSV file, and beside it the codebook if the file has one. After a fault it writes neither.
func (a *app) importFile(ctx context.Context, from string, how convert.Options, target string, mayReplace bool) error {
	checkVacant := func(path string) error {
		if _, err := os.Lstat(path); err == nil && !mayReplace {
			return diag.At(diag.Pos{File: path},
				"already exists; to replace it, or to write another file, name the CSV file with --out")
		}
		return nil
	}
	if err := cmp.Or(release.CheckNotFrozen(target), checkVacant(target)); err != nil {
		return err
	}
	var written convert.Result
	book := codebook.File(target)
	err := replaceFile(target, func(csv io.Writer) (err error) {
		written, err = a.convert(ctx, from, how, csv)
		if err != nil || written.Codebook.IsEmpty() {
			return err
		} else if err := checkVacant(book); err != nil {
			return err
		}
		text, err := scaffold.Codebook(written.Codebook, filepath.Base(target))
		if err != nil {
			return err
		}
		return replaceFile(book, outdir.Writing(text))
	})
	if err != nil {
		return err
	}
	for _, note := range written.Notes {
		a.println(note)
	}
	rows, columns := count(written.Rows, "row"), count(written.Columns, "column")
	if written.Sheet != "" {
		a.printf("Wrote sheet %s to %s: %s, with any header, and %s.\n",
			diag.Quote(written.Sheet), target, rows, columns)
	} else {
		a.printf("Wrote %s: %s and %s.\n", target, rows, columns)
	}
	if !written.Codebook.IsEmpty() {
		a.printf("Wrote %s, with its questions, labels and missing codes. Paste them into your report.\n", book)
	}
	return nil
}

func (a *app) convert(ctx context.Context, path string, how convert.Options, csv io.Writer) (convert.Result, error) {
	var clearProgress func()
	how.Progress, clearProgress = a.progress("reading " + filepath.Base(path))
	defer clearProgress()
	return convert.Write(ctx, path, how, csv)
}

// replaceFile writes a whole file or none of it, in a folder that exists.
func replaceFile(path string, write func(io.Writer) error) error {
	folder, err := os.OpenRoot(filepath.Dir(path))
	if err == nil {
		defer folder.Close()
		err = outdir.ReplaceWith(folder, filepath.Base(path), write)
	}
	if err == nil || errors.As(err, new(diag.Problem)) || errors.Is(err, context.Canceled) {
		return err
	}
	return diag.At(diag.Pos{File: path}, "cannot be written (%v); name a file in a folder that you can write to", err)
}
