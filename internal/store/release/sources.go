package release

import (
	"archive/zip"
	"context"
	"errors"
	"io"
	"io/fs"

	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/project/urls"
)

const sourcesPrefix = "sources."

// SourcesDir is the folder in a release that holds an added language's sources.
func SourcesDir(lang string) string { return sourcesPrefix + lang + "/" }

// Source returns a file that the release was frozen from, as it was published. The name is the file's path in the
// site. The data is nil if the release had no such source, or was removed.
func (r *Release) Source(fsys fs.FS, name string) ([]byte, error) {
	hash, was := r.Sources[name]
	if !was || r.Removed {
		return nil, nil
	}
	// A source is stored with the language that added it, or else in the bundle.
	stored, holder, path := r.bundlePath(), r.Bundle(fsys), name
	for _, lang := range r.Languages() {
		if added := SourcesDir(lang) + name; r.Files[added] != "" {
			stored = r.Dir() + "/" + added
			holder, path = fsys, stored
			break
		}
	}
	data, err := source.Bytes(holder, path)
	if err != nil || Sum(data) != hash {
		return nil, missingOrChanged(stored)
	}
	return data, nil
}

// CheckSource returns an error if a source in the working copy is not as the release froze it.
func (r *Release) CheckSource(ctx context.Context, fsys fs.FS, name string, hash Hasher) error {
	spec := paths.SpecFile(r.Report)
	remedy := "restore it, or raise version in " + spec + " to start the next release"
	frozen, was := r.Sources[name]
	switch exists := source.Exists(fsys, name); {
	case !was && !exists:
		return nil
	case !was:
		return errorIn(name, "version %s was frozen without this file; delete it, or raise version in %s",
			r.Version, spec)
	case !exists:
		return errorIn(name, "version %s was frozen with this file, which is now missing; %s", r.Version, remedy)
	}
	sum, err := hash(ctx, fsys, name)
	if err != nil || sum == frozen {
		return err
	}
	message := "this file has changed since version " + r.Version.String() + " was frozen; " + remedy
	return mismatch(fsys, name, frozen, message)
}

func (r *Release) bundlePath() string {
	return r.Dir() + "/" + DownloadsDir + urls.Bundle(r.Report, r.Version.Folder())
}

// Bundle returns the files in the release's bundle. The zip file is open only while one of them is.
func (r *Release) Bundle(site fs.FS) fs.FS { return zipped{site, r.bundlePath()} }

// A zipped is the files inside a zip file of the site.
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
