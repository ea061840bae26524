package changes

import (
	"cmp"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/metrics"
)

// This file asks for hide_old where a bundle would repeat withheld rows, and keeps the errata themselves from naming what it hides.

func (r Revision) hides(e metrics.Erratum) bool { return e.HidesOld(r.Result.Metrics.Errata) }

// checkHiddenCovers reports an erratum about hidden versions if it covers a member that is gone, and so publishes its key.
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

// checkEarlierRows flags the rows that are in an earlier version's figures, and so in this one's bundle, if less of their file is published now.
func (r Revision) checkEarlierRows(problems *diag.List) {
	if !r.Result.Complete {
		return
	}
	m := r.Result.Metrics
	for version, earlier := range r.History {
		if earlier.Metrics == nil || version.Compare(metrics.HiddenBefore(m.Errata)) < 0 {
			continue
		}
		for name, g := range earlier.Metrics.Groups {
			then := earlier.Metrics.Files()[cmp.Or(g.Each, earlier.Metrics.Dataset.Name)].Publish
			if now := r.Spec.Dataset.PublishOf(cmp.Or(g.Each, m.Dataset.Name)); g.ShowsRows() && len(g.Members) > 0 && now.Withholds() && now != then && !m.Uses(name) {
				problems.Flag(diag.EarlierRows.Of(name), r.Spec.Pos("publish"), "the bundle repeats the figures of version %s, whose group %s shows rows that this version withholds; add an erratum with hide_old = true", version, name)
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
