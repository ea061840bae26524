package prose

import (
	"io/fs"
	"slices"
	"sync"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/project/author"
	"github.com/imprint/imprint/internal/project/localefile"
	"github.com/imprint/imprint/internal/project/paths"
)

// Files parses a site's Markdown and locale files once for a whole job, so that its pages and the check of its
// translations share the work and see the same text. Every caller is told of a file's problems. Files may be used
// from several goroutines.
type Files struct {
	FS fs.FS

	documents, outlines, locales, interfaces, labels sync.Map // each value is a function that parses once
}

// FilesIn returns the files of a site.
func FilesIn(fsys fs.FS) *Files { return &Files{FS: fsys} }

// Document returns a Markdown file, or nil if it cannot be read.
func (f *Files) Document(name string, problems *diag.List) *Document {
	return readOnce(&f.documents, f.FS, name, Read, problems)
}

// Outline returns which files a report's text is made from.
func (f *Files) Outline(report string) paths.Outline {
	read := func(fsys fs.FS, name string, _ *diag.List) paths.Outline {
		stored, _ := source.Bytes(fsys, name) // whoever reads all of report.toml reports the error
		return paths.OutlineIn(stored)
	}
	return readOnce(&f.outlines, f.FS, paths.SpecFile(report), read, new(diag.List))
}

// Fragments lists all of a report's Markdown in a language: that of each page in order, and then its labels.
// Whoever renders the files reports their problems.
func (f *Files) Fragments(report, lang string) (all []*Fragment) {
	var reported diag.List
	for _, name := range f.Outline(report).ProseFiles(report, lang) {
		if d := f.Document(name, &reported); d != nil {
			all = append(all, d.Fragments()...)
		}
	}
	for _, e := range f.Entries(paths.LabelsFile(report, lang), &reported) {
		if e.Path[0] != "units" {
			all = append(all, f.Markdown(e))
		}
	}
	return all
}

// Cited lists the keys that a report cites in a language, as often as it does.
func (f *Files) Cited(report, lang string) (keys []string) {
	for _, fragment := range f.Fragments(report, lang) {
		keys = append(keys, fragment.Cited()...)
	}
	return keys
}

// Entries returns a locale file's entries, in a list that the caller may change.
func (f *Files) Entries(name string, problems *diag.List) localefile.Entries {
	return slices.Clone(readOnce(&f.locales, f.FS, name, localefile.ReadFile, problems).Entries)
}

// Same returns the groups that a file of labels marks as needing no translation.
func (f *Files) Same(name string, problems *diag.List) []string {
	return readOnce(&f.locales, f.FS, name, localefile.ReadFile, problems).Same
}

// Translators returns those whom a file of labels credits.
func (f *Files) Translators(name string, problems *diag.List) []author.Author {
	return readOnce(&f.locales, f.FS, name, localefile.ReadFile, problems).Translators
}

// Labels returns a report's labels in a language, and the source language's, which stand in for any that are missing.
func (f *Files) Labels(report, sourceLang, lang string, problems *diag.List) (own, standIns localefile.Entries) {
	own = f.Entries(paths.LabelsFile(report, lang), problems)
	if lang != sourceLang {
		standIns = f.Entries(paths.LabelsFile(report, sourceLang), problems).Borrowed()
	}
	return own, standIns
}

// Interface returns a language's interface text.
func (f *Files) Interface(lang string, problems *diag.List) localefile.Interface {
	return readOnce(&f.interfaces, f.FS, lang, localefile.ReadInterface, problems)
}

// Markdown returns a label, parsed. Its problems are reported when it is checked or shown.
func (f *Files) Markdown(e localefile.Entry) *Fragment {
	parse := sync.OnceValue(func() *Fragment { return ParseInline(e.Text(), e.Pos) })
	first, _ := f.labels.LoadOrStore([2]any{e.Text(), e.Pos}, parse)
	return first.(func() *Fragment)()
}

// readOnce calls read only the first time that a cache is asked for a name, and repeats the problems every time.
func readOnce[V any](
	cache *sync.Map, fsys fs.FS, name string, read func(fs.FS, string, *diag.List) V, problems *diag.List,
) V {
	first, _ := cache.LoadOrStore(name, sync.OnceValues(func() (V, *diag.List) {
		own := new(diag.List)
		return read(fsys, name, own), own
	}))
	value, own := first.(func() (V, *diag.List))()
	problems.Merge(own)
	return value
}
