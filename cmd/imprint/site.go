package main

import (
	"context"
	"fmt"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/build/jobs"
	"github.com/spf13/cobra"
)

// onSite adapts a job on the site: it opens the site, runs the job and prints
// the problems. The job fails if one of them is an error.
func (a *app) onSite(work func(ctx context.Context, s *jobs.Site, args []string) error) func(*cobra.Command, []string) error {
	return a.job(func(ctx context.Context, args []string) (err error) {
		var problems diag.List
		if s := jobs.Open(a.dir, &problems); s != nil {
			defer s.Close()
			var clear func()
			s.Progress, clear = a.progress("reading the dataset")
			err = work(ctx, s, args)
			clear()
		}
		return a.report(ctx, &problems, err)
	})
}

// report prints problems, and returns the error that the command ends with.
func (a *app) report(ctx context.Context, problems *diag.List, err error) error {
	if ctx.Err() != nil && (err != nil || problems.Failed()) {
		return ctx.Err()
	}
	fmt.Fprint(a.stderr, problems)
	if err == nil && problems.Failed() {
		return diag.ErrReported
	}
	return err
}
