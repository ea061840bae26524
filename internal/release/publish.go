package release

import (
	"io/fs"
	"strings"

	"github.com/imprint/imprint/internal/output"
	"github.com/imprint/imprint/internal/urls"
)

// Publish adds the releases' pages and downloads to a built site's files.
func (s *Shelf) Publish(fsys fs.FS, site output.Files) {
	for _, r := range s.Releases {
		if r.Removed {
			continue
		}
		dir, folder := r.Dir()+"/", r.Version.Folder()
		for name, hash := range r.Files {
			file := output.Stored(fsys, dir+name)
			file.SHA256 = hash
			publish(site, s.Report, folder, name, file)
		}
	}
}

// PublishDraft adds a draft's files, named by their paths in a release, to a built site's.
func PublishDraft(report string, draft, site output.Files) {
	for name, file := range draft {
		publish(site, report, urls.Draft, name, file)
	}
}

// publish puts one file of a version at its address.
func publish(site output.Files, report, folder, name string, file output.File) {
	switch first, rest, _ := strings.Cut(name, "/"); {
	case strings.HasPrefix(first, sourcesPrefix): // kept for the record only
	case first+"/" == DownloadsDir:
		site[urls.Downloads(report, folder)+rest] = file
	default:
		site[urls.Version(first, report, folder)+rest] = file
	}
}
