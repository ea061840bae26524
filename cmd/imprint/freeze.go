package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/site"
	"github.com/spf13/cobra"
)

func (a *app) freezeCommand() *cobra.Command {
	command := &cobra.Command{Use: "freeze REPORT", Short: "Seal the working copy as a release that never changes", Args: cobra.ExactArgs(1), ValidArgsFunction: a.completeReport}
	languages := command.Flags().StringSlice("languages", nil, "seal only these `languages`, such as en,zh; the others can be added later")
	command.PreRunE = func(command *cobra.Command, _ []string) error {
		if command.Flags().Changed("languages") && len(*languages) == 0 {
			return errors.New("--languages names none; write it like --languages en,zh")
		}
		return nil
	}
	command.RunE = a.onSite(func(ctx context.Context, s *site.Site, args []string) error {
		for i, lang := range *languages {
			(*languages)[i] = strings.TrimSpace(lang)
		}
		switch frozen := s.Freeze(ctx, args[0], *languages); {
		case frozen == nil && s.Problems.Failed():
			return errors.New("nothing was frozen")
		case frozen == nil:
			return errors.New("nothing was frozen, because a release may have no warning; if only translations are unfinished, freeze the others first with --languages")
		case len(frozen.Languages) == 0:
			fmt.Fprintf(a.stdout, "%s %s is already frozen; to revise it, raise version in its report.toml.\n", args[0], frozen.Version)
		case frozen.Added:
			fmt.Fprintf(a.stdout, "Added %s to %s %s. Commit releases/, and run imprint build.\n", strings.Join(frozen.Languages, ", "), args[0], frozen.Version)
		default:
			fmt.Fprintf(a.stdout, "Froze %s %s in %s. Commit releases/, and run imprint build.\n", args[0], frozen.Version, strings.Join(frozen.Languages, ", "))
		}
		return nil
	})
	return command
}

func (a *app) withdrawCommand() *cobra.Command {
	command := &cobra.Command{Use: "withdraw REPORT VERSION --reason TEXT", Short: "Retract a release", Args: cobra.ExactArgs(2), ValidArgsFunction: a.completeReport}
	reason := command.Flags().String("reason", "", "why, in a `text` that readers will see")
	remove := command.Flags().Bool("remove", false, "also delete its pages and data, for good")
	command.PreRunE = func(*cobra.Command, []string) error {
		if !utf8.ValidString(*reason) {
			return errors.New("the reason is not valid UTF-8; set the terminal to UTF-8 and type it again")
		}
		words := strings.FieldsFunc(*reason, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
		if *reason = strings.Join(words, " "); *reason == "" {
			return errors.New(`say why, with --reason "TEXT"`)
		}
		return nil
	}
	command.RunE = a.onSite(func(ctx context.Context, s *site.Site, args []string) error {
		r := s.Withdraw(ctx, args[0], args[1], *reason, *remove)
		if r == nil {
			return diag.ErrReported
		}
		fmt.Fprintf(a.stdout, "Withdrew %s %s. Commit releases/, and run imprint build.\n", r.Report, r.Version)
		if *remove {
			fmt.Fprintln(a.stdout, "Its files are deleted. The working copy, other releases and version control may hold the same data.")
		}
		return nil
	})
	return command
}
