package errata

import (
	"slices"

	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/fold"
	"github.com/imprint/imprint/internal/metrics"
)

// This file keeps the errata themselves from naming what hide_old hides.

// hides reports whether an erratum is about versions that this one does not repeat.
func (r Revision) hides(e metrics.Erratum) bool {
	return e.Version.Compare(metrics.HiddenBefore(r.Result.Metrics.Errata)) <= 0
}

// checkHiddenCovers reports such an erratum if it covers a member that is gone, and so publishes its key.
func (r Revision) checkHiddenCovers(problems *diag.List) {
	if !r.Result.Complete || !slices.ContainsFunc(r.Result.Metrics.Errata, r.hides) {
		return
	}
	m := r.Result.Metrics
	present := prefixKeys(m.Coverable())
	for _, e := range r.Spec.Errata {
		for _, text := range e.Covers {
			address, err := metrics.ParseAddress(text)
			if err == nil && r.hides(e.Erratum) && namesMember(address) && !present[address.Key()] {
				problems.Errorf(e.CoversPos, "%s names a member that hide_old is to hide; cover the whole figure, %s", diag.Quote(text), address[0])
			}
		}
	}
}

func namesMember(address metrics.Address) bool {
	return len(address) > 1 && !fold.Contains([]string{"facts", "claims", "dataset"}, address[0])
}

// ofWholeFigures returns an erratum that covers the figure of each cell that this one covers.
func ofWholeFigures(e metrics.Erratum) metrics.Erratum {
	e.Covers = slices.Clone(e.Covers)
	for i, text := range e.Covers {
		if address, err := metrics.ParseAddress(text); err == nil && namesMember(address) {
			e.Covers[i] = address[:1].String()
		}
	}
	e.Covers = slices.Compact(slices.Sorted(slices.Values(e.Covers)))
	return e
}
