package working

import (
	"context"
	"sync"

	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/figures"
	"github.com/imprint/imprint/internal/metrics"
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
	c.computed = recall(kept, c.Report, c.specHash, c.site.Root.FS(), c.Spec.Files(), func() (*computation, bool) {
		computed := new(computation)
		computed.result = figures.Compute(ctx, c.site.Root.FS(), c.Spec, c.site.Progress, &computed.problems)
		return computed, ctx.Err() == nil
	})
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
	result := figures.Compute(ctx, s.Root.FS(), spec, s.Progress, problems)
	if problems.Failed() {
		return nil
	}
	return result.Metrics
}
