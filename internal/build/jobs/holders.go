package jobs

import (
	"maps"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/store/history"
	"github.com/imprint/imprint/internal/store/release"
)

// A Holder is a release that still holds something of one that was removed.
type Holder struct {
	*release.Release
	Figures  bool // its bundle has them, and its errata may repeat them
	SameRows bool // it publishes a file of rows that the removed one had, byte for byte
	OwnRows  bool // it is of the same report, and publishes other rows
}

// Holders looks through all the releases of the site.
func (s *Site) Holders(removed *release.Release) (holders []Holder) {
	hashes := map[string]bool{}
	for _, hash := range slices.Concat(slices.Collect(maps.Values(removed.Files)), slices.Collect(maps.Values(removed.Sources))) {
		hashes[hash] = true
	}
	for _, report := range release.Reports(s.fsys, new(diag.List)) { // verify reports their faults
		for _, r := range release.Open(s.fsys, report, new(diag.List)).Releases {
			m, _, err := r.ReadMetrics(s.fsys)
			if r.Removed || err != nil {
				continue
			}
			h := Holder{Release: r, Figures: source.Exists(r.Bundle(s.fsys), history.MetricsFile(removed.Report, removed.Version))}
			if bundled, ok := m.Dataset.Bundled(); ok {
				h.SameRows = hashes[bundled.SHA256]
				h.OwnRows = !h.SameRows && report == removed.Report
			}
			if h.Figures || h.SameRows || h.OwnRows {
				holders = append(holders, h)
			}
		}
	}
	return holders
}
