// Package publish decides what may leave a site. A version is made from the Public that Compute returns and from the
// form that Source gives each other source, and never from a CSV file or a source itself. Static does the same for
// the files in static/, and Fingerprint for the hashes in a manifest. Start with Compute.
//
// With publish = "used", the figures are computed a second time, from the extracts alone, and that result is
// the one shown. So no page, table or download can hold anything of the file that the extract lacks.
package publish

import (
	"bytes"
	"cmp"
	"context"
	"io/fs"
	"maps"
	"slices"
	"testing/fstest"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/outdir"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/compute/engine"
	"github.com/imprint/imprint/internal/compute/spec"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/paths"
)

// Public is all that a version may show of its data. Files are named by their paths in the site.
type Public struct {
	*engine.Result
	Data       outdir.Files      // the CSV files that the bundle holds, whole or as extracts
	Sizes      map[string]int64  // of the files in Data, in bytes
	NewSalts   map[string][]byte // the secrets that freeze must save
	Reproduced bool              // the figures are those of a release

	site     fs.FS // with each extract in place of its file
	extracts fstest.MapFS
	consent  []*consentColumn
}

// Compute computes a new version. A withheld file that has no secret yet gets newSalt, or no hash if that is nil.
// Until the author sets publish, all files are withheld.
func Compute(ctx context.Context, spec *spec.Spec, in engine.Inputs, newSalt []byte, problems *diag.List) *Public {
	p := &Public{NewSalts: map[string][]byte{}, extracts: fstest.MapFS{}}
	in.WithholdUnchosen = true
	p.Result = engine.Compute(ctx, spec, in, problems)
	for name, file := range p.Metrics.Files() {
		path := paths.DataFile(spec.Report, name)
		secret, err := ReadSalt(in.Site, path)
		problems.Add(diag.Pos{}, err)
		file.Publish = cmp.Or(spec.PublishOf(name), metrics.FiguresOnly)
		if file.Publish.Withholds() && secret == nil && newSalt != nil {
			secret, p.NewSalts[SaltFile(path)] = newSalt, newSalt
		}
		plain, salted := file.SHA256, SaltedHash(secret, file.SHA256)
		if file.Publish.Withholds() {
			file.SHA256, file.Salted, file.OtherHash = "", salted, plain
		} else {
			file.OtherHash = salted
		}
		if used := p.Used[name]; used.Table != nil {
			data, dialect := used.Table.Extract(used.Columns, used.Rows.Rows())
			p.extracts[path] = &fstest.MapFile{Data: data}
			file.Extract = &metrics.Extract{Dialect: dialect, Drawn: used.Drawn, Clusters: used.Clusters}
		}
		p.Metrics.SetFile(name, file)
	}
	p.readConsent()
	if !spec.HasPublish() {
		p.Browsed = nil
	}
	if p.Metrics.FilesPublishedAs(metrics.UsedPart) != nil {
		p.computeFromExtracts(ctx, spec, in, problems)
	}
	p.Used, p.Behind = nil, nil
	return p.In(in.Site)
}

// computeFromExtracts replaces the result by one computed from the extracts of publish = "used", which must have the
// same cells. Reading the extracts also gives each metrics.Extract its hash and size.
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
		problems.Errorf(spec.Main().Pos("publish"),
			`the extract does not give the figures that the whole file gives, so no reader could check them; choose publish = "figures", and report this as a fault of Imprint`)
		p.Complete = false
		return
	}
	for name, file := range again.Metrics.Files() {
		file.OtherHash = p.Metrics.Files()[name].OtherHash
		again.Metrics.SetFile(name, file)
	}
	again.Columns, again.NamedCells, p.Result = p.Columns, p.NamedCells, again
}

// Reproduce returns the figures of a published version. in.Site must hold the files of its bundle.
func Reproduce(ctx context.Context, spec *spec.Spec, in engine.Inputs, problems *diag.List) *Public {
	p := &Public{Reproduced: true}
	if in.Published.FilesPublishedAs(metrics.FiguresOnly) != nil {
		p.Result = engine.Restore(ctx, spec, in, problems)
	} else {
		p.Result = engine.Compute(ctx, spec, in, problems)
	}
	return p.In(in.Site)
}

// IsAsPublished reports whether a report.toml has the report, version and choices of publish that m records.
func IsAsPublished(spec *spec.Spec, m *metrics.Metrics) bool {
	for name, file := range m.Files() {
		unchosen := spec.PublishOf(name) == "" && file.Publish == metrics.FiguresOnly
		if spec.PublishOf(name) != file.Publish && !unchosen {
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
