package site

import (
	"context"
	"maps"
	"path"
	"reflect"
	"slices"

	"github.com/imprint/imprint/internal/bundle"
	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/layout"
	"github.com/imprint/imprint/internal/localefile"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/output"
	"github.com/imprint/imprint/internal/page"
	"github.com/imprint/imprint/internal/release"
	"github.com/imprint/imprint/internal/source"
	"github.com/imprint/imprint/internal/urls"
)

// bundle gathers what an edition's zip file holds.
func (s *Site) bundle(e *edition) bundle.Bundle {
	m := e.result.Metrics
	b := bundle.Bundle{
		Config: *s.config, Spec: e.spec, Result: e.result, Work: e.pages[0].Work,
		Site: s.fsys, Sources: maps.Clone(e.sources), Files: maps.Clone(e.history.files),
	}
	b.Config.BaseURL, b.Config.Languages = e.manifest.BaseURL, slices.Compact(slices.Concat([]string{e.source}, e.languages))
	b.Sources[layout.DataFile(e.name, m.Dataset.Name)] = m.Dataset.SHA256
	for name, table := range m.Tables {
		b.Sources[layout.DataFile(e.name, name)] = table.SHA256
	}
	for i, lang := range e.languages {
		for name, data := range e.pages[i].Files {
			b.Files[path.Join(path.Dir(name), lang, path.Base(name))] = output.File{Data: data}
		}
		if s.changesInterface(lang) {
			b.Files[layout.InterfaceFile(lang)] = output.Stored(s.fsys, layout.InterfaceFile(lang))
		}
	}
	return b
}

// changesInterface reports whether the site's interface text differs from the built-in text.
func (s *Site) changesInterface(lang string) bool {
	if !source.Exists(s.fsys, layout.InterfaceFile(lang)) {
		return false
	}
	text := localefile.ReadInterface(s.fsys, lang, new(diag.List))
	return text.Digits != "" || !slices.EqualFunc(text.Entries(), text.Builtin, func(a, b localefile.Entry) bool { return reflect.DeepEqual(a.Forms, b.Forms) })
}

// downloads packs a bundle, and returns it with the files beside it.
func downloads(ctx context.Context, b bundle.Bundle, folder string) (map[string][]byte, page.Bundle, error) {
	zip, err := b.Zip(ctx)
	name, figures := urls.Bundle(b.Spec.Report, folder), metrics.JSON(b.Result.Metrics)
	packed := page.Bundle{Size: int64(len(zip)), SHA256: release.Sum(zip)}
	sums := bundle.SumsLine(packed.SHA256, name) + bundle.SumsLine(release.Sum(figures), bundle.MetricsFile)
	return map[string][]byte{name: zip, bundle.MetricsFile: figures, bundle.SumsFile: []byte(sums)}, packed, err
}

// finish completes an edition's pages, and returns the files of each language.
func (s *Site) finish(e *edition, packed page.Bundle) []map[string][]byte {
	files := make([]map[string][]byte, len(e.pages))
	s.inLanguages(e.languages, func(i int, _ *page.Renderer) { files[i] = e.pages[i].Finish(packed) })
	return files
}
