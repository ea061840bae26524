package assemble

import (
	"cmp"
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

// addSources adds some of the working copy's sources to a folder of files, and notes them in the manifest. Each must
// still have the hash that was pinned when it was read. A source that was never pinned does not exist.
func (m *maker) addSources(files outdir.Files, folder string, names []string) error {
	for _, name := range names {
		if m.Sources[name] == "" {
			continue
		}
		stored, _ := publish.ReadSource(m.Files.FS, name)
		if release.Sum(stored) != m.Sources[name] {
			return source.ChangedMeanwhile(name)
		}
		public, err := m.Published(m.Files).Source(name, stored)
		if err != nil {
			return err
		}
		files[folder+name], m.manifest.Sources[name] = outdir.File{Data: public}, release.Sum(public)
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
		if path.Ext(name) == ".toml" { // an old release may have published its comments
			public, err := m.Published(m.Files).Source(name, file.Data)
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
func (m *maker) addJoiningSources() (err error) {
	for i, lang := range m.languages {
		names := slices.AppendSeq(m.WordFiles(lang), maps.Keys(m.pages[i].Images))
		err = cmp.Or(err, m.addSources(m.files, release.SourcesDir(lang), names))
	}
	return err
}
