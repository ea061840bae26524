package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/outdir"
	"github.com/imprint/imprint/internal/input/xlsx"
	"github.com/imprint/imprint/internal/store/release"
	"github.com/spf13/cobra"
)

func (a *app) importCommand() *cobra.Command {
	command := newCommand("import BOOK.xlsx", cobra.ExactArgs(1),
		"Write a workbook's sheet as the CSV file that becomes a dataset")
	command.Example = "  imprint import survey.xlsx --sheet Responses --out data/survey/responses.csv"
	command.ValidArgsFunction = cobra.FixedCompletions([]string{"xlsx", "xlsm"}, cobra.ShellCompDirectiveFilterFileExt)
	sheet := sheetFlags(command)
	out := command.Flags().String("out", "", "the `file` to write or replace (default: a new BOOK.csv)")
	command.PreRunE = func(command *cobra.Command, _ []string) error {
		if command.Flags().Changed("out") && !strings.EqualFold(filepath.Ext(*out), ".csv") {
			return errors.New("--out names the CSV file to write; end it in .csv")
		}
		if !slices.Contains([]string{"", xlsx.Omit, xlsx.Include}, sheet.Hidden) {
			return fmt.Errorf("--hidden cannot be %s; choose omit or include", diag.Quote(sheet.Hidden))
		}
		return nil
	}
	command.RunE = a.job(func(ctx context.Context, args []string) error {
		book := args[0]
		target := a.path(cmp.Or(*out, strings.TrimSuffix(book, filepath.Ext(book))+".csv"))
		if err := release.CheckNotFrozen(target); err != nil {
			return err
		}
		read, err := a.readSheet(ctx, a.path(book), *sheet)
		if err != nil {
			return err
		}
		if _, err := os.Lstat(target); err == nil && *out == "" {
			return diag.At(diag.Pos{File: target},
				"already exists; to replace it, or to write another file, name that with --out")
		}
		if err := replaceFile(target, read.CSV); err != nil {
			return err
		}
		for _, note := range read.Notes {
			a.println(note)
		}
		a.printf("Wrote sheet %s to %s: %s, with any header, and %s.\n",
			diag.Quote(read.Name), target, count(read.Rows, "row"), count(read.Columns, "column"))
		return nil
	})
	return command
}

// sheetFlags adds the flags that say what to read of a workbook.
func sheetFlags(command *cobra.Command) *xlsx.Options {
	var choice xlsx.Options
	flags := command.Flags()
	flags.StringVar(&choice.Sheet, "sheet", "", "the workbook's sheet, by its `name`, if several hold values")
	flags.StringVar(&choice.Hidden, "hidden", "",
		"`what` becomes of the sheet's hidden rows and columns: omit or include")
	return &choice
}

func (a *app) readSheet(ctx context.Context, path string, choice xlsx.Options) (*xlsx.Sheet, error) {
	progress, clearProgress := a.progress("reading the workbook")
	defer clearProgress()
	return xlsx.Read(ctx, path, choice, progress)
}

// replaceFile writes a whole file or none of it, in a folder that exists.
func replaceFile(path string, data []byte) error {
	folder, err := os.OpenRoot(filepath.Dir(path))
	if err == nil {
		defer folder.Close()
		err = outdir.Replace(folder, filepath.Base(path), data)
	}
	if err != nil {
		return diag.At(diag.Pos{File: path},
			"cannot be written (%v); name a file in a folder that you can write to", err)
	}
	return nil
}
