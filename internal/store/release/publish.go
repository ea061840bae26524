package release

import (
	"io/fs"
	"strings"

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
			if path, served := address(s.Report, folder, name); served {
				site[path] = stored(name, hash)
			}
		}
	}
}

// PublishList adds the list by which a reader finds the logs, if there are any.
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
		if path, served := address(report, urls.Draft, name); served {
			site[path] = file
		}
	}
}

// address returns where a site serves a file of a version, which has a name in the version's
// folder. The sources of an added language are kept for the record only, and not served.
func address(report, folder, name string) (path string, served bool) {
	switch first, rest, _ := strings.Cut(name, "/"); {
	case strings.HasPrefix(first, sourcesPrefix):
		return "", false
	case first+"/" == DownloadsDir:
		return urls.Downloads(report, folder) + rest, true
	default:
		return urls.Version(first, report, folder) + rest, true
	}
}
