package workingcopy

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/compute/engine"
	"github.com/imprint/imprint/internal/compute/spec"
	"github.com/imprint/imprint/internal/input/codebook"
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

// Figures returns the figures, with what may be published of their data, and adds their problems. The first call
// computes them, and other calls wait for it. It may run beside other work.
func (c *Copy) Figures(ctx context.Context, problems *diag.List) *publish.Public {
	c.computing.Do(func() { c.compute(ctx) })
	problems.Merge(&c.computed.problems)
	return c.computed.public
}

func (c *Copy) compute(ctx context.Context) {
	in := c.publishedInputs(&c.computed.problems)
	in = withMinCountInputs(in, c.Spec, c.SourceLang)
	step := fmt.Sprint("figures", in.Published != nil)
	result := c.recall(ctx, step, fmt.Sprint(in.Quoted), func(problems *diag.List) *publish.Public {
		if in.Published != nil {
			return publish.Reproduce(ctx, c.Spec, in, problems)
		}
		public := publish.Compute(ctx, c.Spec, in, c.site.NewSalt, problems)
		publish.RefuseRows(c.Spec, public.Metrics, problems)
		return public
	})
	c.computed.public = result.public.In(in.Site)
	c.computed.problems.Merge(&result.problems)
}

// Review adds the warnings about personal columns that a new version would publish. Like Figures, it works once.
func (c *Copy) Review(ctx context.Context, problems *diag.List) {
	c.reviewing.Do(func() {
		if public := c.Figures(ctx, new(diag.List)); !public.Reproduced {
			c.reviewed = c.recall(ctx, "review", "", func(problems *diag.List) *publish.Public {
				public.Review(ctx, c.Spec, problems)
				return nil
			})
		}
	})
	problems.Merge(&c.reviewed.problems)
}

// recall does a step of work on report.toml and the data, unless the preview remembers its result. Given
// spells out whatever else the result depends on.
func (c *Copy) recall(ctx context.Context, step, given string, work func(*diag.List) *publish.Public) computation {
	fsys, memory := c.site.files(), cmp.Or(c.site.Memory, new(Memory))
	files := slices.DeleteFunc(c.inputFiles(), func(name string) bool { return !source.Exists(fsys, name) })
	name, key := c.Report+" "+step, fmt.Sprint(c.specHash, files, given)
	result, _ := recall(&memory.figures, name, key, fsys, files, func() (fresh computation, err error) {
		fresh.public = work(&fresh.problems)
		return fresh, ctx.Err()
	})
	return result
}

// publishedInputs returns what the copy's version was computed from, if it is frozen or the site is its bundle.
// Otherwise Published is nil.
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
	bundle := c.Frozen.Bundle(in.Site)
	in.Site, in.Published = source.Overlay(in.Site, bundle, fromBundle), published
	in.Release = history.NewLibrary(bundle).Metrics // the site may have removed a quoted release since
	return in
}

// bundledMetrics returns the metrics of a site that is an unpacked bundle, if report.toml is still of their version,
// or else nil. Withheld figures cannot be computed anew, so they need the very report.toml that the bundle came with.
func bundledMetrics(site fs.FS, spec *spec.Spec, specHash string) *metrics.Metrics {
	if !paths.IsBundle(site) {
		return nil
	}
	data, _ := fs.ReadFile(site, paths.MetricsFile)
	m, err := engine.ParseMetrics(data)
	if err != nil || !publish.IsAsPublished(spec, m) {
		return nil
	}
	sums, _ := fs.ReadFile(site, paths.SumsFile)
	if m.FilesPublishedAs(metrics.FiguresOnly) != nil && !bytes.Contains(sums, []byte(specHash)) {
		return nil
	}
	return m
}

// inputFiles lists what the figures depend on: the report's files, their secrets and codebooks, and the logs of
// quoted reports or, with a min_count, of all.
func (c *Copy) inputFiles() []string {
	files := c.Spec.Files()
	for _, name := range c.Spec.CSVFiles() {
		csv := paths.DataFile(c.Report, name)
		files = append(files, publish.SaltFile(csv), codebook.File(csv))
	}
	for _, text := range slices.Sorted(maps.Keys(c.Spec.Quotations())) {
		if q, err := metrics.ParseQuotation(text); err == nil {
			files = append(files, release.LogFile(q.Report))
		}
	}
	if c.Spec.HidesCounts() {
		for _, report := range release.Reports(c.site.files(), new(diag.List)) {
			files = append(files, release.LogFile(report))
		}
	}
	return files
}

func (s Opener) inputs() engine.Inputs {
	return engine.Inputs{Site: s.files(), Release: history.NewLibrary(s.files()).Metrics, Progress: s.Progress}
}

// Metrics computes a report's figures for its author, whatever the state of its releases. A copy that equals its
// release or bundle gets the published figures. The result is nil if that fails.
func (s Opener) Metrics(ctx context.Context, report string, problems *diag.List) *metrics.Metrics {
	spec := spec.Read(s.files(), report, problems)
	if spec == nil {
		return nil
	}
	in := s.inputs()
	var differences diag.List
	isFrozen := release.Open(in.Site, report, &differences).Find(spec.Version) != nil
	if isFrozen || paths.IsBundle(in.Site) { // opening a draft would hash every release in vain
		if c := s.Open(ctx, report, &differences); c.Spec != nil && !differences.Failed() && !c.unchecked {
			in = c.publishedInputs(problems)
		}
	}
	in = withMinCountInputs(in, spec, s.Languages[0])
	var result *engine.Result
	switch {
	case in.Published != nil:
		result = publish.Reproduce(ctx, spec, in, problems).Result
	case spec.HasPublish():
		result = publish.Compute(ctx, spec, in, nil, problems).Result
	default:
		result = engine.Compute(ctx, spec, in, problems)
	}
	if problems.Failed() {
		return nil
	}
	return result.Metrics
}
