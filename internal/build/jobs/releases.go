package jobs

import (
	"cmp"
	"context"
	"io"
	"time"

	"github.com/imprint/imprint/internal/base/diag"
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

// Sign signs a report's log, once its releases are verified, and names the key. The result is "" if that fails.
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

// Withdraw retracts a release on a day, or else today, and returns it with the one that
// readers are now led to; either may be nil. It does not verify the release: data that
// must go may have been deleted already.
func (s *Site) Withdraw(ctx context.Context, report, version, reason, day string, remove bool) (withdrawn, current *release.Release) {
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
		s.Problems.Errorf(diag.Pos{}, "version %s is dated %s, so it cannot have been withdrawn on %s; check --date", r.Version, r.Date, day)
		return nil, nil
	}
	err = shelf.Withdraw(ctx, s.root, r, reason, cmp.Or(day, time.Now().Format(time.DateOnly)), remove)
	if s.Problems.Add(diag.Pos{File: r.Dir()}, err) {
		return nil, nil
	}
	return r, shelf.Current()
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
