// Package changes enforces the rule that nothing a release said of a number changes without an erratum. Start at
// Revision.Check, which holds a working copy to its releases. A missing erratum is a warning, so that the draft can
// be previewed but not frozen.
//
// metrics.Compare finds the figures that changed. OfMeaning, in the files meaning*.go, finds where only the words did.
package changes

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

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
	LabelsFile     string // the source language's
	// TextChanges returns what OfMeaning finds between an earlier release and the working copy.
	TextChanges func(old *metrics.Metrics) []metrics.Change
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
	if last := versions[len(versions)-1]; r.History[last].Metrics == nil && len(r.errataAfter(last)) == 0 {
		problems.Flag(diag.NoErratum.Of(), r.Spec.VersionPos,
			"version %s was removed, so nothing shows how this one differs; add an [[errata]] entry with version = %q that says so",
			last, r.Spec.Version)
	}
}

// checkChanges reports the changes since a release that no erratum covers.
func (r Revision) checkChanges(old *metrics.Metrics, problems *diag.List) {
	diff := metrics.Compare(old, r.Result.Metrics)
	diff.Changes = append(diff.Changes, r.TextChanges(old)...)
	if missing := metrics.Cover(old, r.errataAfter(old.Version)...).Missing(diff); len(missing) > 0 {
		pos := diag.Pos{File: paths.SpecFile(r.Spec.Report)}
		problems.Flag(diag.NoErratum.Of(), pos, "%s", r.proposal(old.Version, missing))
	}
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

// proposal lists the changes that no erratum covers, and the entry that would.
func (r Revision) proposal(from metrics.Version, missing []metrics.Change) string {
	const listed = 20
	e := metrics.Erratum{ID: "change-" + strings.ReplaceAll(r.Spec.Version.String(), ".", "-"), Version: r.Spec.Version}
	for slices.ContainsFunc(r.Result.Metrics.Errata, named(e.ID)) {
		e.ID += "b"
	}
	var b strings.Builder
	covered := map[string]bool{}
	fmt.Fprintf(&b, "no erratum covers what changed since version %s:\n", from)
	for i, change := range missing {
		if i < listed {
			fmt.Fprintf(&b, "    %s\n", change.Summary())
		}
		name := change.Name
		if change.Subject == metrics.OfCell {
			name = change.Address[:1].String()
		}
		switch {
		case change.Subject == metrics.OfData:
			e.Data = true
		case change.Subject == metrics.OfText:
			e.Text = true
		case !covered[name]:
			covered[name], e.Covers = true, append(e.Covers, name)
		}
	}
	if len(missing) > listed {
		fmt.Fprintf(&b, "    and %d more; imprint diff %s lists them all\n", len(missing)-listed, r.Spec.Report)
	}
	fmt.Fprintf(&b,
		"  Undo the changes, or add this entry to report.toml and explain it under [errata] in %s and its translations:\n\n%s",
		r.LabelsFile, asTOML(e))
	removesMember := func(c metrics.Change) bool { return c.Status == metrics.Removed && len(c.Address) > 1 }
	if slices.ContainsFunc(missing, removesMember) {
		b.WriteString(
			"\n  The page will list what was removed. If that must not be repeated, as a person's name must not, add hide_old = true.\n")
	}
	return b.String()
}

// asTOML writes an erratum as an entry of report.toml.
func asTOML(e metrics.Erratum) string {
	var covers []string
	for _, name := range e.Covers {
		covers = append(covers, strconv.Quote(name))
	}
	text := fmt.Sprintf("[[errata]]\nid = %q\nversion = %q\ncovers = [%s]\n",
		e.ID, e.Version, strings.Join(covers, ", "))
	if e.Data {
		text += "data = true\n"
	}
	if e.Text {
		text += "text = true\n"
	}
	if e.HideOld {
		text += "hide_old = true\n"
	}
	if e.Kind == "update" {
		text += "kind = \"update\"\n"
	}
	return text
}
