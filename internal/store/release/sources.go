package release

import (
	"context"
	"io/fs"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/project/paths"
)

const sourcesPrefix = "sources."

// SourcesDir is the folder in a release that holds an added language's sources.
func SourcesDir(lang string) string { return sourcesPrefix + lang + "/" }

// Source returns one of the files that the release was frozen from, as it was published, by its path in
// the site. The data is nil if there was no such file.
func (r *Release) Source(fsys fs.FS, name string) ([]byte, error) {
	hash, was := r.Sources[name]
	if !was || r.Removed {
		return nil, nil
	}
	stored, data, err := r.readSource(fsys, name)
	if err != nil || Sum(data) != hash {
		return nil, missingOrChanged(r.Dir() + "/" + stored)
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
	data, err = source.Bytes(r.Bundle(fsys), name)
	return r.bundleName(), data, err
}

// CheckSource reports how a source of the working copy differs from the one
// that the release was frozen from, if it does.
func (r *Release) CheckSource(ctx context.Context, fsys fs.FS, name string, hash Hasher) error {
	remedy := "restore it, or raise version in " + paths.SpecFile(r.Report) + " to start the next release"
	frozen, was := r.Sources[name]
	var message string
	switch exists := source.Exists(fsys, name); {
	case !was && !exists:
		return nil
	case !was:
		message = "version " + r.Version.String() + " was frozen without this file; delete it, or raise version in " + paths.SpecFile(r.Report)
	case !exists:
		message = "version " + r.Version.String() + " was frozen with this file, which is now missing; " + remedy
	default:
		sum, err := hash(ctx, fsys, name)
		if err != nil || sum == frozen {
			return err
		}
		message = explain(fsys, name, frozen, "this file has changed since version "+r.Version.String()+" was frozen; "+remedy)
	}
	return diag.At(diag.Pos{File: name}, "%s", message)
}
