package main

import (
	"context"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/build/jobs"
	"github.com/imprint/imprint/internal/project/config"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/spf13/cobra"
)

// version is set by make dist; otherwise it comes from the module.
var version string

func (a *app) rootCommand() *cobra.Command {
	root := parent("imprint", "Imprint publishes versioned, citable reports from a frozen CSV file",
		a.initCommand(), a.importCommand(), a.buildCommand(), a.serveCommand(), a.checkCommand(), a.figuresCommand(),
		a.diffCommand(), a.freezeCommand(), a.withdrawCommand(), a.signCommand(), a.verifyCommand(),
		a.translateCommand(), a.themeCommand(), a.robotsCommand(),
	)
	root.SilenceErrors, root.SilenceUsage = true, true
	root.PersistentFlags().StringVarP(&a.dir, "directory", "C", ".", "run as if started in `SITE`")
	root.Version = version
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		root.Version = info.Main.Version
	}
	return root
}

func newCommand(use string, args cobra.PositionalArgs, short string) *cobra.Command {
	return &cobra.Command{Use: use, Args: args, Short: short}
}

// reportCommand is newCommand for a command whose first argument is a report.
func (a *app) reportCommand(use string, args cobra.PositionalArgs, short string) *cobra.Command {
	command := newCommand(use, args, short)
	command.ValidArgsFunction = a.completeReport
	return command
}

// A siteJob is the work of a command that needs an open site.
type siteJob func(ctx context.Context, s *jobs.Site, args []string) error

// onSite adapts a job on the site: it opens the site, runs the job and prints
// the problems. The job fails if one of them is an error.
func (a *app) onSite(work siteJob) func(*cobra.Command, []string) error {
	return a.job(func(ctx context.Context, args []string) (err error) {
		var problems diag.List
		if s := jobs.Open(a.dir, &problems); s != nil {
			defer s.Close()
			var clearProgress func()
			s.Progress, clearProgress = a.progress("reading the dataset")
			err = work(ctx, s, args)
			clearProgress()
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

// completeReport offers the site's reports as a command's first argument.
func (a *app) completeReport(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return paths.Reports(os.DirFS(a.dir), new(diag.List)), cobra.ShellCompDirectiveNoFileComp
}

// completeLanguage offers the site's translations, and then files.
func (a *app) completeLanguage(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	if config := config.Read(os.DirFS(a.dir), new(diag.List)); config != nil && len(args) == 0 {
		return config.Languages[1:], cobra.ShellCompDirectiveNoFileComp
	}
	return nil, cobra.ShellCompDirectiveDefault
}
