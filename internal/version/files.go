package version

import (
	"cmp"
	"context"
	"io/fs"
	"maps"
	"path"
	"slices"
	"sync"

	"github.com/imprint/imprint/internal/bundle"
	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/layout"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/output"
	"github.com/imprint/imprint/internal/page"
	"github.com/imprint/imprint/internal/release"
	"github.com/imprint/imprint/internal/source"
	"github.com/imprint/imprint/internal/urls"
)

// files lists every file of the version, by its path in the release:
//
//	downloads/       the bundle, metrics.json, SHA256SUMS and the dataset
//	<lang>/          a page and the files beside it, which page.Report.Finish lists, and the extras
//	sources.<lang>/  in place of downloads/, for a language that joins a release
//
// The pages come last, since they show the bundle's size and hash.
func (m *maker) files(ctx context.Context) output.Files {
	files := output.Files{}
	var zip page.Bundle
	var err error
	switch {
	case m.Problems.Failed(): // the pages are still finished, for the mistakes in their templates
	case m.joinsRelease():
		zip, err = m.releasedBundle()
		err = cmp.Or(err, m.addSources(files))
	default:
		zip, err = m.addDownloads(ctx, files)
	}
	m.Problems.Add(diag.Pos{}, err)
	finished := make([]map[string][]byte, len(m.pages))
	m.InLanguages(m.languages, func(i int, _ *page.Renderer) { finished[i] = m.pages[i].Finish(zip) })
	for i, lang := range m.languages {
		files.Add(lang+"/", finished[i])
	}
	m.addExtras(ctx, files)
	return files
}

// addDownloads adds the files that belong to no language.
func (m *maker) addDownloads(ctx context.Context, files output.Files) (page.Bundle, error) {
	b := m.bundle()
	m.manifest.Sources = b.Sources
	zipName := urls.Bundle(m.Report, urls.Draft)
	if m.purpose == Release {
		zipName = urls.Bundle(m.Report, m.Spec.Version.Folder())
	}
	zip := sync.OnceValues(func() ([]byte, error) { return b.Zip(ctx) })
	zipHash := sync.OnceValue(func() string { data, _ := zip(); return release.Sum(data) })
	files[release.DownloadsDir+zipName] = output.Lazy(zip)
	files[release.DownloadsDir+bundle.MetricsFile] = output.File{Data: b.MetricsJSON}
	sums := bundle.SumsLine(release.Sum(b.MetricsJSON), bundle.MetricsFile)
	dataset, file := m.datasetDownload(zipName)
	if dataset != "" {
		files[release.DownloadsDir+dataset] = file
		sums += bundle.SumsLine(m.result.Metrics.Dataset.SHA256, dataset)
	}
	files[release.DownloadsDir+bundle.SumsFile] = output.Lazy(func() ([]byte, error) {
		_, err := zip()
		return []byte(bundle.SumsLine(zipHash(), zipName) + sums), err
	})
	if m.purpose == Preview {
		return page.Bundle{Dataset: dataset}, nil
	}
	data, err := zip()
	if m.purpose == Release {
		checkBundleSize(len(data), m.placeOf(layout.DataFile(m.Report, m.result.Metrics.Dataset.Name)), m.Problems)
	}
	return page.Bundle{Size: int64(len(data)), SHA256: zipHash(), Dataset: dataset}, err
}

// bundle gathers what the zip file holds.
func (m *maker) bundle() bundle.Bundle {
	fsys, computed := m.Files.FS, m.result.Metrics
	b := bundle.Bundle{
		Config: *m.Config, Spec: m.Spec, Result: m.result, MetricsJSON: metrics.JSON(computed), Work: m.pages[0].Work,
		Site: fsys, Sources: maps.Clone(m.Sources), Files: maps.Clone(m.history.Files), Early: m.early,
	}
	maps.Copy(b.Files, m.library.Files())
	b.Config.BaseURL, b.Config.Languages = m.manifest.BaseURL, slices.Compact(slices.Concat([]string{m.SourceLang}, m.languages))
	b.Sources[layout.DataFile(m.Report, computed.Dataset.Name)] = computed.Dataset.SHA256
	for name, table := range computed.Tables {
		b.Sources[layout.DataFile(m.Report, name)] = table.SHA256
	}
	for _, file := range m.result.Shapes {
		b.Sources[file.Name] = file.SHA256
	}
	for i, lang := range m.languages {
		for name, data := range m.pages[i].Files {
			b.Files[path.Join(path.Dir(name), lang, path.Base(name))] = output.File{Data: data}
		}
		if m.Files.Interface(lang, new(diag.List)).Differs() {
			b.Files[layout.InterfaceFile(lang)] = output.Stored(fsys, layout.InterfaceFile(lang))
		}
	}
	return b
}

// releasedBundle identifies the bundle of the release that the languages join.
func (m *maker) releasedBundle() (page.Bundle, error) {
	name := release.DownloadsDir + urls.Bundle(m.Report, m.Spec.Version.Folder())
	info, err := fs.Stat(m.Files.FS, m.Frozen.Dir()+"/"+name)
	if err != nil {
		return page.Bundle{}, err
	}
	return page.Bundle{Size: info.Size(), SHA256: m.Frozen.Files[name], Dataset: m.releasedDataset()}, nil
}

// addSources adds the sources of each language that joins a release, since the
// release's bundle lacks them.
func (m *maker) addSources(files output.Files) error {
	m.manifest.Sources = map[string]string{}
	for i, lang := range m.languages {
		for _, name := range append([]string{layout.ProseFile(m.Report, lang), layout.LabelsFile(m.Report, lang)}, slices.Collect(maps.Keys(m.pages[i].Images))...) {
			pinned, exists := m.Sources[name]
			if !exists {
				continue
			}
			data, _ := source.Bytes(m.Files.FS, name)
			if release.Sum(data) != pinned {
				return source.ChangedMeanwhile(name)
			}
			m.manifest.Sources[name], files[release.SourcesDir(lang)+name] = pinned, output.File{Data: data}
		}
	}
	return nil
}
