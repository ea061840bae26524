package workingcopy

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"sync"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/compute/engine"
	"github.com/imprint/imprint/internal/compute/spec"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/publish"
	"github.com/imprint/imprint/internal/store/history"
	"github.com/imprint/imprint/internal/store/release"
)

// A computation is a working copy's figures, and what was wrong with them.
type computation struct {
	public   *publish.Public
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
	var unreadable diag.List
	in := c.publishedInputs(&unreadable)
	files := slices.DeleteFunc(c.inputFiles(), func(name string) bool { return !source.Exists(c.site.Root.FS(), name) })
	computed := recall(kept, c.Report, fmt.Sprint(c.specHash, in.Published != nil, files), c.site.Root.FS(), files, func() (*computation, bool) {
		computed := new(computation)
		if in.Published != nil {
			computed.public = publish.Reproduce(ctx, c.Spec, in, &computed.problems)
		} else {
			computed.public = publish.Compute(ctx, c.Spec, in, c.site.NewSalt, &computed.problems)
			computed.public.Review(ctx, c.Spec, &computed.problems)
		}
		return computed, ctx.Err() == nil
	})
	c.computed = &computation{computed.public.In(in.Site), unreadable}
	c.computed.problems.Merge(&computed.problems)
}

// publishedInputs returns what the copy's version was computed from, if it is frozen or the site is its bundle.
// Otherwise they have no Published.
func (c *Copy) publishedInputs(problems *diag.List) engine.Inputs {
	in := c.site.inputs()
	if c.Frozen == nil || c.Frozen.Removed {
		in.Published = bundledMetrics(in.Site, c.Spec, c.specHash)
		return in
	}
	published, _, err := c.Frozen.ReadMetrics(in.Site)
	if problems.Add(diag.Pos{}, err) {
		return in
	}
	var fromBundle []string
	for name, file := range published.Files() {
		if path := paths.DataFile(c.Report, name); file.Publish.Withholds() || !source.Exists(in.Site, path) {
			fromBundle = append(fromBundle, path)
		}
	}
	in.Site, in.Published = source.Overlay(in.Site, c.Frozen.Bundle(in.Site), fromBundle), published
	return in
}

// bundledMetrics returns those of an unpacked bundle, if a report.toml with some hash is still of that version. Withheld
// figures cannot follow a change, so they serve only the bundle's own report.toml.
func bundledMetrics(site fs.FS, spec *spec.Spec, specHash string) *metrics.Metrics {
	if !paths.IsBundle(site) {
		return nil
	}
	data, _ := fs.ReadFile(site, paths.MetricsFile)
	m, err := engine.ParseMetrics(data)
	if err != nil || !publish.IsAsPublished(spec, m) {
		return nil
	}
	if sums, _ := fs.ReadFile(site, paths.SumsFile); m.FilesPublishedAs(metrics.FiguresOnly) != nil && !bytes.Contains(sums, []byte(specHash)) {
		return nil
	}
	return m
}

// inputFiles lists those that the figures depend on: the report's own, their secrets, and the log of each report that it quotes.
func (c *Copy) inputFiles() []string {
	files := c.Spec.Files()
	for _, name := range c.Spec.CSVFiles() {
		files = append(files, publish.SaltFile(paths.DataFile(c.Report, name)))
	}
	for _, text := range slices.Sorted(maps.Keys(c.Spec.Quotations())) {
		if q, err := metrics.ParseQuotation(text); err == nil {
			files = append(files, release.LogFile(q.Report))
		}
	}
	return files
}

func (s Opener) inputs() engine.Inputs {
	return engine.Inputs{Site: s.Root.FS(), Release: history.NewLibrary(s.Root.FS()).Metrics, Progress: s.Progress}
}

// Figures returns the figures, with what may be published of their data, and adds their problems.
func (c *Copy) Figures(ctx context.Context, problems *diag.List) *publish.Public {
	c.Compute(ctx)
	problems.Merge(&c.computed.problems)
	return c.computed.public
}

// Metrics computes a report's figures for its author, whatever the state of its releases. Those of
// a copy that equals its release are the release's. The result is nil if that fails.
func (s Opener) Metrics(ctx context.Context, report string, problems *diag.List) *metrics.Metrics {
	spec := spec.Read(s.Root.FS(), report, problems)
	if spec == nil {
		return nil
	}
	var result *engine.Result
	switch in := s.inputsIfPublished(ctx, spec, problems); {
	case in.Published != nil:
		result = publish.Reproduce(ctx, spec, in, problems).Result
	case spec.HasPublish():
		result = publish.Compute(ctx, spec, s.inputs(), nil, problems).Result
	default:
		result = engine.Compute(ctx, spec, s.inputs(), problems)
	}
	if problems.Failed() {
		return nil
	}
	return result.Metrics
}

// inputsIfPublished is publishedInputs for a copy that is known to equal its release or bundle. Otherwise they are zero.
func (s Opener) inputsIfPublished(ctx context.Context, spec *spec.Spec, problems *diag.List) engine.Inputs {
	var differences diag.List
	if fsys := s.Root.FS(); release.Open(fsys, spec.Report, &differences).Find(spec.Version) == nil && !paths.IsBundle(fsys) {
		return engine.Inputs{} // a draft, for which opening the copy would hash every release in vain
	}
	if c := s.Open(ctx, spec.Report, &differences); c.Spec != nil && !differences.Failed() && !c.unchecked {
		return c.publishedInputs(problems)
	}
	return engine.Inputs{}
}
