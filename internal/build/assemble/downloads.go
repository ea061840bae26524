package assemble

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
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

// addDownloads adds the files that belong to no language, and returns what the pages say of the bundle.
func (m *maker) addDownloads(ctx context.Context) (page.Bundle, error) {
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
	m.files[release.DownloadsDir+zipName] = outdir.Lazy(zip)
	m.files[release.DownloadsDir+paths.MetricsFile] = outdir.File{Data: b.MetricsJSON}
	sums := bundle.SumsLine(release.Sum(b.MetricsJSON), paths.MetricsFile)

	// A dataset's file, or its extract, is also a download by itself, if it is public and small enough and its name
	// is free.
	download, files := page.Bundle{Datasets: map[string]string{}}, m.public.Metrics.Files()
	taken := fold.NewSet(zipName, paths.MetricsFile, paths.SumsFile, urls.Index)
	for _, file := range m.public.Metrics.RowFiles() {
		dataFile, name := paths.DataFile(m.Report, file), path.Base(file)
		if size, public := m.public.Sizes[dataFile]; public && size <= largestDownload && !taken.Has(name) {
			bundled, _ := files[file].Bundled()
			taken.Add(name)
			download.Datasets[file], m.files[release.DownloadsDir+name] = name, m.public.Data[dataFile]
			sums += bundle.SumsLine(bundled.SHA256, name)
		}
	}
	m.files[release.DownloadsDir+paths.SumsFile] = outdir.Lazy(func() ([]byte, error) {
		_, err := zip()
		return []byte(bundle.SumsLine(zipHash(), zipName) + sums), err
	})
	if m.purpose == Preview {
		return download, nil
	}
	data, err := zip()
	if m.purpose == Release {
		checkBundleSize(len(data), m.Spec.Main().Pos("file"), m.Problems)
	}
	download.Size, download.SHA256 = int64(len(data)), zipHash()
	return download, err
}

// bundle gathers what the zip file holds, and notes its sources in the manifest.
func (m *maker) bundle() (bundle.Bundle, error) {
	computed := m.public.Metrics
	b := bundle.Bundle{
		Config: *m.Config, Result: m.public.Result, MetricsJSON: metrics.JSON(computed),
		Datasets: m.Spec.Datasets, Work: m.pages[0].Work, Files: maps.Clone(m.public.Data),
		Precompressed: m.precompressed,
	}
	b.Config.BaseURL = m.manifest.BaseURL
	b.Config.Languages = slices.Compact(slices.Concat([]string{m.SourceLang}, m.languages))
	for i, lang := range m.languages {
		for name, data := range m.pages[i].Files {
			b.Files[path.Join(path.Dir(name), lang, path.Base(name))] = outdir.File{Data: data}
		}
	}
	for name, file := range computed.Files() {
		m.manifest.Sources[paths.DataFile(m.Report, name)] = cmp.Or(file.SHA256, file.Salted)
	}
	for _, shapes := range m.public.Shapes {
		m.Sources[shapes.Name] = shapes.SHA256
	}
	own := slices.Collect(maps.Keys(m.Sources)) // report.toml, shapes, prose, pictures and labels
	return b, errors.Join(m.addSources(b.Files, "", own), m.addOtherSources(b.Files))
}

// releasedBundle is addDownloads for languages that join a release, whose downloads can no longer change.
func (m *maker) releasedBundle() (page.Bundle, error) {
	zipName := release.DownloadsDir + urls.Bundle(m.Report, m.Spec.Version.Folder())
	info, err := fs.Stat(m.Files.FS, m.Frozen.Dir()+"/"+zipName)
	if err != nil {
		return page.Bundle{}, err
	}
	download := page.Bundle{Size: info.Size(), SHA256: m.Frozen.Files[zipName], Datasets: map[string]string{}}
	for _, file := range m.public.Metrics.RowFiles() {
		bundled, ok := m.public.Metrics.Files()[file].Bundled()
		if name := path.Base(file); ok && m.Frozen.Files[release.DownloadsDir+name] == bundled.SHA256 {
			download.Datasets[file] = name
		}
	}
	return download, nil
}
