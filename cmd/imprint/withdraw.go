package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/build/jobs"
	"github.com/spf13/cobra"
)

func (a *app) withdrawCommand() *cobra.Command {
	command := &cobra.Command{Use: "withdraw REPORT VERSION --reason TEXT", Short: "Retract a release", Args: cobra.ExactArgs(2), ValidArgsFunction: a.completeReport}
	reason := command.Flags().String("reason", "", "why, in a `text` that readers will see")
	remove := command.Flags().Bool("remove", false, "also delete its pages and data, for good")
	day := command.Flags().String("date", "", "the `day` of the withdrawal, such as 2026-11-09, for feeds (default today)")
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
		fmt.Fprintf(a.stdout, "Withdrew %s %s. Commit releases/, and run imprint build.\n", r.Report, r.Version)
		if current != nil && current.Version.Compare(r.Version) < 0 {
			fmt.Fprintf(a.stdout, "Version %s is the current report again, without the errata of later versions; if it is wrong too, withdraw it.\n", current.Version)
		}
		if *remove {
			fmt.Fprintln(a.stdout, "Its files are deleted. The working copy and version control may hold the same data.")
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
		fmt.Fprintf(a.stdout, "%s %s still holds %s.\n", h.Report, h.Version, strings.Join(held, ", and "))
	}
	if holders != nil {
		fmt.Fprintln(a.stdout, "If that must go too, freeze a version without it, whose erratum has hide_old = true, and remove each of these.")
	}
}
