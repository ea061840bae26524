package engine

import (
	"cmp"
	"context"
	"io/fs"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/paths"
)

// This file computes a version again from what its bundle holds. An extract lacks the columns that no figure
// uses and the rows outside where, so what depends on those is taken from the published metrics.

// narrowToExtracts leaves out what extracts cannot serve, if the published metrics have any.
func (p *program) narrowToExtracts() {
	p.fromExtracts = p.published != nil && p.published.FilesPublishedAs(metrics.UsedPart) != nil
	if !p.fromExtracts {
		return
	}
	narrow := *p.Spec
	narrow.dataset.require, narrow.groups = nil, slices.Clone(p.groups)
	for i, g := range narrow.groups {
		if g.Form == "each" && !p.published.Uses(g.name) {
			unread := *g
			unread.broken, narrow.groups[i] = true, &unread
		}
	}
	p.Spec = &narrow
}

// publishedFile returns the published record of a CSV file, which is zero for a new version.
func (p *program) publishedFile(name string) metrics.File {
	if p.published == nil {
		return metrics.File{}
	}
	return p.published.Files()[name]
}

// readCSV reads the dataset or a side table, or the extract that stands in its place.
func (p *program) readCSV(ctx context.Context, fsys fs.FS, name string, o dataset.Options) (*dataset.Table, error) {
	o.EarlyRules = p.early
	if x := p.publishedFile(name).Extract; x != nil {
		o.Dialect, o.Extract, o.Key, o.Watch = x.Dialect, true, nil, nil
	}
	return dataset.Read(ctx, fsys, paths.DataFile(p.Report, name), o)
}

// record is what the metrics say of a CSV file that was read. Of a new version it has the
// plain hash, whatever publish is: package publish decides what becomes of that.
func (p *program) record(name string, read metrics.File) metrics.File {
	published := p.publishedFile(name)
	switch {
	case published.Extract != nil:
		x := *published.Extract
		x.SHA256, x.Rows, x.Columns = read.SHA256, read.Rows, read.Columns
		published.Extract = &x
		return published
	case published.Publish.Withholds():
		read.SHA256, read.Salted = "", published.Salted
	}
	read.Publish = cmp.Or(p.PublishOf(name), published.Publish)
	return read
}

// extract returns the dataset's, if that is what was read.
func (e *engine) extract() *metrics.Extract { return e.publishedFile(e.dataset.Name).Extract }

// Restore returns a published version's figures without computing them, since some of its data is withheld.
// It reads only the files that the bundle holds: to describe them, and for the rows that readers can browse.
func Restore(ctx context.Context, spec *Spec, in Inputs, problems *diag.List) *Result {
	r := Compute(ctx, spec, in, new(diag.List)) // whatever needs a withheld file fails
	r.Metrics, r.Columns, r.Refuted = in.Published, nil, nil
	r.Complete = problems.Passes(func() { r.Shapes = spec.readShapes(in.Site, problems) })
	return r
}
