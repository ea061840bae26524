package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/build/scaffold"
	"github.com/imprint/imprint/internal/input/convert"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/input/xlsx"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/publish"
	"github.com/imprint/imprint/internal/store/release"
	"github.com/spf13/cobra"
)

// flagChoices lists the allowed values of the flags that have only a few.
var flagChoices = map[string][]string{
	"delimiter": delimiterNames(), "decimal": dataset.DecimalMarks, "thousands": dataset.ThousandsMarks,
	"publish": metrics.PublishChoices, "hidden": {xlsx.Omit, xlsx.Include},
}

// delimiterNames spells the tab as a word, since a shell makes it hard to type.
func delimiterNames() []string {
	names := slices.Clone(dataset.Delimiters)
	names[slices.Index(names, "\t")] = "tab"
	return names
}

// dataFlags say how to read the file that --data names.
var dataFlags = strings.Fields(
	"publish sheet hidden name columns encoding delimiter header-line skip-lines decimal thousands missing accept unseen",
)

func (a *app) initCommand() *cobra.Command {
	command := newCommand("init DIR", cobra.ExactArgs(1),
		"Start a site, on a made-up survey or on your own data")
	command.Example = "  imprint init my-site\n  imprint init my-site --data survey.csv"
	command.ValidArgsFunction = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
	var d scaffold.Options
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringVar(&d.Path, "data", "",
		"copy this CSV, Excel, SPSS, Stata or Parquet `file` as CSV, and propose figures for its columns")
	flags.StringVar((*string)(&d.Publish), "publish", "",
		"`what` a release holds of it: the whole file, the used columns and rows, or the figures alone")
	how := sheetFlags(command)
	flags.StringVar(&d.Report, "name", "", "the report's `name` in URLs (default: from the file's name)")
	flags.StringSliceVar(&d.Columns, "columns", nil, "propose figures for these `columns` only")
	flags.StringVar(&d.Dialect.Encoding, "encoding", "",
		"the file's `encoding`, such as gbk, shift_jis or windows-1252")
	flags.StringVar(&d.Dialect.Delimiter, "delimiter", "", "the `mark` between cells, such as '|' or tab")
	flags.IntVar(&d.Dialect.HeaderLine, "header-line", 0, "the `line` that names the columns")
	flags.IntSliceVar(&d.Dialect.SkipLines, "skip-lines", nil,
		"the `lines` that are not data, such as a second header or a footer")
	flags.StringVar(&d.Dialect.Decimal, "decimal", "", "the decimal `mark`")
	flags.StringVar(&d.Dialect.Thousands, "thousands", "", "the `mark` between thousands")
	flags.StringSliceVar(&d.Missing, "missing", nil,
		"the `spellings` of an empty cell, or '' for none (default: NA and the like, if among numbers)")
	flags.StringArrayVar(&d.Accept, "accept", nil, "the `id` of a warning that is no fault")
	flags.StringArrayVar(&d.Unseen, "unseen", nil, "a `cell` that looks like a total or a missing value, but is data")
	command.MarkFlagFilename("data", append([]string{"csv", "tsv", "txt"}, convert.Endings...)...)
	for _, name := range dataFlags {
		choices := cobra.FixedCompletions(flagChoices[name], cobra.ShellCompDirectiveNoFileComp)
		command.RegisterFlagCompletionFunc(name, choices)
	}
	command.PreRunE = func(command *cobra.Command, args []string) error { return checkInitFlags(command, args[0], &d) }
	command.RunE = a.job(func(ctx context.Context, args []string) error {
		return a.initSite(ctx, a.path(args[0]), d, *how)
	})
	return command
}

