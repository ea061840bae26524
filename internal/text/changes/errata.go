// Package changes enforces the rule that no figure or word of a release changes without an erratum. Start at
// Revision.Check, which holds a working copy to its releases. A missing erratum is a warning, so that the draft can
// be previewed but not frozen.
//
// metrics.Compare finds the figures that changed, and OfWords the passages. OfMeaning, in the files meaning*.go, finds
// where the words make a number say something else, which an editorial note does not cover.
package changes

import (
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/engine"
	"github.com/imprint/imprint/internal/compute/spec"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/store/history"
)

// A Revision is a working copy that is to follow the releases before it.
type Revision struct {
	Spec    *spec.Spec
	Result  *engine.Result
	History history.Releases
	// ReleasedErrata are the errata of the last release before this version.
	ReleasedErrata []metrics.Erratum
	Languages      []string // those that are to be released
	SourceLang     string
	Frozen         bool // the version is released, and the languages are to join it
	// TextChanges returns what OfMeaning finds between an earlier release and the working copy.
	TextChanges func(old *metrics.Metrics) []metrics.Change
	// Rewordings is the same for OfWords.
	Rewordings func(old *metrics.Metrics, lang string) []Rewording
}

// Check reports all that stands between the revision and its release.
func (r Revision) Check(problems *diag.List) {
	r.checkDate(problems)
	r.checkAfterRemoval(problems)
	r.checkReleased(problems)
	old := r.History.Before(r.Spec.Version)
	for _, e := range r.Spec.Errata {
		isNew := r.knowsErrata() && !slices.ContainsFunc(r.ReleasedErrata, named(e.ID))
		if e.Version == r.Spec.Version {
			r.checkCovers(e, old, problems)
		} else if isNew || e.Version.Compare(r.Spec.Version) > 0 {
			problems.Errorf(e.Pos,
				"the erratum %s is new, so it belongs to the version that makes the change; write version = %q",
				e.ID, r.Spec.Version)
		}
	}
	if !r.Result.Complete {
		return
	}
	if old != nil {
		r.checkChanges(old, problems)
	}
	r.checkHiddenCovers(problems)
	r.checkEarlierRows(problems)
}

// knowsErrata reports whether ReleasedErrata are complete. A bundle has only the date of a removed or hidden release.
func (r Revision) knowsErrata() bool {
	versions := r.History.Versions()
	if len(versions) == 0 {
		return false
	}
	last := r.History[versions[len(versions)-1]]
	return last.Metrics != nil || last.Languages != nil
}

// checkDate reports a date before that of the last release. A withdrawn release does not count, or one mistyped year
// would bind the report for good.
func (r Revision) checkDate(problems *diag.List) {
	for _, v := range slices.Backward(r.History.Versions()) {
		released := r.History[v]
		if released.Withdrawn {
			continue
		}
		if r.Spec.Date != "" && r.Spec.Date < released.Date {
			problems.Flag(diag.EarlierDate.Of(), r.Spec.DatePos,
				"the date is earlier than %s, the date of version %s; write that day or a later one or, if that day is wrong, withdraw %[2]s",
				released.Date, v)
		}
		return
	}
}

// checkAfterRemoval asks for an erratum if the last release has no files to compare with.
func (r Revision) checkAfterRemoval(problems *diag.List) {
	versions := r.History.Versions()
	if len(versions) == 0 {
		return
	}
	last := versions[len(versions)-1]
	if r.History[last].Metrics == nil && len(metrics.ErrataFor(r.errataAfter(last), r.SourceLang)) == 0 {
		problems.Flag(diag.NoErratum.Of(), r.Spec.VersionPos,
			"version %s was removed, so nothing shows how this one differs; add an [[errata]] entry with version = %q that says so",
			last, r.Spec.Version)
	}
}

// checkChanges reports the changes since a release that no erratum covers.
func (r Revision) checkChanges(old *metrics.Metrics, problems *diag.List) {
	diff := metrics.Compare(old, r.Result.Metrics)
	diff.Changes = append(diff.Changes, r.TextChanges(old)...)
	missing := metrics.Cover(old, metrics.ErrataFor(r.errataAfter(old.Version), r.SourceLang)...).Missing(diff)
	if len(missing) == 0 { // otherwise the entry that is proposed covers the words too
		r.CheckWords(problems)
		return
	}
	pos := diag.Pos{File: paths.SpecFile(r.Spec.Report)}
	problems.Flag(diag.NoErratum.Of(), pos, "%s", r.proposal(old.Version, missing))
}

func named(id string) func(metrics.Erratum) bool {
	return func(e metrics.Erratum) bool { return fold.Equal(e.ID, id) }
}

// errataAfter lists the errata that belong to later versions than the given one.
func (r Revision) errataAfter(version metrics.Version) []metrics.Erratum {
	isOlder := func(e metrics.Erratum) bool { return e.Version.Compare(version) <= 0 }
	return slices.DeleteFunc(slices.Clone(r.Result.Metrics.Errata), isOlder)
}

// checkReleased reports a released erratum that is gone or says something else.
func (r Revision) checkReleased(problems *diag.List) {
	for _, released := range r.ReleasedErrata {
		pos := diag.Pos{File: paths.SpecFile(r.Spec.Report)}
		if at := slices.IndexFunc(r.Spec.Errata, func(e spec.Erratum) bool { return e.ID == released.ID }); at >= 0 {
			pos = r.Spec.Errata[at].Pos
			now := r.Spec.Errata[at].Erratum
			// Under hide_old an erratum may cover whole figures in place of the members that it named.
			sameFigures := asTOML(ofWholeFigures(now)) == asTOML(ofWholeFigures(released))
			if asTOML(now) == asTOML(released) || r.hides(released) && sameFigures {
				continue
			}
		}
		problems.Errorf(pos,
			"the erratum %s was released with version %s, so it cannot be removed or altered; restore it:\n\n%s",
			released.ID, released.Version, asTOML(released))
	}
}

// checkCovers reports covers that name nothing in either version.
func (r Revision) checkCovers(e spec.Erratum, old *metrics.Metrics, problems *diag.List) {
	known := r.Result.Metrics.Coverable()
	if old != nil {
		known = append(known, old.Coverable()...)
	}
	coverable := prefixKeys(known)
	for _, text := range e.Covers {
		if text == "*" {
			if old != nil && old.Version.Major == r.Spec.Version.Major {
				problems.Errorf(e.CoversPos,
					`"*" is for a new major version; name what changed, as imprint diff %s lists it, or write version = "%d.0"`,
					r.Spec.Report, old.Version.Major+1)
			}
			continue
		}
		address, err := metrics.ParseAddress(text)
		// With hide_old a bundle lacks the old version, and so whatever was removed since.
		if problems.Add(e.CoversPos, err) || !r.Result.Complete || old == nil && e.HideOld {
			continue
		}
		if !coverable[address.Key()] {
			var names []string
			for _, a := range known {
				names = append(names, a.String())
			}
			problems.Add(e.CoversPos, diag.Unknown("figure, cell, fact, definition, group or claim", text, names))
		}
	}
}

// prefixKeys holds the Key of each address and of its prefixes: for sales.north.2024, also that of sales.north.
func prefixKeys(addresses []metrics.Address) map[string]bool {
	keys := map[string]bool{}
	for _, address := range addresses {
		for i := range address {
			if i > 0 || len(address) == 1 { // "facts" alone would cover every fact, as "*" covers everything
				keys[address[:i+1].Key()] = true
			}
		}
	}
	return keys
}
