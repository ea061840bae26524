package jobs

import (
	"context"
	"fmt"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/store/release"
	"github.com/imprint/imprint/internal/text/changes"
)

// Diff is what differs between two versions of a report.
type Diff struct {
	metrics.Diff
	Passages []changes.Rewording `json:"passages"` // in each language that both have
}

// Diff compares two versions. An empty from is the newest release that has its
// files, and an empty to is the working copy. The result is nil if that fails.
func (s *Site) Diff(ctx context.Context, report, from, to string) *Diff {
	defer s.lock(ctx)()
	shelf := s.shelf(report)
	if shelf == nil {
		return nil
	}
	for _, r := range slices.Backward(shelf.Releases) {
		if from == "" && !r.Removed {
			from = r.Version.String()
		}
	}
	if from == "" {
		s.Problems.Errorf(diag.Pos{}, "%s has no release to compare with; run imprint freeze %[1]s first", report)
		return nil
	}
	var newer *metrics.Metrics
	var newRelease *release.Release
	if to == "" {
		newer = s.Figures(ctx, report)
	} else {
		newRelease, newer = s.released(shelf, to)
	}
	oldRelease, older := s.released(shelf, from)
	if older == nil || newer == nil {
		return nil
	}
	words, lang := changes.WorkingCopyReader(s.fsys), s.config.Languages[0]
	if newRelease != nil {
		words, lang = changes.ReleaseReader(s.fsys, newRelease), newRelease.Pages[0].Language
	}
	diff := &Diff{metrics.Compare(older, newer), []changes.Rewording{}}
	ofMeaning := changes.OfMeaning(ctx, s.fsys, oldRelease, older, newer, words, lang, s.Problems)
	diff.Changes = append(diff.Changes, ofMeaning...)
	released := changes.ReleaseReader(s.fsys, oldRelease)
	for _, lang := range oldRelease.Languages() {
		if text, err := words(paths.ProseFile(report, lang)); text != nil || err != nil {
			ofWords := changes.OfWords(ctx, released, words, older, newer, lang, s.Problems)
			diff.Passages = append(diff.Passages, ofWords...)
		}
	}
	if ctx.Err() != nil {
		return nil
	}
	return diff
}

// released returns a release that the user named, and its metrics, which are nil if they cannot be read.
func (s *Site) released(shelf *release.Shelf, version string) (*release.Release, *metrics.Metrics) {
	r, err := shelf.Named(version)
	if err == nil && r.Removed {
		err = fmt.Errorf("the files of version %s were removed; name another release", r.Version)
	}
	if s.Problems.Add(diag.Pos{}, err) {
		return nil, nil
	}
	m, _, err := r.ReadMetrics(s.fsys)
	s.Problems.Add(diag.Pos{}, err)
	return r, m
}
