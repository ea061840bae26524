package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/imprint/imprint/internal/build/jobs"
	"github.com/spf13/cobra"
)

func (a *app) freezeCommand() *cobra.Command {
	command := &cobra.Command{Use: "freeze REPORT", Short: "Seal the working copy as a release that never changes", Args: cobra.ExactArgs(1), ValidArgsFunction: a.completeReport}
	languages := command.Flags().StringSlice("languages", nil, "seal only these `languages`, such as en,zh; the others can be added later")
	browser := browserFlag(command)
	command.PreRunE = func(command *cobra.Command, _ []string) error {
		if command.Flags().Changed("languages") && len(*languages) == 0 {
			return errors.New("--languages names none; write it like --languages en,zh")
		}
		return nil
	}
	command.RunE = a.onSite(func(ctx context.Context, s *jobs.Site, args []string) error {
		s.Browser = a.browser(*browser)
		for i, lang := range *languages {
			(*languages)[i] = strings.TrimSpace(lang)
		}
		switch frozen := s.Freeze(ctx, args[0], *languages); {
		case frozen == nil:
			return refusal(s, args[0])
		case len(frozen.Languages) == 0:
			fmt.Fprintf(a.stdout, "%s %s is already frozen; to revise it, raise version in its report.toml.\n", args[0], frozen.Version)
		case frozen.Added:
			fmt.Fprintf(a.stdout, "Added %s to %s %s. Commit releases/, and run imprint build.\n", strings.Join(frozen.Languages, ", "), args[0], frozen.Version)
		default:
			fmt.Fprintf(a.stdout, "Froze %s %s in %s. Commit releases/, and run imprint build.\n", args[0], frozen.Version, strings.Join(frozen.Languages, ", "))
			fmt.Fprintf(a.stdout, "It makes public the text, the figures and %s.\n", strings.Join(frozen.Public, "; "))
			if frozen.Private != nil {
				fmt.Fprintf(a.stdout, "Keep these private, and back them up, since .gitignore lists them: %s.\n", strings.Join(frozen.Private, ", "))
			}
		}
		return nil
	})
	return command
}

func browserFlag(command *cobra.Command) *string {
	return command.Flags().String("browser", "", "the Chromium `program` that makes the site's extras (default: one on the path)")
}

// browser resolves that flag, unless it is a name to look for on the path.
func (a *app) browser(named string) string {
	if filepath.Base(named) == named || named == "" {
		return named
	}
	path, _ := filepath.Abs(a.path(named)) // it fails only without a working folder
	return path
}

// refusal says why nothing was frozen.
func refusal(s *jobs.Site, report string) error {
	if s.Problems.Failed() {
		return errors.New("nothing was frozen")
	}
	const warned = "nothing was frozen, because a release may have no warning"
	if unfinished := s.Unfinished(report); len(unfinished) > 0 {
		return fmt.Errorf("%s; to publish before %s is finished, name the other languages with --languages", warned, strings.Join(unfinished, ", "))
	}
	return errors.New(warned)
}
