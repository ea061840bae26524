package assemble

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"path"
	"slices"
	"sync"

	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/outdir"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/project/urls"
	"github.com/imprint/imprint/internal/render/bundle"
	"github.com/imprint/imprint/internal/render/page"
	"github.com/imprint/imprint/internal/store/release"
)

// largestDownload is the size in bytes of the largest file that all the usual hosts take.
const largestDownload = 25 << 20

// addDownloads adds the files that belong to no language.
func (m *maker) addDownloads(ctx context.Context, files outdir.Files) (page.Bundle, error) {
	b, err := m.bundle()
	if err != nil {
		return page.Bundle{}, err
	}
	zipName := urls.Bundle(m.Report, urls.Draft)
	if m.purpose == Release {
		zipName = urls.Bundle(m.Report, m.Spec.Version.Folder())
	}
	zip := sync.OnceValues(func() ([]byte, error) { return b.Zip(ctx) })
	zipHash := sync.OnceValue(func() string { data, _ := zip(); return release.Sum(data) })
	files[release.DownloadsDir+zipName] = outdir.Lazy(zip)
	files[release.DownloadsDir+paths.MetricsFile] = outdir.File{Data: b.MetricsJSON}
	sums := bundle.SumsLine(release.Sum(b.MetricsJSON), paths.MetricsFile)
	dataset := m.datasetDownload(zipName)
	if dataset != "" {
		bundled, _ := m.result.Metrics.Dataset.Bundled()
		files[release.DownloadsDir+dataset] = m.result.Data[paths.DataFile(m.Report, m.result.Metrics.Dataset.Name)]
		sums += bundle.SumsLine(bundled.SHA256, dataset)
	}
	files[release.DownloadsDir+paths.SumsFile] = outdir.Lazy(func() ([]byte, error) {
		_, err := zip()
		return []byte(bundle.SumsLine(zipHash(), zipName) + sums), err
	})
	if m.purpose == Preview {
		return page.Bundle{Dataset: dataset}, nil
	}
	data, err := zip()
	if m.purpose == Release {
		checkBundleSize(len(data), m.placeOf(paths.DataFile(m.Report, m.result.Metrics.Dataset.Name)), m.Problems)
	}
	return page.Bundle{Size: int64(len(data)), SHA256: zipHash(), Dataset: dataset}, err
}

// bundle gathers what the zip file holds, and notes its sources in the manifest.
func (m *maker) bundle() (bundle.Bundle, error) {
	computed := m.result.Metrics
	b := bundle.Bundle{
		Config: *m.Config, Spec: m.Spec, Result: m.result.Result, MetricsJSON: metrics.JSON(computed), Work: m.pages[0].Work,
		Files: maps.Clone(m.result.Data), Early: m.early,
	}
	b.Config.BaseURL, b.Config.Languages = m.manifest.BaseURL, slices.Compact(slices.Concat([]string{m.SourceLang}, m.languages))
	for i, lang := range m.languages {
		for name, data := range m.pages[i].Files {
			b.Files[path.Join(path.Dir(name), lang, path.Base(name))] = outdir.File{Data: data}
		}
	}
	for name, file := range computed.Files() {
		m.manifest.Sources[paths.DataFile(m.Report, name)] = cmp.Or(file.SHA256, file.Salted)
	}
	return b, errors.Join(m.addOwnSources(b.Files), m.addOtherSources(b.Files))
}

// datasetDownload returns the name among the downloads of the dataset's own file, or of its extract. It
// is empty if the file is withheld or too large, or would take the place of another.
func (m *maker) datasetDownload(zipName string) string {
	dataset := m.result.Metrics.Dataset
	name := path.Base(dataset.Name)
	size, public := m.result.Sizes[paths.DataFile(m.Report, dataset.Name)]
	if !public || size > largestDownload || fold.NewSet(zipName, paths.MetricsFile, paths.SumsFile, urls.Index).Has(name) {
		return ""
	}
	return name
}
