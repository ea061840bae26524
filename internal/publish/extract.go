package publish

import (
	"bytes"
	"context"
	"testing/fstest"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/compute/engine"
	"github.com/imprint/imprint/internal/compute/spec"
	"github.com/imprint/imprint/internal/metrics"
)

// This file makes the extracts of publish = "used", and holds them to the figures.

func extractOf(used engine.Used) (*fstest.MapFile, *metrics.Extract) {
	data, dialect := used.Table.Extract(used.Columns, used.Rows.Rows())
	return &fstest.MapFile{Data: data}, &metrics.Extract{Dialect: dialect, Drawn: used.Drawn, Clusters: used.Clusters} // reading it back gives the rest
}

// computeFromExtracts replaces the result by that of the extracts, which must have the same cells.
func (p *Public) computeFromExtracts(ctx context.Context, spec *spec.Spec, in engine.Inputs, problems *diag.List) {
	p.Browsed = nil
	if !p.Complete {
		return
	}
	var own diag.List
	in.Site, in.Published, in.Progress = p.withExtracts(in.Site), p.Metrics, nil
	again := engine.Compute(ctx, spec, in, &own)
	if !again.Complete || !bytes.Equal(metrics.JSON(again.Metrics.Figures), metrics.JSON(p.Metrics.Figures)) {
		problems.MergeErrors(&own)
		problems.Errorf(spec.Pos("publish"), `the extract does not give the figures that the whole file gives, so no reader could check them; choose publish = "figures", and report this as a fault of Imprint`)
		p.Complete = false
		return
	}
	for name, file := range again.Metrics.Files() {
		file.Unpublished = p.Metrics.Files()[name].Unpublished
		again.Metrics.SetFile(name, file)
	}
	again.Columns, again.Named, p.Result = p.Columns, p.Named, again
}
