// Package history reads the releases before a version, so that the version can quote their cells and show what its
// errata changed. It reads them from a site's shelf or from an unpacked bundle, and keeps what it read for the next
// bundle. Start with Read, for a report's own releases, and Library, for those of any report.
package history

import (
	"errors"
	"maps"
	"slices"

	"github.com/imprint/imprint/internal/metrics"
)

// A Release is an earlier release, as later ones refer to it.
type Release struct {
	Date      string
	Metrics   *metrics.Metrics // nil if its files were removed
	Withdrawn bool
	Languages []string // of its pages; unknown if it was read from a bundle
	Chaptered bool     // its appendix has a page of its own; unknown too
}

// Releases are a report's earlier releases.
type Releases map[metrics.Version]Release

// Versions lists the releases, oldest first.
func (r Releases) Versions() []metrics.Version {
	return slices.SortedFunc(maps.Keys(r), metrics.Version.Compare)
}

// Before returns the newest metrics that are older than a version, or nil.
func (r Releases) Before(version metrics.Version) *metrics.Metrics {
	for _, v := range slices.Backward(r.Versions()) {
		if v.Compare(version) < 0 && r[v].Metrics != nil {
			return r[v].Metrics
		}
	}
	return nil
}

// BeforeIn is Before among the releases that have a page in a language.
func (r Releases) BeforeIn(version metrics.Version, lang string) *metrics.Metrics {
	translated := maps.Clone(r)
	maps.DeleteFunc(translated, func(_ metrics.Version, r Release) bool { return !slices.Contains(r.Languages, lang) })
	return translated.Before(version)
}

// ErrRemoved is the cause when a reference needs a release that was removed.
var ErrRemoved = errors.New("was withdrawn and its files removed, or an erratum has hide_old; take the reference out")

// A Step is what one version changed in the one before it.
type Step struct {
	From, To *metrics.Metrics
	Diff     metrics.Diff
}

// Steps compares each version that has errata with the one before it. Current is
// the version that follows the releases. There is no step to the first version,
// nor to one whose files were removed.
func (r Releases) Steps(current *metrics.Metrics) map[metrics.Version]*Step {
	steps := map[metrics.Version]*Step{}
	for _, e := range current.Errata {
		from, to := r.Before(e.Version), r[e.Version].Metrics
		if e.Version == current.Version {
			to = current
		}
		if from != nil && to != nil && steps[e.Version] == nil {
			steps[e.Version] = &Step{from, to, metrics.Compare(from, to)}
		}
	}
	return steps
}
