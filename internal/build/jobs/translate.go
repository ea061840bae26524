package jobs

import (
	"bytes"
	"context"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/locale"
	"github.com/imprint/imprint/internal/build/workingcopy"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/text/gettext"
	"github.com/imprint/imprint/internal/text/translate"
)

// TranslationStatus compares some languages, or else all, with the source language.
func (s *Site) TranslationStatus(ctx context.Context, languages []string) (all []translate.LanguageStatus) {
	for _, lang := range languages {
		s.checkLanguage(lang)
	}
	needs := s.needs(ctx)
	for _, lang := range s.config.Languages {
		if len(languages) == 0 || slices.Contains(languages, lang) {
			all = append(all, translate.StatusOf(s.fsys, s.config.Languages[0], lang, needs, s.Problems))
		}
	}
	return all
}

// AcceptTranslation records that a language matches today's source, in the
// files and folders named or else in all, and returns the files accepted. An
// incomplete file is an error, but does not hold back the others. The findings that dismiss names are dismissed first.
func (s *Site) AcceptTranslation(ctx context.Context, lang string, named, dismiss []string) (accepted []string) {
	defer s.lock(ctx)()
	s.checkLanguage(lang)
	if s.Problems.Failed() {
		return nil
	}
	all := translate.Documents(s.fsys, s.config.Languages[0], lang, s.Problems)
	documents := translate.Choose(all, named, s.Problems)
	s.dismiss(documents, dismiss)
	if s.Problems.Failed() {
		return nil
	}
	for _, d := range documents {
		record, open := d.Accept(s.fsys, s.Problems)
		for _, gap := range open {
			s.Problems.Errorf(gap.Pos, "not accepted: %s", gap.Message)
		}
		if record == nil {
			continue
		}
		saved := s.save(d.Record, record)
		if saved {
			accepted = append(accepted, d.File)
		}
	}
	return accepted
}

// dismiss saves the dismissal of some findings, unless one of them is in none of the documents.
func (s *Site) dismiss(documents []translate.Document, ids []string) {
	if len(ids) == 0 || s.Problems.Failed() {
		return
	}
	records, unknown := map[string][]byte{}, slices.Clone(ids)
	for _, d := range documents {
		if record, found := d.Dismiss(s.fsys, ids); found != nil {
			records[d.Record] = record
			unknown = slices.DeleteFunc(unknown, func(id string) bool { return slices.Contains(found, id) })
		}
	}
	if len(unknown) > 0 {
		s.Problems.Errorf(diag.Pos{},
			"there is no finding %s; copy its id from imprint translate status, since it changes with the text",
			diag.QuoteSome(unknown))
		return
	}
	s.saveAll(records)
}

// AddTranslation starts each file that a language lacks, lists the language in
// imprint.toml, and returns the files that it wrote, apart from records.
func (s *Site) AddTranslation(ctx context.Context, lang string) (written []string) {
	defer s.lock(ctx)()
	files := translate.Start(s.fsys, s.config.Languages, lang, s.needs(ctx), s.Problems)
	if s.stopped(ctx) {
		return nil
	}
	return s.saveAll(files)
}

// saveAll writes files, and returns their names, apart from those of records. It stops at the first that fails.
// Records come last, so that none accepts a text that was not written.
func (s *Site) saveAll(files map[string][]byte) (written []string) {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		saved := s.save(name, files[name])
		if !saved {
			break
		}
		if !strings.HasPrefix(name, paths.RecordsDir+"/") {
			written = append(written, name)
		}
	}
	return written
}

func (s *Site) exchange(ctx context.Context) translate.Exchange {
	return translate.Exchange{
		FS: s.fsys, BaseURL: s.config.BaseURL, Languages: s.config.Languages, Needs: s.needs(ctx), Problems: s.Problems,
	}
}

// ExportTranslation returns the gettext file of a language, which need not be one of the site's yet, for the files and
// folders named or else for all. The result is nil if that fails.
func (s *Site) ExportTranslation(ctx context.Context, lang string, named []string) *gettext.File {
	defer s.lock(ctx)()
	if s.Problems.Add(diag.Pos{}, locale.CheckTag(lang)) {
		return nil
	}
	if lang == s.config.Languages[0] {
		s.Problems.Errorf(diag.Pos{File: paths.ConfigFile},
			"%s is the source language; name the language to translate it into", lang)
		return nil
	}
	all := translate.Documents(s.fsys, s.config.Languages[0], lang, s.Problems)
	file := s.exchange(ctx).Export(lang, translate.Choose(all, named, s.Problems))
	if s.stopped(ctx) {
		return nil
	}
	return file
}

// ImportTranslation works a gettext file into the site, and returns the files that it wrote, apart from records. The
// first result is nil if nothing could be imported.
func (s *Site) ImportTranslation(
	ctx context.Context, name string, file *gettext.File, dismiss []string,
) (*translate.Imported, []string) {
	defer s.lock(ctx)()
	if s.Problems.Failed() {
		return nil, nil
	}
	imported := s.exchange(ctx).Import(name, file, dismiss)
	if imported == nil || ctx.Err() != nil {
		return nil, nil
	}
	return imported, s.saveAll(imported.Files)
}

// Unfinished lists the translations of a report that have gaps.
func (s *Site) Unfinished(report string) []string {
	return translate.Unfinished(s.fsys, report, s.config.Languages)
}

// acceptFrozen records that the frozen translations match their source.
func (s *Site) acceptFrozen(c *workingcopy.Copy, languages []string) {
	for _, lang := range languages {
		for name, record := range translate.AcceptReport(s.fsys, c.Report, c.SourceLang, lang) {
			if saved, _ := fs.ReadFile(s.fsys, name); !bytes.Equal(saved, record) {
				s.save(name, record)
			}
		}
	}
}
