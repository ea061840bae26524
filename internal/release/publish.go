package release

import (
	"io/fs"
	"strings"

	"github.com/imprint/imprint/internal/output"
	"github.com/imprint/imprint/internal/urls"
)

// Publish adds the releases' pages and downloads to a built site's files, with all that OpenServed reads.
func (s *Shelf) Publish(fsys fs.FS, site output.Files) {
	for name, data := range map[string][]byte{logFile: []byte(s.log), signatureFile: s.signature} {
		if len(data) > 0 {
			site[urls.Shelf(s.Report)+name] = output.File{Data: data}
		}
	}
	for _, r := range s.Releases {
		if r.Removed {
			continue
		}
		dir, folder := r.Dir()+"/", r.Version.Folder()
		stored := func(name, hash string) output.File {
			file := output.Stored(fsys, dir+name)
			file.SHA256 = hash
			return file
		}
		for name, hash := range r.manifests {
			site[urls.Manifests(s.Report, folder)+name] = stored(name, hash)
		}
		for name, hash := range r.Files {
			publish(site, s.Report, folder, name, stored(name, hash))
		}
	}
}

// PublishList adds the list by which a reader finds the logs, if there are any.
func PublishList(shelves []*Shelf, site output.Files) {
	var list []byte
	for _, s := range shelves {
		if len(s.Releases) > 0 {
			list = append(list, s.Report+"\n"...)
		}
	}
	if list != nil {
		site[urls.Shelves] = output.File{Data: list}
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
