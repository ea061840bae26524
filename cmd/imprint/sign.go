package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/imprint/imprint/internal/build/jobs"
	"github.com/imprint/imprint/internal/store/release"
	"github.com/spf13/cobra"
)

func (a *app) signCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "sign REPORT --key FILE", Short: "Sign a report's log of releases with an SSH key", Example: "  imprint sign survey --key ~/.ssh/id_ed25519",
		Args: cobra.ExactArgs(1), ValidArgsFunction: a.completeReport,
	}
	keyFile := command.Flags().String("key", "", "a private key's `file`, or a public one's if ssh-agent holds the key")
	command.PreRunE = func(*cobra.Command, []string) error {
		if *keyFile == "" {
			return errors.New("name an SSH key with --key FILE")
		}
		return nil
	}
	command.RunE = a.onSite(func(ctx context.Context, s *jobs.Site, args []string) error {
		key := s.Sign(ctx, args[0], a.path(*keyFile), a.stderr)
		if key == "" {
			return errors.New("nothing was signed")
		}
		fmt.Fprintf(a.stdout, "Signed %s with the key %s. Commit releases/, and run imprint build.\n", release.LogFile(args[0]), key)
		return nil
	})
	return command
}
