package release

import (
	"io/fs"
	"strings"

	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/layout"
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

// WarnOfLost names the releases that were among the files of the last build, and
// are not among those of this one. One that went with its log leaves no other trace.
func WarnOfLost(last []string, now output.Files, problems *diag.List) {
	for _, name := range last {
		status, isStatus := strings.CutPrefix(name, urls.StatusDir)
		if _, kept := now[name]; isStatus && !kept {
			lost := diag.Pos{File: layout.ReleasesDir + "/" + strings.TrimSuffix(status, ".css")}
			problems.Warnf(lost, "the last build published this release, and it is gone; restore it before you deploy, or links to it will break")
		}
	}
}
