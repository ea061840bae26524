package release

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/outdir"
	"github.com/imprint/imprint/internal/project/urls"
)

// Publish adds the releases' pages and downloads to a built site's files, with all that OpenServed reads.
func (s *Shelf) Publish(fsys fs.FS, site outdir.Files) {
	for name, data := range map[string][]byte{logFile: []byte(s.log), signatureFile: s.signature} {
		if len(data) > 0 {
			site[urls.Shelf(s.Report)+name] = outdir.File{Data: data}
		}
	}
	for _, r := range s.Releases {
		if r.Removed {
			continue
		}
		dir, folder := r.Dir()+"/", r.Version.Folder()
		stored := func(name, hash string) outdir.File {
			file := outdir.Stored(fsys, dir+name)
			file.SHA256 = hash
			return file
		}
		for name, hash := range r.manifests {
			site[urls.Manifests(s.Report, folder)+name] = stored(name, hash)
		}
		for name, hash := range r.Files {
			place(site, s.Report, folder, name, stored(name, hash))
		}
	}
}

// PublishList adds the list of the reports that have releases, by which a verifier finds their logs.
func PublishList(shelves []*Shelf, site outdir.Files) {
	var list []byte
	for _, s := range shelves {
		if len(s.Releases) > 0 {
			list = append(list, s.Report+"\n"...)
		}
	}
	if list != nil {
		site[urls.Shelves] = outdir.File{Data: list}
	}
}

// PublishDraft adds a draft's files, named by their paths in a release, to a built site's.
func PublishDraft(report string, draft, site outdir.Files) {
	for name, file := range draft {
		place(site, report, urls.Draft, name, file)
	}
}

// place puts a file, or its hash, at the path where a site serves it, given its name in the version's folder. The
// sources of an added language are kept for the record only, and not served.
func place[F any](site map[string]F, report, folder, name string, file F) {
	switch first, rest, _ := strings.Cut(name, "/"); {
	case first+"/" == DownloadsDir:
		site[urls.Downloads(report, folder)+rest] = file
	case !strings.HasPrefix(first, sourcesPrefix):
		site[urls.Version(first, report, folder)+rest] = file
	}
}

// A Fetcher returns the file at a path from a site's root. Its error has the file's
// address, and is fs.ErrNotExist if the site lacks it.
type Fetcher func(path string) ([]byte, error)

// OpenServed reads back the log, signature and manifests that Publish gave the live site at base. Of a removed
// release, only the version is known.
func OpenServed(base, report string, fetch Fetcher) (*Shelf, error) {
	dir := urls.Shelf(report)
	text, err := fetch(dir + logFile)
	if err != nil {
		return nil, err
	}
	s := &Shelf{Report: report, dir: base + dir, log: string(text), logged: map[string]bool{}}
	s.signature, err = fetch(dir + signatureFile)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	entries, err := parseLog(s.dir+logFile, s.log)
	if err != nil {
		return nil, err
	} else if entries == nil {
		return nil, diag.At(s.at(logFile), "the log is empty; deploy the site again")
	}
	manifest := func(e entry) (*Manifest, error) {
		removes := func(other entry) bool { return other.action == actionRemove && other.version == e.version }
		if slices.ContainsFunc(entries, removes) {
			return &Manifest{Report: report, Version: e.version, Files: hashes{}, Sources: hashes{}}, nil
		}
		path := urls.Manifests(report, e.version.Folder()) + manifestName(e.language)
		data, err := fetch(path)
		if err != nil {
			return nil, err
		} else if Sum(data) != e.hash {
			return nil, errorIn(base+path,
				"changed: this is not the manifest that the log names; deploy the site again")
		}
		return parseManifest(base+path, data, report, e)
	}
	for _, e := range entries {
		if err := s.apply(e, manifest); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// Addresses returns the SHA-256 of each of the release's files that a site serves, by its path from the site's root.
func (r *Release) Addresses() map[string]string {
	byPath := hashes{}
	for name, hash := range r.Files {
		place(byPath, r.Report, r.Version.Folder(), name, hash)
	}
	return byPath
}
