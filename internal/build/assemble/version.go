// Package assemble makes the files of one version of a report from its working
// copy. They are one list, whether build shows them as a draft, serve previews
// them, freeze seals them or check tries to.
package assemble

import (
	"context"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/outdir"
	"github.com/imprint/imprint/internal/build/workingcopy"
	"github.com/imprint/imprint/internal/compute/engine"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/publish"
	"github.com/imprint/imprint/internal/render/bundle"
	"github.com/imprint/imprint/internal/render/page"
	"github.com/imprint/imprint/internal/store/history"
	"github.com/imprint/imprint/internal/store/release"
	"github.com/imprint/imprint/internal/text/changes"
)

// A Purpose is what a version's files are made for.
type Purpose int

// The purposes.
const (
	Draft   Purpose = iota
	Preview         // a draft whose bundle is zipped only when it is read
	Release         // a new release, or more languages for the newest
)

// A Version is a working copy, rendered.
type Version struct {
	Manifest  release.Manifest // without Format and Files
	Metrics   *metrics.Metrics
	Languages []string     // those that have a page
	Files     outdir.Files // by path in the release; see files.go
	Public    *publish.Public
}

// A maker holds the stages on the way to a Version.
type maker struct {
	*page.Setup
	*workingcopy.Copy
	purpose   Purpose
	manifest  release.Manifest
	early     *bundle.Early // nil unless a bundle is to be zipped now
	history   *history.History
	library   *history.Library
	result    *publish.Public
	languages []string
	pages     []*page.Report // one for each language
}

// Make renders a working copy in some languages, and reports all that would stop
// its release. The result is nil if there is too little to make pages from. After
// any error it lacks its downloads.
func Make(ctx context.Context, setup *page.Setup, c *workingcopy.Copy, languages []string, purpose Purpose) *Version {
	m, accept := &maker{Setup: setup, Copy: c, purpose: purpose}, c.Spec.Accept
	if c.Frozen != nil {
		accept.How = "" // its report.toml can no longer change
	}
	var v *Version
	unused := m.Problems.Accepting(accept, func() { v = m.assemble(ctx, languages) })
	if v != nil && m.isNewRelease() && !m.Problems.Failed() {
		for _, id := range unused {
			m.Problems.Flag(diag.UnusedAccept.Of(), c.Spec.Pos("accept"), "%s dismisses no warning, and the appendix would still list it; remove it", diag.Quote(id))
		}
	}
	return v
}

func (m *maker) assemble(ctx context.Context, languages []string) *Version {
	c := m.Copy
	m.history = history.Read(m.Files.FS, c.Shelf, c.Spec.Version, m.Problems)
	m.library = history.NewLibrary(m.Files.FS)
	m.manifest = release.Manifest{Report: c.Report, Version: c.Spec.Version, Date: c.Spec.Date, BaseURL: m.Config.BaseURL, Publisher: m.Config.Publisher, Follows: c.Spec.Follows}
	if c.Frozen != nil { // a language that joins a release shows that release's address and publisher
		m.manifest.BaseURL, m.manifest.Publisher = c.Frozen.BaseURL, c.Frozen.Publisher
	}
	if m.purpose != Preview && m.Frozen == nil {
		packing, stop := context.WithCancel(ctx)
		defer stop()
		m.early = bundle.PackEarly(packing, m.Files.FS, c.Spec)
	}
	m.result = m.figuresToShow(ctx)
	if m.result == nil || ctx.Err() != nil {
		return nil
	}
	m.manifest.Errata = m.result.Metrics.Errata
	m.history.HideBefore(metrics.HiddenBefore(m.manifest.Errata))
	m.renderPages(ctx, languages)
	m.checkTypedNumbers()
	m.checkClaims()
	m.checkExtremes()
	m.checkEditions()
	if slices.Contains(m.pages, nil) {
		return nil
	}
	if m.isNewRelease() {
		m.checkNewRelease()
	}
	files := m.gatherFiles(ctx)
	return &Version{Manifest: m.manifest, Metrics: m.result.Metrics, Languages: m.languages, Files: files, Public: m.result}
}

// joinsRelease reports whether the pages are to be added to an existing release.
func (m *maker) joinsRelease() bool { return m.Frozen != nil && m.purpose == Release }

// isNewRelease reports whether the version itself is to be frozen.
func (m *maker) isNewRelease() bool { return m.Frozen == nil && m.purpose == Release }

// figuresToShow returns the working copy's figures or, for a language that joins a release, that release's. It may be nil.
func (m *maker) figuresToShow(ctx context.Context) *publish.Public {
	switch {
	case m.Frozen == nil:
		result := m.Figures(ctx, m.Problems)
		if m.purpose == Release || !result.Reproduced {
			publish.AskForChoice(m.Spec, result.Metrics, m.Problems)
		}
		m.checkRevision(result.Result)
		return result
	case !m.HasText(m.SourceLang):
		m.Problems.Errorf(diag.Pos{File: paths.ProseFile(m.Report, m.SourceLang)},
			"a language that joins version %s is checked against this file, which is missing; restore it and its labels from the release's bundle", m.Spec.Version)
		return nil
	}
	var all diag.List
	computed := m.Figures(ctx, &all)
	if !m.joinsRelease() { // a draft's bundle needs more than the release's metrics
		m.Problems.MergeErrors(&all) // warnings about what is frozen come too late
		return computed
	}
	released, _, err := m.Frozen.ReadMetrics(m.Files.FS)
	if m.Problems.Add(diag.Pos{}, err) {
		return nil
	}
	released.TakeExact(computed.Metrics)
	return &publish.Public{Result: &engine.Result{Metrics: released, Columns: computed.Columns, Shapes: computed.Shapes, Browsed: computed.Browsed, Complete: true}}
}

// checkRevision holds a new version to the releases before it.
func (m *maker) checkRevision(result *engine.Result) {
	if newest := m.Shelf.Newest(); newest != nil && newest.Version.Compare(m.Spec.Version) > 0 {
		m.Problems.Flag(diag.EarlierVersion.Of(), m.Spec.VersionPos, "version %s is earlier than the newest release, %s; write a later one", m.Spec.Version, newest.Version)
		return
	}
	changes.Revision{
		Spec: m.Spec, Result: result, History: m.history.Releases, ReleasedErrata: m.history.Errata, LabelsFile: paths.LabelsFile(m.Report, m.SourceLang),
		TextChanges: func(old *metrics.Metrics) []metrics.Change {
			shelved := m.Shelf.Find(old.Version)
			if shelved == nil { // a bundle has no earlier text
				return nil
			}
			return changes.OfMeaning(m.Files.FS, shelved, old, result.Metrics, changes.WorkingCopyReader(m.Files.FS), m.SourceLang, m.Problems)
		},
	}.Check(m.Problems)
}
