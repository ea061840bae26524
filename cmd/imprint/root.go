package main

import (
	"runtime/debug"

	"github.com/spf13/cobra"
)

// version is set by make dist; otherwise it comes from the module.
var version string

func (a *app) rootCommand() *cobra.Command {
	root := parent("imprint", "Imprint publishes versioned, citable reports from a frozen CSV file",
		a.initCommand(), a.importCommand(), a.buildCommand(), a.serveCommand(), a.checkCommand(), a.figuresCommand(), a.diffCommand(), a.freezeCommand(),
		a.withdrawCommand(), a.signCommand(), a.verifyCommand(), a.translateCommand(), a.themeCommand(), a.robotsCommand(),
	)
	root.SilenceErrors, root.SilenceUsage = true, true
	root.PersistentFlags().StringVarP(&a.dir, "directory", "C", ".", "run as if started in `SITE`")
	root.Version = version
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		root.Version = info.Main.Version
	}
	return root
}
