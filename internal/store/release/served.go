package release

import (
	"errors"
	"io/fs"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/project/urls"
)

// This file reads a shelf back from what Publish gave a site.

// A Fetcher returns the file at a path from a site's root. Its error has the file's
// address, and is fs.ErrNotExist if the site lacks it.
type Fetcher func(path string) ([]byte, error)

// OpenServed reads the log, signature and manifests of a site at an address. A removed release has only its version.
func OpenServed(base, report string, fetch Fetcher) (*Shelf, error) {
	s := &Shelf{Report: report, logged: map[string]bool{}, served: base + urls.Shelf(report)}
	text, err := fetch(urls.Shelf(report) + logFile)
	if err != nil {
		return nil, err
	}
	s.log = log(text)
	s.signature, err = fetch(urls.Shelf(report) + signatureFile)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	entries, err := s.log.entries(s.at(logFile).File)
	if err != nil {
		return nil, err
	} else if entries == nil {
		return nil, diag.At(s.at(logFile), "the log is empty; deploy the site again")
	}
	manifest := func(e entry) (*Manifest, error) {
		if slices.ContainsFunc(entries, func(other entry) bool { return other.action == actionRemove && other.version == e.version }) {
			return &Manifest{Report: report, Version: e.version, Files: map[string]string{}, Sources: map[string]string{}}, nil
		}
		path := urls.Manifests(report, e.version.Folder()) + manifestName(e.language)
		data, err := fetch(path)
		if err != nil {
			return nil, err
		} else if Sum(data) != e.hash {
			return nil, diag.At(diag.Pos{File: base + path}, "changed: this is not the manifest that the log names; deploy the site again")
		}
		return parseManifest(data, diag.Pos{File: base + path}, report, e)
	}
	for i, e := range entries {
		if err := s.apply(e, diag.Pos{File: s.at(logFile).File, Line: i + 1}, manifest); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// Addresses returns the SHA-256 of each of the release's files that a site serves, by its path from the site's root.
func (r *Release) Addresses() map[string]string {
	hashes := map[string]string{}
	for name, hash := range r.Files {
		if path, served := address(r.Report, r.Version.Folder(), name); served {
			hashes[path] = hash
		}
	}
	return hashes
}
