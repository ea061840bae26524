package main

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"text/tabwriter"

	"github.com/imprint/imprint/internal/build/jobs"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/spf13/cobra"
)

func (a *app) figuresCommand() *cobra.Command {
	command := &cobra.Command{Use: "figures REPORT", Short: "Print the working copy's figures and claims", Args: cobra.ExactArgs(1), ValidArgsFunction: a.completeReport}
	asJSON := command.Flags().Bool("json", false, "print metrics.json")
	command.RunE = a.onSite(func(ctx context.Context, s *jobs.Site, args []string) error {
		m := s.Figures(ctx, args[0])
		if m == nil {
			return nil
		}
		if *asJSON {
			return a.printJSON(m)
		}
		return a.printFigures(m)
	})
	return command
}

func (a *app) printFigures(m *metrics.Metrics) error {
	table := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "cell\tmeasure\tvalue (n/of)")
	for _, name := range m.Order {
		for _, cell := range m.Figures[name].Cells {
			fmt.Fprintf(table, "%s\t%s\t%s\n", cell.Address(name), m.Figures[name].Measure, cell)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(m.Claims)) {
		fmt.Fprintf(table, "%s\tclaim\t%s\n", metrics.Address{"claims", name}, m.Claims[name].Verdict())
	}
	return table.Flush()
}
