package main

import (
	"context"
	"fmt"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/build/jobs"
	"github.com/spf13/cobra"
)

func (a *app) checkCommand() *cobra.Command {
	var browser *string
	command := &cobra.Command{
		Use: "check", Short: "Report all that build and freeze would object to, and write nothing", Args: cobra.NoArgs,
		RunE: a.onSite(func(ctx context.Context, s *jobs.Site, _ []string) error {
			s.Browser = a.browser(*browser)
			if !s.Check(ctx) {
				return diag.ErrReported
			}
			fmt.Fprintln(a.stdout, "No problems.")
			return nil
		}),
	}
	browser = browserFlag(command)
	return command
}
