package working

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/figures"
	"github.com/imprint/imprint/internal/history"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/release"
)

// A computation is a working copy's figures, and what was wrong with them.
type computation struct {
	result   *figures.Result
	problems diag.List
}

// Compute computes the figures, or waits for the call that does. It may run
// beside other work.
func (c *Copy) Compute(ctx context.Context) { c.computing.Do(func() { c.compute(ctx) }) }

func (c *Copy) compute(ctx context.Context) {
	kept := new(sync.Map)
	if c.site.Memory != nil {
		kept = &c.site.Memory.figures
	}
	c.computed = recall(kept, c.Report, c.specHash, c.site.Root.FS(), c.inputFiles(), func() (*computation, bool) {
		computed := new(computation)
		computed.result = figures.Compute(ctx, c.Spec, c.site.inputs(), &computed.problems)
		return computed, ctx.Err() == nil
	})
}

// inputFiles lists those that the figures depend on: the report's own, and the log of each report that it quotes.
func (c *Copy) inputFiles() []string {
	files := c.Spec.Files()
	for _, text := range slices.Sorted(maps.Keys(c.Spec.Quotations())) {
		if q, err := metrics.ParseQuotation(text); err == nil {
			files = append(files, release.LogFile(q.Report))
		}
	}
	return files
}

func (s Site) inputs() figures.Inputs {
	return figures.Inputs{Site: s.Root.FS(), Release: history.NewLibrary(s.Root.FS()).Metrics, Progress: s.Progress}
}

// Figures returns the figures, and adds their problems.
func (c *Copy) Figures(ctx context.Context, problems *diag.List) *figures.Result {
	c.Compute(ctx)
	problems.Merge(&c.computed.problems)
	return c.computed.result
}

// Metrics computes a report's figures whatever its releases are. The result is nil if that fails.
func (s Site) Metrics(ctx context.Context, report string, problems *diag.List) *metrics.Metrics {
	spec := figures.ReadSpec(s.Root.FS(), report, problems)
	if spec == nil {
		return nil
	}
	result := figures.Compute(ctx, spec, s.inputs(), problems)
	if problems.Failed() {
		return nil
	}
	return result.Metrics
}
