package translate

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/locale"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/text/prose"
)

// This file works on all the documents of a language.

// A LanguageStatus is the work that remains in one language.
type LanguageStatus struct {
	Language  string   `json:"language"`
	Done      bool     `json:"done"`
	Documents []Status `json:"documents"`
}

// StatusOf compares a language with the source language. That may be the
// language itself, since it too can lack plural forms and interface text.
func StatusOf(fsys fs.FS, sourceLang, lang string, figures Figures, problems *diag.List) LanguageStatus {
	status := LanguageStatus{Language: lang, Done: true}
	for _, d := range Documents(fsys, sourceLang, lang, problems) {
		one := d.Status(fsys, problems)
		one.Gaps = append(one.Gaps, d.memberGaps(prose.FilesIn(fsys), d.metrics(figures))...)
		status.Done, status.Documents = status.Done && one.Done(), append(status.Documents, one)
	}
	return status
}

// Unfinished lists the translations of a report that have gaps. The first
// language is the source.
func Unfinished(fsys fs.FS, report string, languages []string) []string {
	files := prose.FilesIn(fsys)
	return slices.DeleteFunc(slices.Clone(languages[1:]), func(lang string) bool {
		return len(Report(files, report, languages[0], lang))+len(Interface(files, lang)) == 0
	})
}

// Start returns the files that a site lacks for a language, with their records,
// and an imprint.toml that lists it if that does not yet.
func Start(fsys fs.FS, languages []string, lang string, figures Figures, problems *diag.List) map[string][]byte {
	if err := locale.CheckTag(lang); err != nil {
		problems.Add(diag.Pos{}, err)
		return nil
	}
	files := map[string][]byte{}
	for _, d := range slices.Concat(Documents(fsys, languages[0], languages[0], problems), Documents(fsys, languages[0], lang, problems)) {
		if content, record := d.Scaffold(fsys, figures, problems); content != nil {
			files[d.File], files[d.Record] = content, record
		}
	}
	if !slices.Contains(languages, lang) {
		files[paths.ConfigFile] = AddLanguage(fsys, lang, problems)
	}
	return files
}

// Choose keeps the documents that a path names, by their own file, their
// source's or a folder above. No paths choose all.
func Choose(documents []Document, paths []string, problems *diag.List) []Document {
	names := func(p string, d Document) bool {
		return p == "." || p == d.File || p == d.Source || strings.HasPrefix(d.File, p+"/")
	}
	var files []string
	for _, d := range documents {
		files = append(files, d.File)
	}
	for _, p := range paths {
		if !slices.ContainsFunc(documents, func(d Document) bool { return names(p, d) }) {
			problems.Add(diag.Pos{}, diag.Unknown("translation", p, files))
		}
	}
	return slices.DeleteFunc(documents, func(d Document) bool {
		return len(paths) > 0 && !slices.ContainsFunc(paths, func(p string) bool { return names(p, d) })
	})
}
