package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/build/jobs"
	"github.com/imprint/imprint/internal/store/release"
	"github.com/spf13/cobra"
)

func (a *app) freezeCommand() *cobra.Command {
	command := a.reportCommand("freeze REPORT", cobra.ExactArgs(1),
		"Seal the working copy as a release that never changes")
	languages := command.Flags().StringSlice("languages", nil,
		"seal only these `languages`, such as en,zh; the others can be added later")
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
		frozen := s.Freeze(ctx, args[0], *languages)
		if frozen == nil {
			return refusal(s, args[0])
		}
		name, sealed := args[0]+" "+frozen.Version.String(), strings.Join(frozen.Languages, ", ")
		switch {
		case len(frozen.Languages) == 0:
			a.printf("%s is already frozen; to revise it, raise version in its report.toml.\n", name)
		case frozen.Added:
			a.printf("Added %s to %s. Commit releases/, and run imprint build.\n", sealed, name)
		default:
			a.printf("Froze %s in %s. Commit releases/, and run imprint build.\n", name, sealed)
			a.printf("It makes public the text, the figures, and:\n  %s\n", strings.Join(frozen.Public, "\n  "))
			if frozen.Private != nil {
				a.printf("Keep these private, and back them up, since .gitignore lists them: %s.\n",
					strings.Join(frozen.Private, ", "))
			}
		}
		return nil
	})
	return command
}

func browserFlag(command *cobra.Command) *string {
	return command.Flags().String("browser", "",
		"the Chromium `program` that makes the site's extras (default: one that is installed)")
}

// browser makes the value of --browser an absolute path, unless it is a bare name to look for on the path.
func (a *app) browser(named string) string {
	if filepath.Base(named) == named || named == "" {
		return named
	}
	path, _ := filepath.Abs(a.path(named)) // Abs fails only without a working folder
	return path
}

// refusal says why nothing was frozen.
func refusal(s *jobs.Site, report string) error {
	if s.Problems.Failed() {
		return errors.New("nothing was frozen")
	}
	const warned = "nothing was frozen, because a release may have no warning"
	if unfinished := s.Unfinished(report); len(unfinished) > 0 {
		return fmt.Errorf("%s; to publish before %s is finished, name the other languages with --languages",
			warned, strings.Join(unfinished, ", "))
	}
	return errors.New(warned)
}

func (a *app) withdrawCommand() *cobra.Command {
	command := a.reportCommand("withdraw REPORT VERSION --reason TEXT", cobra.ExactArgs(2), "Retract a release")
	reason := command.Flags().String("reason", "", "why, in a `text` that readers will see")
	remove := command.Flags().Bool("remove", false, "also delete its pages and data, for good")
	day := command.Flags().String("date", "",
		"the `day` of the withdrawal, such as 2026-11-09, for feeds (default today)")
	command.PreRunE = func(*cobra.Command, []string) error {
		if _, err := time.Parse(time.DateOnly, *day); *day != "" && err != nil {
			return errors.New("--date is not a day; write it like 2026-11-09")
		}
		if !utf8.ValidString(*reason) {
			return errors.New("the reason is not valid UTF-8; set the terminal to UTF-8 and type it again")
		}
		words := strings.FieldsFunc(*reason, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
		*reason = strings.Join(words, " ")
		if *reason == "" {
			return errors.New(`say why, with --reason "TEXT"`)
		}
		return nil
	}
	command.RunE = a.onSite(func(ctx context.Context, s *jobs.Site, args []string) error {
		r, current := s.Withdraw(ctx, args[0], args[1], *reason, *day, *remove)
		if r == nil {
			return diag.ErrReported
		}
		a.printf("Withdrew %s %s. Commit releases/, and run imprint build.\n", r.Report, r.Version)
		if current != nil && current.Version.Compare(r.Version) < 0 {
			a.printf(
				"Version %s is the current report again, without the errata of later versions; if it is wrong too, withdraw it.\n",
				current.Version)
		}
		if *remove {
			a.println("Its files are deleted. The working copy and version control may hold the same data.")
			a.printHolders(s.Holders(r))
		}
		return nil
	})
	return command
}

func (a *app) printHolders(holders []jobs.Holder) {
	for _, h := range holders {
		var held []string
		if h.Figures {
			held = append(held, "its figures, in the bundle and in any table of errata")
		}
		if h.SameRows {
			held = append(held, "the same rows")
		} else if h.OwnRows {
			held = append(held, "rows of the same report, which may be among them")
		}
		a.printf("%s %s still holds %s.\n", h.Report, h.Version, strings.Join(held, ", and "))
	}
	if holders != nil {
		a.println(
			"If that must go too, freeze a version without it, whose erratum has hide_old = true, and remove each of these.")
	}
}

func (a *app) signCommand() *cobra.Command {
	command := a.reportCommand("sign REPORT --key FILE", cobra.ExactArgs(1),
		"Sign a report's log of releases with an SSH key")
	command.Example = "  imprint sign survey --key ~/.ssh/id_ed25519"
	keyFile := command.Flags().String("key", "", "a private key's `file`, or a public one's if ssh-agent holds the key")
	command.PreRunE = func(*cobra.Command, []string) error {
		if *keyFile == "" {
			return errors.New("name an SSH key with --key FILE")
		}
		return nil
	}
	command.RunE = a.onSite(func(ctx context.Context, s *jobs.Site, args []string) error {
		key := s.Sign(ctx, args[0], a.path(*keyFile), a.stderr)
		if key == "" {
			return errors.New("nothing was signed")
		}
		a.printf("Signed %s with the key %s. Commit releases/, and run imprint build.\n", release.LogFile(args[0]), key)
		return nil
	})
	return command
}
