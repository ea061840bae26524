package main

import (
	"context"
	"fmt"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/build/jobs"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/spf13/cobra"
)

func (a *app) buildCommand() *cobra.Command {
	command := &cobra.Command{Use: "build", Short: "Write the site: its releases, guides and home pages", Args: cobra.NoArgs}
	drafts := command.Flags().Bool("drafts", false, "also render the working copies that are not frozen")
	out := command.Flags().String("out", paths.PublicDir, "the `folder` to write to")
	command.MarkFlagDirname("out")
	command.RunE = a.onSite(func(ctx context.Context, s *jobs.Site, _ []string) error {
		built := s.Build(ctx, a.path(*out), *drafts)
		if built == nil {
			return diag.ErrReported
		}
		fmt.Fprintf(a.stdout, "Wrote %s to %s, with %s.\n", count(len(built.Files), "file"), a.path(*out), count(built.Releases, "release"))
		for _, draft := range built.Drafts {
			if *drafts {
				fmt.Fprintf(a.stdout, "Included the draft of %s.\n", draft)
			} else {
				fmt.Fprintf(a.stdout, "Left out the draft of %s; freeze it, or build with --drafts.\n", draft)
			}
		}
		return nil
	})
	return command
}
