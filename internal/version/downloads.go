package version

import (
	"io/fs"
	"path"

	"github.com/imprint/imprint/internal/bundle"
	"github.com/imprint/imprint/internal/fold"
	"github.com/imprint/imprint/internal/layout"
	"github.com/imprint/imprint/internal/output"
	"github.com/imprint/imprint/internal/release"
	"github.com/imprint/imprint/internal/urls"
)

// largestDownload is the size in bytes of the largest file that all the usual hosts take.
const largestDownload = 25 << 20

// datasetDownload returns the dataset's own file and its name among the downloads. The
// name is empty if the file is too large, or would take the place of another.
func (m *maker) datasetDownload(zipName string) (string, output.File) {
	dataset := m.result.Metrics.Dataset
	name, stored := path.Base(dataset.Name), layout.DataFile(m.Report, dataset.Name)
	info, err := fs.Stat(m.Files.FS, stored) // the bundle reports an error
	if err != nil || info.Size() > largestDownload || fold.NewSet(zipName, bundle.MetricsFile, bundle.SumsFile, urls.Index).Has(name) {
		return "", output.File{}
	}
	return name, output.Pinned(m.Files.FS, stored, dataset.SHA256)
}

// releasedDataset returns that name in the release that languages join, if it has the file.
func (m *maker) releasedDataset() string {
	dataset := m.result.Metrics.Dataset
	if name := path.Base(dataset.Name); m.Frozen.Files[release.DownloadsDir+name] == dataset.SHA256 {
		return name
	}
	return ""
}
