package bundle

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/compute/engine"
	"github.com/imprint/imprint/internal/compute/spec"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/store/history"
)

// checkFigures holds a bundle's metrics.json to what its data gives.
func (v Verifier) checkFigures(ctx context.Context, archive fs.FS, problems *diag.List) *Verified {
	pos := diag.Pos{File: paths.MetricsFile}
	data, err := read(archive, paths.MetricsFile)
	if problems.Add(pos, err) {
		return nil
	}
	published, err := engine.ParseMetrics(data)
	if problems.Add(pos, err) {
		return nil
	}
	spec := spec.Read(archive, published.Report, problems)
	if spec == nil {
		return nil
	}
	verified := &Verified{Metrics: published}
	if published.FilesPublishedAs(metrics.FiguresOnly) != nil && v.Held == nil {
		return verified
	}
	verified.Recomputed, verified.Trusted = true, takenOnTrust(published)
	site := v.withHeld(ctx, archive, verified, problems)
	if problems.Failed() {
		return nil
	}
	in := engine.Inputs{Site: site, Release: history.NewLibrary(archive).Metrics, Progress: v.Progress, Published: published}
	computed := engine.Compute(ctx, spec, in, problems).Metrics
	if problems.Failed() || ctx.Err() != nil {
		return nil
	}
	changes := metrics.Compare(published, computed).Changes
	for _, change := range changes {
		problems.Errorf(pos, "computing it again gives another result: %s; tell the publisher", change.Summary())
	}
	if len(changes) > 0 {
		return nil
	}
	// A diff sees only what needs an erratum: not a count of rows, say, or a figure that "order" leaves out.
	var claimed, found any
	json.Unmarshal(data, &claimed) // both are known to be JSON
	json.Unmarshal(metrics.JSON(computed), &found)
	if path := unsupported(claimed, found, ""); path != "" {
		problems.Errorf(pos, "computing it again does not give its %s; tell the publisher", diag.Quote(path[1:]))
		return nil
	}
	return verified
}

// unsupported returns the path of the first JSON value that is claimed and not
// found, or "". Keys that a later Imprint adds are thus no difference.
func unsupported(claimed, found any, path string) string {
	switch claimed := claimed.(type) {
	case object:
		found, _ := found.(object)
		for _, key := range slices.Sorted(maps.Keys(claimed)) {
			if at := unsupported(claimed[key], found[key], path+"."+key); at != "" {
				return at
			}
		}
	case []any:
		found, _ := found.([]any)
		if len(found) != len(claimed) {
			return path
		}
		for i := range claimed {
			if at := unsupported(claimed[i], found[i], fmt.Sprint(path, ".", i)); at != "" {
				return at
			}
		}
	default:
		if claimed != found {
			return path
		}
	}
	return ""
}
