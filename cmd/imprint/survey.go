package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/robots/crawl"
	"github.com/spf13/cobra"
)

func (a *app) surveyCommand() *cobra.Command {
	var options crawl.Options
	command := &cobra.Command{
		Use:   "survey --agents agents.csv [--domains ranked.csv] INPUT...",
		Short: "Turn archived robots.txt and llms.txt responses into a dataset",
		Long: `Turn archived robots.txt and llms.txt responses into a dataset: CSV on standard
output, with one row per domain. Each INPUT is a WARC file, gzipped or not, or a
folder of <domain>/robots.txt and <domain>/llms.txt. No connection is opened.`,
		Example: `  wget --input-file=urls.txt --warc-file=crawl --output-document=/dev/null --max-redirect=5 --tries=1 --timeout=10 --no-hsts
  imprint robots survey --agents agents.csv --domains ranked.csv crawl.warc.gz > domains.csv`,
		Args: func(_ *cobra.Command, args []string) error {
			switch {
			case len(args) == 0:
				return errors.New("name at least one WARC file or folder")
			case options.Agents == "":
				return errors.New("name a CSV file of tokens with --agents")
			}
			return nil
		},
		RunE: a.job(func(ctx context.Context, args []string) error {
			report, clear := a.progress("reading")
			options.Dir, options.Inputs, options.Progress = a.dir, args, report
			var problems diag.List
			result := crawl.Read(ctx, options, &problems)
			clear()
			if ctx.Err() != nil {
				return ctx.Err()
			}
			fmt.Fprint(a.stderr, &problems)
			if result == nil {
				return diag.ErrReported
			}
			summary, err := result.Write(a.stdout)
			if err == nil {
				fmt.Fprintln(a.stderr, summary)
			}
			return err
		}),
	}
	command.Flags().StringVar(&options.Agents, "agents", "", "a CSV `file` whose token column lists the agents")
	command.Flags().StringVar(&options.Domains, "domains", "", "a CSV `file` of rank and domain; each gets a row, even one that never answered")
	return command
}
