package bundle

import (
	"archive/zip"
	"context"
	"io"
	"io/fs"

	"github.com/imprint/imprint/internal/base/outdir"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/compute/python"
	"github.com/imprint/imprint/internal/compute/spec"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/paths"
)

// Early holds those files of a bundle that need no figure and no page: the CSV
// files that are published whole, and the script. They take most of the time to compress, and
// so are packed while the rest is being made.
type Early struct {
	done   chan struct{}
	packed map[string]packedFile // empty if anything failed; Zip then meets the failure itself
}

type packedFile struct {
	entry *zip.File
	hash  string
}

// PackEarly starts to pack a report's early files. Cancel ctx if they turn out not to be needed.
func PackEarly(ctx context.Context, site fs.FS, spec *spec.Spec) *Early {
	files := outdir.Files{}
	files.Add("", python.Files())
	for _, file := range spec.CSVFiles() {
		if name := paths.DataFile(spec.Report, file); spec.Dataset.PublishOf(file) == metrics.WholeFile {
			files[name] = outdir.File{Open: func() (io.ReadCloser, error) { return source.Open(site, name) }}
		}
	}
	e := &Early{done: make(chan struct{})}
	go func() {
		defer close(e.done)
		e.packed = packAll(ctx, files, spec.Date)
	}()
	return e
}

// packAll packs files into a zip file of their own, from which they can be copied as they are.
func packAll(ctx context.Context, files outdir.Files, date string) map[string]packedFile {
	p, hashes := newPacker(date), map[string]string{}
	for name, file := range files {
		hash, err := p.add(ctx, name, file)
		if err != nil {
			return nil
		}
		hashes[name] = hash
	}
	archive, err := p.finish()
	if err != nil {
		return nil
	}
	packed := map[string]packedFile{}
	for _, entry := range archive.File {
		packed[entry.Name] = packedFile{entry, hashes[entry.Name]}
	}
	return packed
}

// file waits for the packing, and returns a file if it is among the early ones. A nil Early has none.
func (e *Early) file(name string) (packedFile, bool) {
	if e == nil {
		return packedFile{}, false
	}
	<-e.done
	file, ok := e.packed[name]
	return file, ok
}
