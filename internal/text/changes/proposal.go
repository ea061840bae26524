package changes

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/spec"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/paths"
)

// This file words the entry of report.toml that would cover some changes.

// proposal lists the changes that no erratum covers, and the entry that would.
func (r Revision) proposal(from metrics.Version, missing []metrics.Change) string {
	e, covered := r.newErratum(), map[string]bool{}
	for _, change := range missing {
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
	text := fmt.Sprintf(
		"no erratum covers what changed since version %s:\n%s  Undo the changes, or add this entry to report.toml and explain it under [errata] in %s:\n\n%s",
		from, listed(missing, r.Spec.Report), r.sourceLabels(), asTOML(e))
	removesMember := func(c metrics.Change) bool { return c.Status == metrics.Removed && len(c.Address) > 1 }
	if slices.ContainsFunc(missing, removesMember) {
		text +=
			"\n  The page will list what was removed. If that must not be repeated, as a person's name must not, add hide_old = true.\n"
	}
	return text
}

func (r Revision) sourceLabels() string {
	return paths.LabelsFile(r.Spec.Report, r.SourceLang) + " and its translations"
}

// newErratum returns an entry for the version, whose id is free.
func (r Revision) newErratum() metrics.Erratum {
	e := metrics.Erratum{Version: r.Spec.Version}
	if r.Frozen {
		e.Version.Minor++
	}
	e.ID = "change-" + strings.ReplaceAll(e.Version.String(), ".", "-")
	for slices.ContainsFunc(r.Spec.Errata, func(other spec.Erratum) bool { return fold.Equal(other.ID, e.ID) }) {
		e.ID += "b"
	}
	return e
}

// listed writes the first of some changes, each on an indented line.
func listed[Change interface{ Summary() string }](changes []Change, report string) string {
	const most = 20
	var b strings.Builder
	for _, change := range changes[:min(most, len(changes))] {
		fmt.Fprintf(&b, "    %s\n", change.Summary())
	}
	if len(changes) > most {
		fmt.Fprintf(&b, "    and %d more; imprint diff %s lists them all\n", len(changes)-most, report)
	}
	return b.String()
}

// asTOML writes an erratum as an entry of report.toml.
func asTOML(e metrics.Erratum) string {
	list := func(names []string) string {
		var quoted []string
		for _, name := range names {
			quoted = append(quoted, strconv.Quote(name))
		}
		return "[" + strings.Join(quoted, ", ") + "]"
	}
	text := fmt.Sprintf("[[errata]]\nid = %q\nversion = %q\ncovers = %s\n", e.ID, e.Version, list(e.Covers))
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
	if e.Languages != nil {
		text += "languages = " + list(e.Languages) + "\n"
	}
	return text
}
