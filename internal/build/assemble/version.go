// Package assemble makes the files of one version of a report from its working copy. The files are the same whether
// build shows them as a draft, serve previews them, freeze seals them or check tries to. Start with maker.run,
// which lists the steps in order.
package assemble

import (
	"cmp"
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
)

// A Purpose is what a version's files are made for.
type Purpose int

const (
	Draft   Purpose = iota
	Preview         // a draft whose bundle is zipped only when it is read
	Release         // a new release, or more languages for the newest
)

// A Version is a rendered working copy. Its Files are named by their paths in a release:
//
//	downloads/       the bundle, metrics.json, SHA256SUMS and the dataset
//	<lang>/          a page, the files beside it (see page.Report.Finish), and the extras
//	sources.<lang>/  in place of downloads/, for a language that joins a release
type Version struct {
	Manifest  release.Manifest // without Format and Files
	Languages []string         // the languages that have a page
	Files     outdir.Files
	Public    *publish.Public
}

// A maker holds what each step leaves for the later steps.
type maker struct {
	*page.Setup
	*workingcopy.Copy
	purpose       Purpose
	only          *string // the chapter whose page alone is made; nil for all
	manifest      release.Manifest
	history       *history.History     // the report's earlier releases
	library       *history.Library     // the releases that the text quotes
	precompressed bundle.Precompressed // nil unless a bundle is to be zipped now
	public        *publish.Public
	languages     []string
	pages         []*page.Report // one for each language
	files         outdir.Files
}

// Make renders a working copy in some languages, and reports all that would stop its release. The result is nil if
// there is too little to make pages from, and lacks its downloads after any error.
func Make(ctx context.Context, setup *page.Setup, c *workingcopy.Copy, languages []string, purpose Purpose) *Version {
	m, accept := &maker{Setup: setup, Copy: c, purpose: purpose, files: outdir.Files{}}, c.Spec.Accept
	if c.Frozen != nil {
		accept.How = "" // its report.toml can no longer change
	}
	var v *Version
	unused := m.Problems.Accepting(accept, func() { v = m.run(ctx, languages) })
	if v != nil && m.isNewRelease() && !m.Problems.Failed() {
		for _, id := range unused {
			m.Problems.Flag(diag.UnusedAccept.Of(), c.Spec.Pos("accept"),
				"%s dismisses no warning, and the appendix would still list it; remove it", diag.Quote(id))
		}
	}
	return v
}

// run takes the working copy through each step once.
func (m *maker) run(ctx context.Context, languages []string) *Version {
	// 1. Read the earlier releases, and start the manifest.
	m.start()

	// 2. Compute the figures, while the dataset is compressed for the bundle.
	if m.purpose != Preview && m.Frozen == nil {
		compressing, stop := context.WithCancel(ctx)
		defer stop()
		m.precompressed = bundle.Precompress(compressing, m.Files.FS, m.Spec)
	}
	m.public = m.figuresToShow(ctx)
	if m.public == nil || ctx.Err() != nil {
		return nil
	}
	if m.Frozen == nil {
		defer m.Review(ctx, m.Problems) // last, since a build runs it beside the steps below
	}
	m.checkRevision(ctx, languages)
	if ctx.Err() != nil {
		return nil
	}
	m.manifest.Errata = m.public.Metrics.Errata
	m.history.HideBefore(metrics.HiddenBefore(m.manifest.Errata))

	// 3. Render the pages, and check what they say.
	m.renderPages(ctx, languages)
	if ctx.Err() != nil {
		return nil
	}
	m.checkTypedNumbers()
	m.checkClaims()
	m.checkExtremes()
	m.checkFollows()
	m.checkQuotations()
	if slices.Contains(m.pages, nil) {
		return nil
	}
	if m.Frozen == nil {
		paths.CheckUnread(m.Files.FS, m.Report, m.Spec.Outline, m.Config.Languages, m.Problems)
	}
	if m.Frozen == nil && m.purpose != Draft {
		m.checkPlaceholders()
	}
	if m.isNewRelease() {
		m.checkNewRelease()
	}

	// 4. Add the downloads.
	var zip page.Bundle
	var err error
	switch {
	case m.Problems.Failed(): // the pages are still finished, to report the mistakes in their templates
	case m.joinsRelease():
		zip, err = m.releasedBundle()
		err = cmp.Or(err, m.addJoiningSources())
	default:
		zip, err = m.addDownloads(ctx)
	}
	m.Problems.Add(diag.Pos{}, err)

	// 5. Finish the pages, which show the bundle's size and hash, and print the extras from them.
	m.addBesidePages(func(p *page.Report, _ *diag.List) map[string][]byte { return p.Finish(ctx, zip) })
	m.addExtras(ctx)
	return &Version{Manifest: m.manifest, Languages: m.languages, Files: m.files, Public: m.public}
}

func (m *maker) start() {
	m.history = history.Read(m.Files.FS, m.Shelf, m.Spec.Version, m.Problems)
	m.library = history.NewLibrary(m.Files.FS)
	m.manifest = release.Manifest{
		Report: m.Report, Version: m.Spec.Version, Date: m.Spec.Date, Follows: m.Spec.Follows,
		BaseURL: m.Config.BaseURL, Publisher: m.Config.Publisher, Sources: map[string]string{},
	}
	if m.Frozen != nil { // a language that joins a release shows that release's address and publisher
		m.manifest.BaseURL, m.manifest.Publisher = m.Frozen.BaseURL, m.Frozen.Publisher
	}
}

// joinsRelease reports whether the pages are to be added to an existing release.
func (m *maker) joinsRelease() bool { return m.Frozen != nil && m.purpose == Release }

// isNewRelease reports whether the version itself is to be frozen.
func (m *maker) isNewRelease() bool { return m.Frozen == nil && m.purpose == Release }

// figuresToShow returns the working copy's figures or, for a language that joins a release, the release's.
// The result is nil if they cannot be had.
func (m *maker) figuresToShow(ctx context.Context) *publish.Public {
	switch {
	case m.Frozen == nil:
		result := m.Figures(ctx, m.Problems)
		if m.purpose == Release || !result.Reproduced {
			publish.AskForChoice(m.Spec, m.Problems)
		}
		return result
	case !m.HasText(m.SourceLang):
		m.Problems.Errorf(diag.Pos{File: paths.ProseFile(m.Report, m.SourceLang)},
			"a language that joins version %s is checked against this file, which is missing; restore it and its labels from the release's bundle",
			m.Spec.Version)
		return nil
	}
	var all diag.List
	computed := m.Figures(ctx, &all)
	m.Problems.MergeErrors(&all) // warnings about what is frozen come too late
	if !m.joinsRelease() {       // a draft's bundle needs more than the release's metrics
		return computed
	}
	released, _, err := m.Frozen.ReadMetrics(m.Files.FS)
	if m.Problems.Add(diag.Pos{}, err) {
		return nil
	}
	released.TakeExact(computed.Metrics)
	return &publish.Public{Result: &engine.Result{
		Metrics: released, Columns: computed.Columns, Shapes: computed.Shapes, Browsed: computed.Browsed,
		Checks: computed.Checks, Complete: true,
	}}
}
