package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/heap"
	"github.com/imprint/imprint/internal/build/jobs"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/spf13/cobra"
)

func (a *app) figuresCommand() *cobra.Command {
	command := a.reportCommand("figures REPORT [FIGURE...]", cobra.MinimumNArgs(1),
		"Print the working copy's figures and claims, or only some")
	command.Example = "  imprint figures survey\n  imprint figures survey installs 'usage_*'"
	asJSON := command.Flags().Bool("json", false, "print metrics.json")
	command.PreRunE = func(_ *cobra.Command, args []string) error {
		if *asJSON && len(args) > 1 {
			return errors.New("--json prints all of metrics.json; leave it out, or name no figure")
		}
		return nil
	}
	command.RunE = a.onSite(func(ctx context.Context, s *jobs.Site, args []string) error {
		heap.Columns.Keep()
		m := s.Figures(ctx, args[0])
		if m == nil {
			return nil
		}
		if *asJSON {
			return a.printJSON(m)
		}
		if len(args) == 1 {
			return a.printFigures(m, m.Order, slices.Sorted(maps.Keys(m.Claims)))
		}
		var names []string
		for _, pattern := range args[1:] {
			fitting, err := metrics.Fitting(pattern, m.Order)
			if err != nil {
				return err
			}
			names = append(names, fitting...)
		}
		return a.printFigures(m, names, nil)
	})
	return command
}

// widestColumn is how far the cells' addresses are padded. A longer one pushes only its own line on.
const widestColumn = 48

func (a *app) printFigures(m *metrics.Metrics, figures, claims []string) error {
	lines := [][3]string{{"cell", "measure", "value (n/of)"}}
	for _, name := range figures {
		for _, cell := range m.Figures[name].Cells {
			value := cell.String()
			if cell.Cause != "" {
				value += ": " + cell.Cause
			}
			lines = append(lines, [3]string{cell.Address(name).String(), m.Figures[name].Measure, value})
		}
	}
	for _, name := range claims {
		lines = append(lines, [3]string{metrics.Address{"claims", name}.String(), "claim", m.Claims[name].Verdict()})
	}
	addresses, measures := 0, 0
	for _, line := range lines {
		if width := utf8.RuneCountInString(line[0]); width <= widestColumn {
			addresses = max(addresses, width)
		}
		measures = max(measures, len(line[1]))
	}
	out := bufio.NewWriter(a.stdout)
	for _, line := range lines {
		fmt.Fprintf(out, "%-*s  %-*s  %s\n", addresses, line[0], measures, line[1], line[2])
	}
	return out.Flush()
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
