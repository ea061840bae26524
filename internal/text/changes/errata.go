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

// This file enforces the rule that no published figure changes in silence.
// What a draft still lacks is a warning, so that it can be previewed but not frozen.

// A Revision is a working copy that is to follow the releases before it.
type Revision struct {
	Spec    *spec.Spec
	Result  *engine.Result
	History history.Releases
	// ReleasedErrata are the errata of the last release before this version.
	ReleasedErrata []metrics.Erratum
	LabelsFile     string // the source language's
	// TextChanges compares the words with those of an earlier release.
	TextChanges func(old *metrics.Metrics) []metrics.Change
}

// Check reports all that stands between the revision and its release.
func (r Revision) Check(problems *diag.List) {
	r.checkDate(problems)
	r.checkAfterRemoval(problems)
	r.checkReleased(problems)
	old := r.History.Before(r.Spec.Version)
	for _, e := range r.Spec.Errata {
		switch {
		case e.Version == r.Spec.Version:
			r.checkCovers(e, old, problems)
		case e.Version.Compare(r.Spec.Version) > 0 || r.knowsErrata() && !slices.ContainsFunc(r.ReleasedErrata, named(e.ID)):
			problems.Errorf(e.Pos, "the erratum %s is new, so it belongs to the version that makes the change; write version = %q", e.ID, r.Spec.Version)
		}
	}
	if old != nil && r.Result.Complete {
		r.checkChanges(old, problems)
	}
	r.checkHiddenCovers(problems)
	r.checkEarlierRows(problems)
}

// knowsErrata reports whether ReleasedErrata are complete. A bundle has only the date of a release that is removed or hidden.
func (r Revision) knowsErrata() bool {
	versions := r.History.Versions()
	if len(versions) == 0 {
		return false
	}
	last := r.History[versions[len(versions)-1]]
	return last.Metrics != nil || last.Languages != nil
}

// checkDate reports a date before that of the last release. A withdrawn one does
// not count, or one mistyped year would bind the report for good.
func (r Revision) checkDate(problems *diag.List) {
	for _, v := range slices.Backward(r.History.Versions()) {
		released := r.History[v]
		if released.Withdrawn {
			continue
		}
		if r.Spec.Date != "" && r.Spec.Date < released.Date {
			problems.Flag(diag.EarlierDate.Of(), r.Spec.DatePos, "the date is earlier than %s, the date of version %s; write that day or a later one or, if that day is wrong, withdraw %[2]s", released.Date, v)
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
	if last := versions[len(versions)-1]; r.History[last].Metrics == nil && len(r.since(last)) == 0 {
		problems.Flag(diag.NoErratum.Of(), r.Spec.VersionPos, "version %s was removed, so nothing shows how this one differs; add an [[errata]] entry with version = %q that says so", last, r.Spec.Version)
	}
}

// checkChanges reports the changes since a release that no erratum covers.
func (r Revision) checkChanges(old *metrics.Metrics, problems *diag.List) {
	diff := metrics.Compare(old, r.Result.Metrics)
	diff.Changes = append(diff.Changes, r.TextChanges(old)...)
	if missing := metrics.Cover(old, r.since(old.Version)...).Missing(diff); len(missing) > 0 {
		problems.Flag(diag.NoErratum.Of(), diag.Pos{File: paths.SpecFile(r.Spec.Report)}, "%s", r.proposal(old.Version, missing))
	}
}

func named(id string) func(metrics.Erratum) bool {
	return func(e metrics.Erratum) bool { return fold.Equal(e.ID, id) }
}

// since lists the errata of the versions after one.
func (r Revision) since(version metrics.Version) []metrics.Erratum {
	return slices.DeleteFunc(slices.Clone(r.Result.Metrics.Errata), func(e metrics.Erratum) bool { return e.Version.Compare(version) <= 0 })
}

// checkReleased reports a released erratum that is gone or says something else.
func (r Revision) checkReleased(problems *diag.List) {
	for _, released := range r.ReleasedErrata {
		pos := diag.Pos{File: paths.SpecFile(r.Spec.Report)}
		if at := slices.IndexFunc(r.Spec.Errata, func(e spec.Erratum) bool { return e.ID == released.ID }); at >= 0 {
			pos = r.Spec.Errata[at].Pos
			now := r.Spec.Errata[at].Erratum
			if entry(now) == entry(released) || r.hides(released) && entry(ofWholeFigures(now)) == entry(ofWholeFigures(released)) {
				continue
			}
		}
		problems.Errorf(pos, "the erratum %s was released with version %s, so it cannot be removed or altered; restore it:\n\n%s", released.ID, released.Version, entry(released))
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
				problems.Errorf(e.CoversPos, `"*" is for a new major version; name what changed, as imprint diff %s lists it, or write version = "%d.0"`, r.Spec.Report, old.Version.Major+1)
			}
			continue
		}
		address, err := metrics.ParseAddress(text)
		if problems.Add(e.CoversPos, err) || !r.Result.Complete || old == nil && e.HideOld { // a bundle then lacks what was removed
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

// prefixKeys has the Key of each address, and of those that it lies under.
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
	fmt.Fprintf(&b, "  Undo the changes, or add this entry to report.toml and explain it under [errata] in %s and its translations:\n\n%s", r.LabelsFile, entry(e))
	if slices.ContainsFunc(missing, func(c metrics.Change) bool { return c.Status == metrics.Removed && len(c.Address) > 1 }) {
		b.WriteString("\n  The page will list what was removed. If that must not be repeated, as a person's name must not, add hide_old = true.\n")
	}
	return b.String()
}

// entry writes an erratum as report.toml would.
func entry(e metrics.Erratum) string {
	var covers []string
	for _, name := range e.Covers {
		covers = append(covers, strconv.Quote(name))
	}
	text := fmt.Sprintf("[[errata]]\nid = %q\nversion = %q\ncovers = [%s]\n", e.ID, e.Version, strings.Join(covers, ", "))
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
