package main

import (
	"context"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/build/jobs"
	"github.com/imprint/imprint/internal/render/page"
	"github.com/spf13/cobra"
)

func (a *app) themeCommand() *cobra.Command {
	command := newCommand("copy FILE", cobra.ExactArgs(1), "Put a built-in template into the site, to change it there")
	command.Example = "  imprint theme copy footer.html"
	command.ValidArgsFunction = cobra.FixedCompletions(page.BuiltinFiles(), cobra.ShellCompDirectiveNoFileComp)
	command.RunE = a.onSite(func(_ context.Context, s *jobs.Site, args []string) error {
		written := s.CopyTemplate(args[0])
		if written == "" {
			return diag.ErrReported
		}
		a.printf("Wrote %s. It takes the place of the built-in file until you delete it.\n", written)
		return nil
	})
	return parent("theme", "Change the theme", command)
}
