package main

import (
	"context"
	"fmt"

	"github.com/imprint/imprint/internal/bundle"
	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/site"
	"github.com/spf13/cobra"
)

func (a *app) verifyCommand() *cobra.Command {
	return &cobra.Command{
		Use: "verify [BUNDLE.zip]", Short: "Check every release's hashes, or one bundle's hashes and figures", Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) == 1 {
				return a.job(a.verifyBundle)(command, args)
			}
			return a.onSite(a.verifyReleases)(command, args)
		},
	}
}

func (a *app) verifyReleases(ctx context.Context, s *site.Site, _ []string) error {
	releases := s.Verify(ctx)
	if !s.Problems.Clean() || ctx.Err() != nil {
		return diag.ErrReported
	}
	if len(releases) == 0 {
		fmt.Fprintln(a.stdout, "There are no releases to verify.")
	}
	for _, r := range releases {
		state := count(len(r.Files), "file") + " intact"
		if r.Removed {
			state = "removed; its manifest is intact"
		} else if r.Withdrawn {
			state = "withdrawn; " + state
		}
		fmt.Fprintf(a.stdout, "%s %s: %s\n", r.Report, r.Version, state)
	}
	return nil
}

func (a *app) verifyBundle(ctx context.Context, args []string) error {
	var problems diag.List
	progress, clear := a.progress("reading the dataset")
	m := bundle.Verify(ctx, a.path(args[0]), progress, &problems)
	clear()
	if m != nil {
		cells := 0
		for _, f := range m.Figures {
			cells += len(f.Cells)
		}
		fmt.Fprintf(a.stdout, "%s %s: the hashes match, and %s recomputed to the published values\n", m.Report, m.Version, count(cells, "cell"))
	}
	return a.report(ctx, &problems, nil)
}
