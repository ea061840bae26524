package main

import (
	"context"
	"fmt"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/build/jobs"
	"github.com/spf13/cobra"
)

func (a *app) diffCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "diff REPORT [FROM [TO]]", Short: "List changed cells, definitions and uses of numbers, but no rewording; by default, since the newest release",
		Args: cobra.RangeArgs(1, 3), ValidArgsFunction: a.completeReport,
	}
	asJSON := command.Flags().Bool("json", false, "print the changes as JSON")
	command.RunE = a.onSite(func(ctx context.Context, s *jobs.Site, args []string) error {
		args = append(args, "", "")
		diff := s.Diff(ctx, args[0], args[1], args[2])
		if diff == nil {
			return diag.ErrReported
		}
		if *asJSON {
			return a.printJSON(diff)
		}
		to := diff.To.String()
		if args[2] == "" {
			to = "the working copy (" + to + ")"
		}
		fmt.Fprintf(a.stdout, "%s, from %s to %s: %s\n", diff.Report, diff.From, to, count(len(diff.Changes), "change"))
		for _, change := range diff.Changes {
			fmt.Fprintln(a.stdout, change.Summary())
		}
		return nil
	})
	return command
}
