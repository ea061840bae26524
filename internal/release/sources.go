package release

import (
	"archive/zip"
	"errors"
	"io"
	"io/fs"

	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/source"
	"github.com/imprint/imprint/internal/urls"
)

// Source returns one of the files that the release was frozen from, by its path in
// the site. The data is nil if there was no such file.
func (r *Release) Source(fsys fs.FS, name string) ([]byte, error) {
	hash, was := r.Sources[name]
	if !was || r.Removed {
		return nil, nil
	}
	stored, data, err := r.readSource(fsys, name)
	if err != nil || Sum(data) != hash {
		return nil, diag.At(diag.Pos{File: r.Dir() + "/" + stored}, "this frozen file is missing or has changed; %s", restore)
	}
	return data, nil
}

// readSource reads a source from where it is stored: with a language that was added, or else in the bundle.
func (r *Release) readSource(fsys fs.FS, name string) (stored string, data []byte, err error) {
	for _, lang := range r.Languages() {
		if stored := SourcesDir(lang) + name; r.Files[stored] != "" {
			data, err := source.Bytes(fsys, r.Dir()+"/"+stored)
			return stored, data, err
		}
	}
	stored = DownloadsDir + urls.Bundle(r.Report, r.Version.Folder())
	file, err := source.Open(fsys, r.Dir()+"/"+stored)
	if err != nil {
		return stored, nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return stored, nil, err
	}
	at, ok := file.(io.ReaderAt)
	if !ok {
		return stored, nil, errors.ErrUnsupported
	}
	bundle, err := zip.NewReader(at, info.Size())
	if err == nil {
		data, err = source.Bytes(bundle, name)
	}
	return stored, data, err
}
