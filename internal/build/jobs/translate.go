package jobs

import (
	"bytes"
	"context"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/build/workingcopy"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/text/translate"
)

// TranslationStatus compares every language with the source language.
func (s *Site) TranslationStatus(ctx context.Context) []translate.LanguageStatus {
	figures := s.figuresToTranslate(ctx)
	var all []translate.LanguageStatus
	for _, lang := range s.config.Languages {
		all = append(all, translate.StatusOf(s.fsys, s.config.Languages[0], lang, figures, s.Problems))
	}
	return all
}

// figuresToTranslate computes each report once, when it is asked for. A report's mistakes are left to Check.
func (s *Site) figuresToTranslate(ctx context.Context) translate.Figures {
	copies := map[string]*workingcopy.Copy{}
	return func(report, lang string) *metrics.Metrics {
		if copies[report] == nil {
			copies[report] = s.copies().Open(ctx, report, new(diag.List))
		}
		c := copies[report]
		if !c.CanFreeze() || c.IsFrozenIn(lang) {
			return nil
		}
		return c.Figures(ctx, new(diag.List)).Metrics
	}
}

// AcceptTranslation records that a language matches today's source, in the
// files and folders named or else in all, and returns the files accepted. An
// incomplete file is an error, but does not hold back the others.
func (s *Site) AcceptTranslation(ctx context.Context, lang string, named []string) (accepted []string) {
	defer s.lock(ctx)()
	s.checkLanguage(lang)
	if s.Problems.Failed() {
		return nil
	}
	all := translate.Documents(s.fsys, s.config.Languages[0], lang, s.Problems)
	documents := translate.Choose(all, named, s.Problems)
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

// AddTranslation starts each file that a language lacks, lists the language in
// imprint.toml, and returns the files that it wrote, apart from records.
func (s *Site) AddTranslation(ctx context.Context, lang string) (written []string) {
	defer s.lock(ctx)()
	files := translate.Start(s.fsys, s.config.Languages, lang, s.figuresToTranslate(ctx), s.Problems)
	if s.stopped(ctx) {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		saved := s.save(name, files[name])
		if saved && !strings.HasPrefix(name, paths.RecordsDir+"/") {
			written = append(written, name)
		}
	}
	return written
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
