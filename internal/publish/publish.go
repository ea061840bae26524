// Package publish decides what may leave a site. A version is made from the Public that it returns and
// from the forms that it gives each source, and never from a CSV file or a source itself.
//
// With publish = "used", the figures are computed a second time, from the extracts alone, and that result is
// the one shown. So no page, table or download can hold anything of the file that the extract lacks.
package publish

import (
	"cmp"
	"context"
	"io/fs"
	"maps"
	"slices"
	"testing/fstest"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/outdir"
	"github.com/imprint/imprint/internal/compute/engine"
	"github.com/imprint/imprint/internal/compute/spec"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/publish/personal"

	"github.com/imprint/imprint/internal/base/source"
)

// Public is all that a version may show of its data.
type Public struct {
	*engine.Result
	// Data has the CSV files that the bundle holds, whole or as extracts, by their paths in the site.
	Data  outdir.Files
	Sizes map[string]int64 // of those, in bytes
	// NewSalts has the secrets that freeze must save, by their paths in the site.
	NewSalts map[string][]byte
	// Reproduced says that the figures are those of a release.
	Reproduced bool

	site     fs.FS // with the extracts
	extracts fstest.MapFS
	refusals map[string][]personal.Finding // among the rows of each extract, by file name
}

// Compute computes a new version. A withheld file that has no secret yet gets newSalt; without that, it has no hash.
// Until the author sets publish, all files are withheld.
func Compute(ctx context.Context, spec *spec.Spec, in engine.Inputs, newSalt []byte, problems *diag.List) *Public {
	p := &Public{Result: engine.Compute(ctx, spec, in, problems), NewSalts: map[string][]byte{}, extracts: fstest.MapFS{}, refusals: map[string][]personal.Finding{}}
	for name, file := range p.Metrics.Files() {
		path := paths.DataFile(spec.Report, name)
		secret, err := ReadSalt(in.Site, path)
		problems.Add(diag.Pos{}, err)
		file.Publish = cmp.Or(spec.Dataset.PublishOf(name), metrics.FiguresOnly)
		if file.Publish.Withholds() && secret == nil && newSalt != nil {
			secret, p.NewSalts[SaltFile(path)] = newSalt, newSalt
		}
		file.Unpublished = SaltedHash(secret, file.SHA256)
		if file.Publish.Withholds() {
			file.SHA256, file.Salted, file.Unpublished = "", file.Unpublished, file.SHA256
		}
		if used := p.Used[name]; used.Table != nil {
			p.extracts[path], file.Extract = extractOf(used)
			p.refusals[name] = refusalsIn(used)
		}
		p.Metrics.SetFile(name, file)
	}
	if p.Metrics.Withholds() {
		p.Metrics.ForgetUnusedGroups()
	}
	if !spec.HasPublish() {
		p.Browsed = nil
	}
	if p.Metrics.FilesPublishedAs(metrics.UsedPart) != nil {
		p.computeFromExtracts(ctx, spec, in, problems)
	}
	p.Used = nil
	return p.In(in.Site)
}

// Reproduce returns the figures of a published version. The site holds the files of its bundle.
func Reproduce(ctx context.Context, spec *spec.Spec, in engine.Inputs, problems *diag.List) *Public {
	p := &Public{Reproduced: true}
	if in.Published.FilesPublishedAs(metrics.FiguresOnly) != nil {
		p.Result = engine.Restore(ctx, spec, in, problems)
	} else {
		p.Result = engine.Compute(ctx, spec, in, problems)
	}
	return p.In(in.Site)
}

// IsAsPublished reports whether a report.toml is of the version that some metrics are of, with the same choices of publish.
func IsAsPublished(spec *spec.Spec, m *metrics.Metrics) bool {
	for name, file := range m.Files() {
		unchosen := spec.Dataset.PublishOf(name) == "" && file.Publish == metrics.FiguresOnly
		if spec.Dataset.PublishOf(name) != file.Publish && !unchosen {
			return false
		}
	}
	return m.Report == spec.Report && m.Version == spec.Version
}

func (p *Public) withExtracts(site fs.FS) fs.FS {
	return source.Overlay(site, p.extracts, slices.Collect(maps.Keys(p.extracts)))
}

// In returns a copy whose Data is read from a site, so that one result can serve several jobs.
func (p Public) In(site fs.FS) *Public {
	site = p.withExtracts(site)
	p.site, p.Data, p.Sizes = site, outdir.Files{}, map[string]int64{}
	for name, file := range p.Metrics.Files() {
		path := paths.DataFile(p.Metrics.Report, name)
		bundled, ok := file.Bundled()
		if !ok {
			continue
		}
		p.Data[path] = outdir.Pinned(site, path, bundled.SHA256)
		if info, err := fs.Stat(site, path); err == nil { // reading it reports an error
			p.Sizes[path] = info.Size()
		}
	}
	return &p
}
