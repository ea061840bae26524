package prose

import (
	"io/fs"
	"slices"
	"sync"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/project/localefile"
	"github.com/imprint/imprint/internal/project/paths"
)

// This file reads a site's Markdown and locale files once for a whole job,
// so that its pages and the check of its translations share the work and see the
// same text.

// Files are a site's files, parsed when they are first asked for. Every caller
// is told of a file's problems. Files may be used from several goroutines.
type Files struct {
	FS fs.FS

	documents  memo[string, *Document]
	locales    memo[string, localefile.File]
	interfaces memo[string, localefile.Interface]
	labels     memo[label, *Fragment]
}

// FilesIn returns the files of a site.
func FilesIn(fsys fs.FS) *Files { return &Files{FS: fsys} }

// Document returns a Markdown file, or nil if it cannot be read.
func (f *Files) Document(name string, problems *diag.List) *Document {
	return f.documents.get(name, problems, func(own *diag.List) *Document { return Read(f.FS, name, own) })
}

// Entries returns a locale file's entries, in a list that the caller may change.
func (f *Files) Entries(name string, problems *diag.List) localefile.Entries {
	return slices.Clone(f.locale(name, problems).Entries)
}

// Same returns the groups that a file of labels marks as needing no translation.
func (f *Files) Same(name string, problems *diag.List) []string {
	return f.locale(name, problems).Same
}

func (f *Files) locale(name string, problems *diag.List) localefile.File {
	return f.locales.get(name, problems, func(own *diag.List) localefile.File { return localefile.ReadFile(f.FS, name, own) })
}

// Labels returns a report's own labels in a language, and those of its source
// language, which stand in for any that it lacks.
func (f *Files) Labels(report, sourceLang, lang string, problems *diag.List) (own, standIns localefile.Entries) {
	own = f.Entries(paths.LabelsFile(report, lang), problems)
	if lang != sourceLang {
		standIns = f.Entries(paths.LabelsFile(report, sourceLang), problems).Borrowed()
	}
	return own, standIns
}

// Interface returns a language's interface text.
func (f *Files) Interface(lang string, problems *diag.List) localefile.Interface {
	return f.interfaces.get(lang, problems, func(own *diag.List) localefile.Interface { return localefile.ReadInterface(f.FS, lang, own) })
}

type label struct {
	text string
	pos  diag.Pos
}

// Markdown returns the Markdown of a label, which keeps its own problems.
func (f *Files) Markdown(e localefile.Entry) *Fragment {
	return f.labels.get(label{e.Text(), e.Pos}, new(diag.List), func(*diag.List) *Fragment { return ParseInline(e.Text(), e.Pos) })
}

// A memo holds a value for each key, with the problems of reading it.
type memo[K comparable, V any] struct{ results sync.Map }

type result[V any] struct {
	once     sync.Once
	value    V
	problems diag.List
}

func (m *memo[K, V]) get(key K, problems *diag.List, read func(*diag.List) V) V {
	stored, _ := m.results.LoadOrStore(key, new(result[V]))
	r := stored.(*result[V])
	r.once.Do(func() { r.value = read(&r.problems) })
	problems.Merge(&r.problems)
	return r.value
}
