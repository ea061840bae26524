package site

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/figures"
	"github.com/imprint/imprint/internal/layout"
	"github.com/imprint/imprint/internal/release"
	"github.com/imprint/imprint/internal/source"
)

// A report is a working copy and its releases. Either may be absent.
type report struct {
	name     string
	shelf    *release.Shelf
	spec     *figures.Spec     // nil without a readable working copy
	frozen   *release.Release  // the release of the working copy's version, or nil
	source   string            // the language that the others translate
	sources  map[string]string // the SHA-256 that each source had before it was read
	computed *computation      // nil until the figures are needed
	draft    *edition          // nil unless one is being built
}

// openReport verifies a report's releases, and that its working copy is still
// what was frozen, if its version was.
func (s *Site) openReport(ctx context.Context, name string) *report {
	r := &report{name: name, shelf: release.Open(s.fsys, name, s.Problems), source: s.config.Languages[0], sources: map[string]string{}}
	r.shelf.Verify(ctx, s.fsys, s.Memory.hash, s.Problems)
	if r.shelf.Broken || !source.Exists(s.fsys, layout.SpecFile(name)) {
		return r
	}
	s.pin(ctx, r, layout.SpecFile(name))
	r.spec = figures.ReadSpec(s.fsys, name, s.Problems)
	if r.spec == nil {
		return r
	}
	r.frozen = r.shelf.Find(r.spec.Version)
	if r.frozen != nil && !r.frozen.Removed {
		r.source = r.frozen.Pages[0].Language
		s.checkSources(ctx, r)
	}
	return r
}

// pin notes a source's hash before it is read, so that an edit during the job
// cannot put one text on the page and another in the bundle. Whoever reads the
// file reports why it cannot be read.
func (s *Site) pin(ctx context.Context, r *report, name string) {
	if hash, err := s.Memory.hash(ctx, s.fsys, name); err == nil {
		r.sources[name] = hash
	}
}

// checkSources compares the working copy with its release. A language that was
// taken out of the site may take its files and pictures with it.
func (s *Site) checkSources(ctx context.Context, r *report) {
	names, mayLack := slices.Collect(maps.Keys(r.frozen.Sources)), map[string]bool{}
	for _, lang := range r.frozen.Languages() {
		prose, labels := layout.ProseFile(r.name, lang), layout.LabelsFile(r.name, lang)
		names = append(names, labels)
		if !slices.Contains(s.config.Languages, lang) || !source.Exists(s.fsys, prose) && !source.Exists(s.fsys, labels) {
			mayLack[prose], mayLack[labels] = true, true
		}
	}
	for _, name := range names {
		picture := strings.HasPrefix(name, layout.ResearchDir) && !strings.HasSuffix(name, ".md")
		if (mayLack[name] || picture && len(mayLack) > 0) && !source.Exists(s.fsys, name) {
			continue
		}
		s.Problems.Add(diag.Pos{File: name}, r.frozen.CheckSource(ctx, s.fsys, name, s.Memory.hash))
	}
}

// open reports whether the working copy can still become a release, or add to one.
func (r *report) open() bool {
	return r.spec != nil && (r.frozen == nil || r.frozen == r.shelf.Newest() && !r.frozen.Withdrawn)
}

// unreleased returns those of the languages that the working copy's version has not been frozen in.
func (r *report) unreleased(languages []string) []string {
	return slices.DeleteFunc(slices.Clone(languages), func(lang string) bool {
		return r.frozen != nil && slices.Contains(r.frozen.Languages(), lang)
	})
}

// draftLanguages lists the languages that have a draft. One that a release
// went without has none until its text is begun.
func (s *Site) draftLanguages(r *report) []string {
	if !r.open() {
		return nil
	}
	return slices.DeleteFunc(r.unreleased(s.config.Languages), func(lang string) bool {
		return r.frozen != nil && !source.Exists(s.fsys, layout.ProseFile(r.name, lang))
	})
}
