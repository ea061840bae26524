package main

import (
	"context"
	"fmt"
	"net"
	"os"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/build/jobs"
	"github.com/imprint/imprint/internal/build/preview"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/spf13/cobra"
)

func (a *app) buildCommand() *cobra.Command {
	command := newCommand("build", cobra.NoArgs, "Write the site: its releases, guides and home pages")
	drafts := command.Flags().Bool("drafts", false, "also render the working copies that are not frozen")
	out := command.Flags().String("out", paths.PublicDir, "the `folder` to write to")
	command.MarkFlagDirname("out")
	command.RunE = a.onSite(func(ctx context.Context, s *jobs.Site, _ []string) error {
		dir := a.path(*out)
		built := s.Build(ctx, dir, *drafts)
		if built == nil {
			return diag.ErrReported
		}
		a.printf("Wrote %s to %s, with %s.\n", count(len(built.Files), "file"), dir, count(built.Releases, "release"))
		for _, draft := range built.Drafts {
			if *drafts {
				a.printf("Included the draft of %s.\n", draft)
			} else {
				a.printf("Left out the draft of %s; freeze it, or build with --drafts.\n", draft)
			}
		}
		return nil
	})
	return command
}

func (a *app) checkCommand() *cobra.Command {
	command := newCommand("check", cobra.NoArgs, "Report all that build and freeze would object to, and write nothing")
	browser := browserFlag(command)
	command.RunE = a.onSite(func(ctx context.Context, s *jobs.Site, _ []string) error {
		s.Browser = a.browser(*browser)
		if !s.Check(ctx) {
			return diag.ErrReported
		}
		a.println("No problems.")
		return nil
	})
	return command
}

func (a *app) serveCommand() *cobra.Command {
	command := newCommand("serve", cobra.NoArgs,
		"Preview the site with its drafts, and reload the browser on each save")
	command.ValidArgsFunction = cobra.NoFileCompletions
	addr := command.Flags().String("addr", "127.0.0.1:8080", "the `address` to listen on; port 0 takes any free one")
	command.RegisterFlagCompletionFunc("addr", cobra.NoFileCompletions)
	command.RunE = a.job(func(ctx context.Context, _ []string) error {
		address, err := net.ResolveTCPAddr("tcp", *addr)
		if err != nil || *addr == "" {
			return usageError{fmt.Errorf("--addr %q is not a host and a port; write it like 127.0.0.1:8080", *addr)}
		}
		// A site with mistakes is served, to show them. A folder that is no site is not.
		if !source.Exists(os.DirFS(a.dir), paths.ConfigFile) {
			var problems diag.List
			jobs.Open(a.dir, &problems)
			return a.report(ctx, &problems, nil)
		}
		listener, err := net.ListenTCP("tcp", address)
		if err != nil {
			return fmt.Errorf("%w; name another address with --addr, or 127.0.0.1:0 for any free port", err)
		}
		return preview.Serve(ctx, listener, a.dir, a.stdout, a.stderr)
	})
	return command
}
