package release

import (
	"archive/zip"
	"errors"
	"io"
	"io/fs"

	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/project/urls"
)

func (r *Release) bundleName() string {
	return DownloadsDir + urls.Bundle(r.Report, r.Version.Folder())
}

// Bundle returns the files in the release's bundle. The zip file is open only while one of them is.
func (r *Release) Bundle(site fs.FS) fs.FS { return zipped{site, r.Dir() + "/" + r.bundleName()} }

type zipped struct {
	site fs.FS
	name string
}

func (z zipped) Open(name string) (fs.File, error) {
	archive, err := source.Open(z.site, z.name)
	if err != nil {
		return nil, err
	}
	file, err := openInside(archive, name)
	if err != nil {
		archive.Close()
		return nil, err
	}
	return zippedFile{file, archive}, nil
}

func openInside(archive fs.File, name string) (fs.File, error) {
	info, err := archive.Stat()
	if err != nil {
		return nil, err
	}
	at, ok := archive.(io.ReaderAt)
	if !ok {
		return nil, errors.ErrUnsupported
	}
	files, err := zip.NewReader(at, info.Size())
	if err != nil {
		return nil, err
	}
	return files.Open(name)
}

type zippedFile struct {
	fs.File
	archive io.Closer
}

func (f zippedFile) Close() error { return errors.Join(f.File.Close(), f.archive.Close()) }
