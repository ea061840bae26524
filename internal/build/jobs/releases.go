package jobs

import (
	"cmp"
	"context"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/store/history"
	"github.com/imprint/imprint/internal/store/release"
)

// Verify checks every release against its hashes, and returns their shelves.
func (s *Site) Verify(ctx context.Context) []*release.Shelf {
	defer s.lock(ctx)()
	var all []*release.Shelf
	for _, name := range release.Reports(s.fsys, s.Problems) {
		shelf := release.Open(s.fsys, name, s.Problems)
		shelf.Verify(ctx, s.root, release.Hash, s.Problems)
		all = append(all, shelf)
	}
	return all
}

// Sign verifies a report's releases, signs its log, and returns the key's fingerprint, or "" if that fails.
func (s *Site) Sign(ctx context.Context, report, keyFile string, stderr io.Writer) string {
	defer s.lock(ctx)()
	shelf := s.shelf(report)
	if shelf == nil {
		return ""
	}
	shelf.Verify(ctx, s.root, release.Hash, s.Problems)
	shelf.CheckSignature(false, s.Problems) // or a log that someone rewrote would be signed unawares
	if len(shelf.Releases) == 0 {
		s.Problems.Errorf(diag.Pos{}, "%s has no release to sign; run imprint freeze %[1]s first", report)
	}
	if s.stopped(ctx) {
		return ""
	}
	key, err := shelf.Sign(ctx, s.root, keyFile, stderr)
	if s.Problems.Add(diag.Pos{}, err) {
		return ""
	}
	return key
}

// Withdraw retracts a release on a day, or else today. It returns that release and the one that readers are now led
// to; either may be nil. It does not verify the release: data that must go may have been deleted already.
func (s *Site) Withdraw(
	ctx context.Context, report, version, reason, day string, remove bool,
) (withdrawn, current *release.Release) {
	defer s.lock(ctx)()
	shelf := s.shelf(report)
	if shelf == nil {
		return nil, nil
	}
	r, err := shelf.Named(version)
	if s.Problems.Add(diag.Pos{}, err) {
		return nil, nil
	}
	if day != "" && day < r.Date {
		s.Problems.Errorf(diag.Pos{},
			"version %s is dated %s, so it cannot have been withdrawn on %s; check --date", r.Version, r.Date, day)
		return nil, nil
	}
	err = shelf.Withdraw(ctx, s.root, r, reason, cmp.Or(day, time.Now().Format(time.DateOnly)), remove)
	if s.Problems.Add(diag.Pos{File: r.Dir()}, err) {
		return nil, nil
	}
	return r, shelf.Current()
}

// A Holder is a release that still holds something of a removed release.
type Holder struct {
	*release.Release
	Figures  bool // its bundle has the removed figures, and its errata may repeat them
	SameRows bool // it publishes a file of rows that the removed release had, byte for byte
	OwnRows  bool // it is of the same report, and publishes other rows
}

// Holders looks through all the site's releases for what Withdraw could not delete with a removed release.
func (s *Site) Holders(removed *release.Release) (holders []Holder) {
	hashes := slices.AppendSeq(slices.Collect(maps.Values(removed.Files)), maps.Values(removed.Sources))
	figures := history.MetricsFile(removed.Report, removed.Version)
	for _, report := range release.Reports(s.fsys, new(diag.List)) { // verify reports their faults
		for _, r := range release.Open(s.fsys, report, new(diag.List)).Releases {
			m, _, err := r.ReadMetrics(s.fsys)
			if r.Removed || err != nil {
				continue
			}
			h := Holder{Release: r, Figures: source.Exists(r.Bundle(s.fsys), figures)}
			for _, name := range m.RowFiles() {
				if bundled, ok := m.Files()[name].Bundled(); ok {
					h.SameRows = h.SameRows || slices.Contains(hashes, bundled.SHA256)
					h.OwnRows = !h.SameRows && report == removed.Report
				}
			}
			if h.Figures || h.SameRows || h.OwnRows {
				holders = append(holders, h)
			}
		}
	}
	return holders
}

// shelf opens the releases of a report that the user named, or returns nil.
func (s *Site) shelf(report string) *release.Shelf {
	s.checkReport(report, s.reports(new(diag.List)))
	if s.Problems.Failed() {
		return nil
	}
	shelf := release.Open(s.fsys, report, s.Problems)
	if s.Problems.Failed() {
		return nil
	}
	return shelf
}
