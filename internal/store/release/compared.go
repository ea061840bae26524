package release

import (
	"cmp"
	"slices"

	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/urls"
)

// A Pair is two releases that readers can see compared.
type Pair struct{ Old, New *Release }

// Compared lists the pairs of releases that have a comparison in a language: each release with the next, with the
// current one and with the newest. Removed releases are passed over, and no pair repeats what hide_old hides.
func (s *Shelf) Compared(lang string) (pairs []Pair) {
	var readable []*Release
	var current *Release
	for _, r := range s.Releases {
		if _, translated := r.Page(lang); translated && !r.Removed {
			readable = append(readable, r)
			if !r.Withdrawn {
				current = r
			}
		}
	}
	for i := 0; i < len(readable)-1; i++ {
		old, later := readable[i], []*Release{readable[i+1], cmp.Or(current, readable[i]), readable[len(readable)-1]}
		later = slices.DeleteFunc(later, func(r *Release) bool {
			return r.Version.Compare(old.Version) <= 0 || old.Version.Compare(metrics.HiddenBefore(r.Errata)) < 0
		})
		for _, r := range slices.Compact(later) {
			pairs = append(pairs, Pair{old, r})
		}
	}
	return pairs
}

// Path is the address of the comparison.
func (p Pair) Path(lang string) string {
	return urls.Comparison(lang, p.Old.Report, p.Old.Version.Folder(), p.New.Version.Folder())
}

// Languages lists the languages that both releases have.
func (p Pair) Languages() []string {
	lacks := func(lang string) bool { return !slices.Contains(p.Old.Languages(), lang) }
	return slices.DeleteFunc(p.New.Languages(), lacks)
}

// Lost lists the pairs whose comparison a frozen page's errata may link to, and of which one has been removed since.
func (s *Shelf) Lost(lang string) (pairs []Pair) {
	for i, later := range s.Releases {
		isOwn := func(e metrics.Erratum) bool { return e.Version == later.Version && e.IsFor(lang) }
		isLinked := slices.ContainsFunc(later.Errata, isOwn) && metrics.HiddenBefore(later.Errata) != later.Version
		for _, old := range slices.Backward(s.Releases[:i]) { // any of the removed may have been the one before it
			pair := Pair{old, later}
			if isLinked && (old.Removed || later.Removed) && slices.Contains(pair.Languages(), lang) {
				pairs = append(pairs, pair)
			}
			if !old.Removed {
				break
			}
		}
	}
	return pairs
}
