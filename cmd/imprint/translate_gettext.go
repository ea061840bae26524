package main

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/outdir"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/build/jobs"
	"github.com/imprint/imprint/internal/store/release"
	"github.com/imprint/imprint/internal/text/gettext"
	"github.com/imprint/imprint/internal/text/translate"
	"github.com/spf13/cobra"
)

func (a *app) translateExportCommand() *cobra.Command {
	command := newCommand("export LANG [PATH...] --out FILE.po", cobra.MinimumNArgs(1),
		"Write a language's texts as a gettext file, for a translator's own tools")
	command.Example = "  imprint translate export fr --out fr.po"
	command.ValidArgsFunction = a.completeLanguage
	out := command.Flags().String("out", "", "the `file` to write")
	command.PreRunE = func(*cobra.Command, []string) error {
		if !slices.Contains([]string{".po", ".pot"}, strings.ToLower(filepath.Ext(*out))) {
			return errors.New("name the gettext file to write with --out FILE.po")
		}
		return nil
	}
	command.RunE = a.onSite(func(ctx context.Context, s *jobs.Site, args []string) error {
		paths, err := a.pathsInSite(args[1:])
		target := a.path(*out)
		if err := cmp.Or(err, release.CheckNotFrozen(target)); err != nil {
			return err
		}
		file := s.ExportTranslation(ctx, args[0], paths)
		if file == nil {
			return ctx.Err()
		}
		if err := checkReplaceable(target, file); err != nil {
			return err
		}
		if err := replaceFile(target, outdir.Writing(file.Bytes())); err != nil {
			return err
		}
		isDone := func(e gettext.Entry) bool { return e.Translation != "" && !e.Fuzzy }
		left := len(slices.DeleteFunc(slices.Clone(file.Entries), isDone))
		a.printf("Wrote %s with %s, of which %d are empty or fuzzy.\n", target, count(len(file.Entries), "text"), left)
		return nil
	})
	return command
}

// checkReplaceable returns an error if a file holds a translator's work that is not in the site.
func checkReplaceable(target string, newer *gettext.File) error {
	if info, err := os.Lstat(target); err != nil || info.Size() == 0 {
		return nil
	}
	older, err := readGettext(target)
	if err != nil {
		return diag.At(diag.Pos{File: target},
			"already exists, and cannot be read as gettext; move it, or name another")
	}
	if e := translate.Unimported(older, newer); e != nil {
		return diag.At(diag.Pos{File: target, Line: e.Line},
			"this translation is not in the site, and would be lost; import the file, or name another with --out")
	}
	return nil
}

// readGettext reads a file that may lie outside the site.
func readGettext(path string) (*gettext.File, error) {
	const limit = 64 << 20
	folder, name := os.DirFS(filepath.Dir(path)), filepath.Base(path)
	data, err := source.BytesUpTo(folder, name, limit, "export fewer paths at a time")
	if err == nil {
		data, err = source.Decode(path, data)
	}
	if err != nil {
		return nil, err
	}
	return gettext.Parse(path, data)
}

func (a *app) translateImportCommand() *cobra.Command {
	command := newCommand("import FILE.po", cobra.ExactArgs(1),
		"Write a gettext file's translations into the site, and accept them")
	command.Example = "  imprint translate import fr.po"
	command.ValidArgsFunction = cobra.FixedCompletions([]string{"po"}, cobra.ShellCompDirectiveFilterFileExt)
	dismiss := dismissFlag(command)
	command.RunE = a.onSite(func(ctx context.Context, s *jobs.Site, args []string) error {
		path := a.path(args[0])
		file, err := readGettext(path)
		if err != nil {
			return err
		}
		imported, written := s.ImportTranslation(ctx, path, file, *dismiss)
		if imported == nil {
			return cmp.Or(ctx.Err(), errors.New("nothing was imported"))
		}
		for _, left := range imported.Left {
			a.println(left.Error())
		}
		for _, name := range written {
			a.println("wrote", name)
		}
		a.printf("%s: accepted %d of %s.\n", imported.Lang, imported.Accepted, count(len(file.Entries), "text"))
		return nil
	})
	return command
}
