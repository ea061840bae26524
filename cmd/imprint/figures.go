package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"text/tabwriter"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/heap"
	"github.com/imprint/imprint/internal/build/jobs"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/spf13/cobra"
)

func (a *app) figuresCommand() *cobra.Command {
	command := a.reportCommand("figures REPORT", cobra.ExactArgs(1), "Print the working copy's figures and claims")
	asJSON := command.Flags().Bool("json", false, "print metrics.json")
	command.RunE = a.onSite(func(ctx context.Context, s *jobs.Site, args []string) error {
		heap.Columns.Keep()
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
	out := bufio.NewWriter(a.stdout)
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "cell\tmeasure\tvalue (n/of)")
	for _, name := range m.Order {
		for _, cell := range m.Figures[name].Cells {
			value := cell.String()
			if cell.Cause != "" {
				value += ": " + cell.Cause
			}
			fmt.Fprintf(table, "%s\t%s\t%s\n", cell.Address(name), m.Figures[name].Measure, value)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(m.Claims)) {
		fmt.Fprintf(table, "%s\tclaim\t%s\n", metrics.Address{"claims", name}, m.Claims[name].Verdict())
	}
	return errors.Join(table.Flush(), out.Flush())
}

func (a *app) diffCommand() *cobra.Command {
	command := a.reportCommand("diff REPORT [FROM [TO]]", cobra.RangeArgs(1, 3),
		"List the changed figures and words; by default, since the newest release")
	asJSON := command.Flags().Bool("json", false, "print the changes as JSON")
	command.RunE = a.onSite(func(ctx context.Context, s *jobs.Site, args []string) error {
		args = append(args, "", "")
		diff := s.Diff(ctx, args[0], args[1], args[2])
		if diff == nil {
			return diag.ErrReported
		}
		if *asJSON {
			return a.printJSON(diff)
		}
		to := diff.To.String()
		if args[2] == "" {
			to = "the working copy (" + to + ")"
		}
		changes := count(len(diff.Changes)+len(diff.Passages), "change")
		a.printf("%s, from %s to %s: %s\n", diff.Report, diff.From, to, changes)
		for _, change := range diff.Changes {
			a.println(change.Summary())
		}
		for _, change := range diff.Passages {
			a.println(change.Summary())
		}
		return nil
	})
	return command
}
