package main

import (
	"os"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/project/config"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/spf13/cobra"
)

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
