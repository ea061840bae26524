package main

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/build/jobs"
	"github.com/imprint/imprint/internal/text/translate"
	"github.com/spf13/cobra"
)

func (a *app) translateCommand() *cobra.Command {
	return parent("translate", "Start, exchange, check and accept translations",
		a.translateAddCommand(), a.translateStatusCommand(), a.translateAcceptCommand(),
		a.translateExportCommand(), a.translateImportCommand())
}

func (a *app) translateAddCommand() *cobra.Command {
	command := newCommand("add LANG", cobra.ExactArgs(1),
		"Start the files that a language lacks, as copies of the source")
	command.Example = "  imprint translate add zh-Hant"
	command.ValidArgsFunction = cobra.NoFileCompletions
	command.RunE = a.onSite(func(ctx context.Context, s *jobs.Site, args []string) error {
		written := s.AddTranslation(ctx, args[0])
		if ctx.Err() != nil {
			return ctx.Err()
		}
		for _, name := range written {
			a.println("wrote", name)
		}
		switch {
		case s.Problems.Failed():
		case len(written) == 0:
			a.printf("%s already has all its files\n", args[0])
		default:
			a.println("Translate the new files in place; imprint translate status lists what is left.")
		}
		return nil
	})
	return command
}

func (a *app) translateStatusCommand() *cobra.Command {
	command := newCommand("status [LANG]", cobra.MaximumNArgs(1),
		"List what is left to translate; exit 1 while anything is")
	command.ValidArgsFunction = a.completeLanguage
	asJSON := command.Flags().Bool("json", false, "print the gaps by language and document, as JSON")
	command.RunE = a.onSite(func(ctx context.Context, s *jobs.Site, args []string) (err error) {
		languages := s.TranslationStatus(ctx, args)
		if ctx.Err() != nil || languages == nil {
			return ctx.Err()
		}
		if *asJSON {
			err = a.printJSON(languages)
		} else {
			a.printTranslationStatus(languages)
		}
		if err == nil && slices.ContainsFunc(languages, func(l translate.LanguageStatus) bool { return !l.Done }) {
			return diag.ErrReported
		}
		return err
	})
	return command
}

func (a *app) printTranslationStatus(languages []translate.LanguageStatus) {
	var summary string
	for _, l := range languages {
		done, gaps := 0, 0
		for _, d := range l.Documents {
			for _, gap := range d.Gaps {
				a.printf("%s: %s\n", gap.Pos, gap.Message)
			}
			gaps += len(d.Gaps)
			if d.Done() {
				done++
			}
		}
		if l.Done {
			summary += l.Language + ": complete\n"
		} else {
			summary += fmt.Sprintf("%s: %d of %d documents complete; gaps: %d\n",
				l.Language, done, len(l.Documents), gaps)
		}
	}
	fmt.Fprint(a.stdout, summary)
}

func (a *app) translateAcceptCommand() *cobra.Command {
	command := newCommand("accept LANG [PATH...]", cobra.MinimumNArgs(1),
		"Record that a translation matches today's source")
	command.Example = "  imprint translate accept zh content/guides"
	dismiss := dismissFlag(command)
	command.ValidArgsFunction = a.completeLanguage
	command.RunE = a.onSite(func(ctx context.Context, s *jobs.Site, args []string) error {
		paths, err := a.pathsInSite(args[1:])
		if err != nil {
			return err
		}
		accepted := s.AcceptTranslation(ctx, args[0], paths, *dismiss)
		for _, name := range accepted {
			a.println("accepted", name)
		}
		if len(accepted) == 0 && !s.Problems.Failed() {
			a.printf("%s has no translated text to accept\n", args[0])
		}
		return nil
	})
	return command
}

func dismissFlag(command *cobra.Command) *[]string {
	return command.Flags().StringArray("dismiss", nil, "the `id` of a finding that is right as it is; may be repeated")
}

// pathsInSite spells paths from the command line as messages do: from the
// site's folder, with slashes.
func (a *app) pathsInSite(names []string) ([]string, error) {
	dir, err := filepath.Abs(a.dir)
	if err != nil {
		return nil, err
	}
	var paths []string
	for _, name := range names {
		if relative, err := filepath.Rel(dir, name); err == nil {
			name = relative // it was absolute
		}
		paths = append(paths, filepath.ToSlash(filepath.Clean(name)))
	}
	return paths, nil
}