func checkInitFlags(command *cobra.Command, dir string, d *scaffold.Options) error {
	flags, dialect := command.Flags(), &d.Dialect
	if dialect.Delimiter == `\t` || dialect.Delimiter == "\t" {
		dialect.Delimiter = "tab"
	}
	for _, name := range dataFlags {
		value, choices := flags.Lookup(name).Value.String(), flagChoices[name]
		switch {
		case !flags.Changed(name):
		case d.Path == "" && name != "publish":
			return fmt.Errorf("--%s describes your own file; name that with --data", name)
		case choices != nil && !slices.Contains(choices, value):
			return fmt.Errorf("--%s cannot be %s; choose one of %s", name, diag.Quote(value), diag.QuoteSome(choices))
		}
	}
	for _, id := range d.Accept {
		if err := diag.CheckAcceptable(id); err != nil {
			return fmt.Errorf("--accept: %w", err)
		}
	}
	dialect.SkipLines = slices.Compact(slices.Sorted(slices.Values(dialect.SkipLines)))
	switch {
	case slices.ContainsFunc(dialect.SkipLines, func(line int) bool { return line < 1 || line == dialect.HeaderLine }):
		return errors.New("--skip-lines counts from 1, and cannot hold the header")
	case dir == "":
		return errors.New("the folder's name is empty; write . for this one")
	case flags.Changed("data") && d.Path == "":
		return errors.New("--data names no file")
	case flags.Changed("name") && !paths.IsSlug(d.Report):
		return errors.New("--name becomes part of a URL; use only ASCII letters, digits, - and _")
	case flags.Changed("header-line") && dialect.HeaderLine < 1:
		return errors.New("--header-line counts from 1")
	case flags.Changed("columns") && len(d.Columns) == 0:
		return errors.New("--columns names none; write it like --columns age,sector")
	case dialect.Decimal != "" && dialect.Decimal == dialect.Thousands:
		return errors.New("--decimal and --thousands are the same mark; correct one")
	case dialect.Delimiter == "tab":
		dialect.Delimiter = "\t"
	}
	return checkFlagsFit(command, convert.KindOf(d.Path))
}

func (a *app) initSite(ctx context.Context, dir string, d scaffold.Options, how convert.Options) error {
	if err := release.CheckNotFrozen(dir); err != nil {
		return err
	}
	var problems diag.List
	var site *scaffold.NewSite
	var notes []string
	if d.Path == "" {
		var err error
		site, err = scaffold.Starter(time.Now(), d.Publish)
		if err != nil {
			return err
		}
	} else {
		var clearProgress func()
		d.Path = a.path(d.Path)
		if convert.KindOf(d.Path) != convert.Text {
			folder, err := os.MkdirTemp("", "imprint-")
			if err != nil {
				return err
			}
			defer os.RemoveAll(folder)
			how.Encoding, d.Dialect.Encoding, d.ConvertedIn = d.Dialect.Encoding, "", folder
			err = replaceFile(filepath.Join(folder, filepath.Base(d.Path)), func(csv io.Writer) (err error) {
				d.Converted, err = a.convert(ctx, d.Path, how, csv)
				return err
			})
			if err != nil {
				return err
			}
			notes = d.Converted.Notes
		}
		d.Progress, clearProgress = a.progress("reading the dataset")
		var found []string
		site, found = scaffold.Propose(ctx, d, time.Now(), &problems)
		notes = append(notes, found...)
		clearProgress()
	}
	if site == nil {
		return a.report(ctx, &problems, errors.New(
			"nothing was written; correct the file and run init again, or give it the setting as a flag, such as --encoding gbk, --header-line 3 or --thousands ','; --columns leaves other columns unread"))
	}
	if problems.Add(diag.Pos{}, site.Write(ctx, dir)) {
		return a.report(ctx, &problems, errors.New("nothing was written"))
	}
	for _, note := range notes {
		a.println(note)
	}
	a.printNextSteps(dir, site, d)
	return nil
}

func (a *app) printNextSteps(dir string, site *scaffold.NewSite, d scaffold.Options) {
	a.printf("Started a site in %s:\n", dir)
	for _, name := range site.Files.Names() {
		a.println(" ", name)
	}
	a.println("\nA release never changes, so replace the placeholders before you freeze:")
	a.printf("  %s: base_url, publisher, contact\n", paths.ConfigFile)
	a.printf("  %s: %s; date is today\n", paths.SpecFile(site.Report), strings.Join(site.Placeholders, ", "))
	switch {
	case d.Path == "":
		a.println("The survey is synthetic, and its Chinese text is model-translated.")
	case d.Publish == "":
		a.printf("\nChoose how much of your data becomes public, with one of these lines in [dataset]:%s\n",
			publish.Choices)
	case d.Publish == metrics.WholeFile:
		a.println("A release publishes the whole CSV file, so remove any column or row that must stay private.")
	}
	if d.Path != "" && d.Publish != metrics.WholeFile {
		a.println(".gitignore keeps the CSV file out of git, so back it up elsewhere.")
	}
	a.println("\nNext:")
	if filepath.Clean(dir) != "." {
		a.println("  cd", shellWord(dir))
	}
	a.printf("  imprint serve\n  imprint check\n  imprint freeze %s\n  imprint build\n", site.Report)
}

var plainWord = pattern.Lazy(`^[\pL\pN_./:-]+$`)

// shellWord writes a path so that it can be pasted into a shell.
func shellWord(path string) string {
	path = filepath.ToSlash(path)
	if plainWord().MatchString(path) {
		return path
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}
