package site

import (
	"bytes"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/layout"
	"github.com/imprint/imprint/internal/locale"
	"github.com/imprint/imprint/internal/output"
	"github.com/imprint/imprint/internal/translate"
)

// A LanguageStatus is the work that remains in one language.
type LanguageStatus struct {
	Language  string             `json:"language"`
	Done      bool               `json:"done"`
	Documents []translate.Status `json:"documents"`
}

// TranslationStatus compares every language with the source. The source is
// listed too, since it can lack plural forms and interface text.
func (s *Site) TranslationStatus() []LanguageStatus {
	var all []LanguageStatus
	for _, lang := range s.config.Languages {
		status := LanguageStatus{Language: lang, Done: true}
		for _, d := range s.translationDocuments(lang) {
			one := d.Status(s.fsys, s.Problems)
			status.Done, status.Documents = status.Done && one.Done(), append(status.Documents, one)
		}
		all = append(all, status)
	}
	return all
}

func (s *Site) translationDocuments(lang string) []translate.Document {
	return translate.Documents(s.fsys, s.config.Languages[0], lang, s.Problems)
}

// AcceptTranslation records that a language matches today's source, in the
// files and folders named or else in all, and returns the files accepted. An
// incomplete file is an error, but does not hold back the others.
func (s *Site) AcceptTranslation(lang string, paths []string) (accepted []string) {
	if !s.knownLanguage(lang) {
		return nil
	}
	documents := s.chooseDocuments(s.translationDocuments(lang), paths)
	if s.Problems.Failed() {
		return nil
	}
	for _, d := range documents {
		record, open := d.Accept(s.fsys, s.Problems)
		for _, gap := range open {
			s.Problems.Errorf(gap.Pos, "not accepted: %s", gap.Message)
		}
		if record != nil && s.saveTranslationFile(d.Record, record) {
			accepted = append(accepted, d.File)
		}
	}
	return accepted
}

// chooseDocuments keeps those that a path names, by their own file, their
// source's or a folder above. No paths choose all.
func (s *Site) chooseDocuments(documents []translate.Document, paths []string) []translate.Document {
	names := func(p string, d translate.Document) bool {
		return p == "." || p == d.File || p == d.Source || strings.HasPrefix(d.File, p+"/")
	}
	var files []string
	for _, d := range documents {
		files = append(files, d.File)
	}
	for _, p := range paths {
		if !slices.ContainsFunc(documents, func(d translate.Document) bool { return names(p, d) }) {
			s.Problems.Add(diag.Pos{}, diag.Unknown("translation", p, files))
		}
	}
	return slices.DeleteFunc(documents, func(d translate.Document) bool {
		return len(paths) > 0 && !slices.ContainsFunc(paths, func(p string) bool { return names(p, d) })
	})
}

// AddTranslation starts each file that a language lacks, lists the language in
// imprint.toml, and returns the files that it wrote, apart from records.
func (s *Site) AddTranslation(lang string) (written []string) {
	if s.Problems.Add(diag.Pos{}, locale.CheckTag(lang)) {
		return nil
	}
	files := map[string][]byte{}
	for _, d := range slices.Concat(s.translationDocuments(s.config.Languages[0]), s.translationDocuments(lang)) {
		if content, record := d.Scaffold(s.fsys, s.Problems); content != nil {
			files[d.File], files[d.Record] = content, record
		}
	}
	if !slices.Contains(s.config.Languages, lang) {
		files[layout.ConfigFile] = translate.AddLanguage(s.fsys, lang, s.Problems)
	}
	if s.Problems.Failed() {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if s.saveTranslationFile(name, files[name]) && !strings.HasPrefix(name, translate.RecordsDir+"/") {
			written = append(written, name)
		}
	}
	return written
}

// Unfinished lists the translations of a report that have gaps.
func (s *Site) Unfinished(report string) []string {
	return slices.DeleteFunc(slices.Clone(s.config.Languages[1:]), func(lang string) bool {
		return len(translate.Report(s.fsys, report, s.config.Languages[0], lang))+len(translate.Interface(s.fsys, lang)) == 0
	})
}

// acceptFrozen records that the frozen translations match their source.
func (s *Site) acceptFrozen(r *report, languages []string) {
	for _, lang := range languages {
		for name, record := range translate.AcceptReport(s.fsys, r.name, r.source, lang) {
			if saved, _ := fs.ReadFile(s.fsys, name); !bytes.Equal(saved, record) {
				s.saveTranslationFile(name, record)
			}
		}
	}
}

// saveTranslationFile writes a whole file or none of it.
func (s *Site) saveTranslationFile(name string, content []byte) bool {
	err := output.Replace(s.root, name, content)
	if err != nil {
		s.Problems.Errorf(diag.Pos{File: name}, "cannot be written (%v); make its folder writable, and run the command again", err)
	}
	return err == nil
}
