package assemble

import (
	"io/fs"
	"path"

	"github.com/imprint/imprint/internal/project/urls"
	"github.com/imprint/imprint/internal/render/page"
	"github.com/imprint/imprint/internal/store/release"
)

// This file adds languages to a release, whose downloads can no longer change.

// releasedBundle identifies the bundle of the release that the languages join.
func (m *maker) releasedBundle() (page.Bundle, error) {
	name := release.DownloadsDir + urls.Bundle(m.Report, m.Spec.Version.Folder())
	info, err := fs.Stat(m.Files.FS, m.Frozen.Dir()+"/"+name)
	if err != nil {
		return page.Bundle{}, err
	}
	return page.Bundle{Size: info.Size(), SHA256: m.Frozen.Files[name], Dataset: m.releasedDataset()}, nil
}

// releasedDataset returns the dataset's name among the release's downloads, or "" if they lack it.
func (m *maker) releasedDataset() string {
	dataset := m.result.Metrics.Dataset
	bundled, ok := dataset.Bundled()
	if name := path.Base(dataset.Name); ok && m.Frozen.Files[release.DownloadsDir+name] == bundled.SHA256 {
		return name
	}
	return ""
}
