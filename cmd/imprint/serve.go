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

func (a *app) serveCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "serve", Short: "Preview the site with its drafts, and reload the browser on each save",
		Args: cobra.NoArgs, ValidArgsFunction: cobra.NoFileCompletions,
	}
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
