package jobs

import (
	"context"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/outdir"
	"github.com/imprint/imprint/internal/build/assemble"
	"github.com/imprint/imprint/internal/build/sitepages"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/store/history"
	"github.com/imprint/imprint/internal/store/release"
)

// Check reports whether the site builds with its drafts, and each draft would
// freeze, without a warning. It takes the steps of both, and writes nothing.
func (s *Site) Check(ctx context.Context) bool {
	defer s.lock(ctx)()
	built, pages := s.gather(ctx, sitepages.Checked, assemble.Preview)
	if built == nil {
		return false
	}
	published, ofBuild := s.published(), new(diag.List)
	published.Guard(ctx, pages.Shelves, outdir.Files{}, ofBuild)
	s.Problems.MergeErrors(ofBuild) // a lost release stops no build, and prepareRelease says whether it stops freeze
	for _, r := range pages.Reports {
		if r.Draft != nil {
			s.prepareRelease(ctx, pages.Setup, r.Copy, r.Draft.Languages, published)
		}
		if current := r.Shelf.Current(); current != nil && (r.Draft == nil || r.Frozen != nil) {
			s.checkQuotes(current)
		}
	}
	return s.Problems.Clean() && ctx.Err() == nil
}

// checkQuotes remarks on the cells that a release quotes from other reports, and that have been corrected since.
func (s *Site) checkQuotes(r *release.Release) {
	library := history.NewLibrary(s.fsys)
	for _, text := range r.Quotes {
		q, _ := metrics.ParseQuotation(text) // after an error q names no report, and Since returns ""
		if since := library.Since(q); since != "" {
			s.Problems.Flag(diag.CorrectedSince.Of(), diag.Pos{File: r.Dir()},
				"this release quotes %s, but %s; publish a new version of %s that quotes the current one",
				text, since, r.Report)
		}
	}
}
