package assemble

import (
	"cmp"
	"maps"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/store/release"
	"github.com/imprint/imprint/internal/text/prose"
)

// This file holds a version to the other reports that it follows and quotes.

func (m *maker) checkEditions() {
	m.checkFollows()
	quoted := m.quotations()
	for _, text := range slices.Sorted(maps.Keys(quoted)) {
		q, err := metrics.ParseQuotation(text)
		if err == nil {
			_, err = m.library.Find(q.Report, q.Version) // which puts it into the bundle
		}
		if err != nil || q.Report == m.Report { // what quotes it reports an error
			continue
		}
		m.manifest.Quotes = append(m.manifest.Quotes, text)
		if since := m.library.Since(q); since != "" && m.Frozen == nil {
			m.Problems.Flag(diag.CorrectedQuote.Of(text), quoted[text], "%s is quoted, but %s; quote its current version, %s", text, since, m.currentOf(q.Report))
		}
	}
	m.checkHidden()
}

// checkHidden refuses to quote one of the report's own versions that an erratum hides, since the bundle would then hold all its figures.
func (m *maker) checkHidden() {
	hidden := metrics.HiddenBefore(m.manifest.Errata)
	for _, version := range m.library.Versions(m.Report) {
		if version.Compare(hidden) < 0 {
			m.Problems.Errorf(m.Spec.VersionPos, "version %s is quoted, and an erratum of version %s has hide_old; take out each reference to %s:…@%[1]s", version, hidden, m.Report)
		}
	}
}

func (m *maker) currentOf(report string) string {
	if current := m.library.Shelf(report).Current(); current != nil {
		return current.Version.String()
	}
	return "once it has one"
}

// quotations lists what report.toml and the source language quote from releases, with the
// first place of each. An erratum may rightly quote a number that was corrected.
func (m *maker) quotations() map[string]diag.Pos {
	quoted := m.Spec.Quotations()
	if len(m.library.Files()) == 0 { // no page has quoted another report
		return quoted
	}
	m.eachSentence(m.SourceLang, func(section string, s prose.Sentence) {
		for _, ref := range s.Refs {
			if ref.Report == "" || ref.Version == nil || section == "errata" {
				continue
			}
			q := metrics.Quotation{Report: ref.Report, Address: ref.Address, Version: *ref.Version}
			if ref.Claim != "" {
				q.Address = metrics.Address{"claims", ref.Claim}
			}
			quoted[q.String()] = cmp.Or(quoted[q.String()], s.Pos)
		}
	})
	return quoted
}

func (m *maker) checkFollows() {
	report, pos := m.Spec.Follows, m.placeOf("follows")
	if report == "" || m.Frozen != nil || paths.IsBundle(m.Files.FS) { // a bundle has no other report
		return
	}
	others := slices.DeleteFunc(m.allReports(), func(name string) bool { return name == m.Report })
	switch {
	case report == m.Report:
		m.Problems.Errorf(pos, "a report cannot follow itself; give the next edition a folder of its own, and name the previous one here")
	case !slices.Contains(others, report):
		m.Problems.Add(pos, diag.Unknown("report", report, others))
	case m.purpose == Release && len(m.library.Shelf(report).Releases) == 0:
		m.Problems.Flag(diag.UnreleasedEdition.Of(), pos, "%s has no release, so the link to it would lead nowhere; run imprint freeze %[1]s first", report)
	}
}

// allReports lists the site's working copies and shelves. Whoever opens them reports their faults.
func (m *maker) allReports() []string {
	return slices.Concat(paths.Reports(m.Files.FS, new(diag.List)), release.Reports(m.Files.FS, new(diag.List)))
}
