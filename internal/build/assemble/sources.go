package assemble

import (
	"maps"
	"path"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/outdir"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/publish"
	"github.com/imprint/imprint/internal/store/release"
)

// This file adds sources to a release, each in the form that package publish gives it.

// publicSource returns a source that was pinned when it was read, and notes it in the manifest.
func (m *maker) publicSource(name, pinned string) (outdir.File, error) {
	stored, _ := publish.ReadSource(m.Files.FS, name)
	if release.Sum(stored) != pinned {
		return outdir.File{}, source.ChangedMeanwhile(name)
	}
	public, err := publish.Source(m.Spec, name, stored)
	m.manifest.Sources[name] = release.Sum(public)
	return outdir.File{Data: public}, err
}

// addOwnSources adds report.toml, the shapes, and the prose, pictures and labels to a bundle.
func (m *maker) addOwnSources(files outdir.Files) (err error) {
	pinned := maps.Clone(m.Sources)
	for _, file := range m.result.Shapes {
		pinned[file.Name] = file.SHA256
	}
	for name, hash := range pinned {
		files[name], err = m.publicSource(name, hash)
		if err != nil {
			return err
		}
	}
	return nil
}

// addOtherSources adds what a bundle needs of other releases, and the site's own interface text.
func (m *maker) addOtherSources(files outdir.Files) error {
	others := maps.Clone(m.history.Files)
	maps.Copy(others, m.library.Files())
	for _, lang := range m.languages {
		if name := paths.InterfaceFile(lang); m.Files.Interface(lang, new(diag.List)).Differs() {
			data, _ := source.Bytes(m.Files.FS, name) // it has been read before
			others[name] = outdir.File{Data: data}
		}
	}
	for name, file := range others {
		if path.Ext(name) == ".toml" { // an early release kept its comments
			public, err := publish.Source(m.Spec, name, file.Data)
			if err != nil {
				return err
			}
			file.Data = public
		}
		files[name] = file
	}
	return nil
}

// addJoiningSources adds the sources of each language that joins a release, since the release's bundle lacks them.
func (m *maker) addJoiningSources(files outdir.Files) (err error) {
	for i, lang := range m.languages {
		for _, name := range append([]string{paths.ProseFile(m.Report, lang), paths.LabelsFile(m.Report, lang)}, slices.Collect(maps.Keys(m.pages[i].Images))...) {
			if pinned, exists := m.Sources[name]; exists && err == nil {
				files[release.SourcesDir(lang)+name], err = m.publicSource(name, pinned)
			}
		}
	}
	return err
}
