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

// This file checks the other reports that a version follows and quotes.

// checkQuotations notes in the manifest what the version quotes from other reports, and flags what they have corrected.
func (m *maker) checkQuotations() {
	quoted := m.quotations()
	for _, text := range slices.Sorted(maps.Keys(quoted)) {
		q, err := metrics.ParseQuotation(text)
		if err == nil {
			_, err = m.library.Find(q.Report, q.Version) // which puts the quoted release into the bundle
		}
		if err != nil || q.Report == m.Report { // the page or figure that quotes it reports the error
			continue
		}
		m.manifest.Quotes = append(m.manifest.Quotes, text)
		if since := m.library.Since(q); since != "" && m.Frozen == nil {
			current := "once it has one"
			if r := m.library.Shelf(q.Report).Current(); r != nil {
				current = r.Version.String()
			}
			m.Problems.Flag(diag.CorrectedQuote.Of(text), quoted[text],
				"%s is quoted, but %s; quote its current version, %s", text, since, current)
		}
	}
	// The bundle would hold all the figures of a quoted version. The library refuses those that a release hides, and
	// knows nothing of this version's errata.
	hidden := metrics.HiddenBefore(m.manifest.Errata)
	for _, version := range m.library.Versions(m.Report) {
		if version.Compare(hidden) < 0 {
			m.Problems.Errorf(m.Spec.VersionPos,
				"version %s is quoted, and an erratum of version %s has hide_old; take out each reference to %s:…@%[1]s",
				version, hidden, m.Report)
		}
	}
}

// quotations lists what report.toml and the source language quote from releases, with the
// first place of each. Errata are left out, since they may rightly quote a number that was corrected.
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
		m.Problems.Errorf(pos,
			"a report cannot follow itself; give the next edition a folder of its own, and name the previous one here")
	case !slices.Contains(others, report):
		m.Problems.Add(pos, diag.Unknown("report", report, others))
	case m.purpose == Release && len(m.library.Shelf(report).Releases) == 0:
		m.Problems.Flag(diag.UnreleasedEdition.Of(), pos,
			"%s has no release, so the link to it would lead nowhere; run imprint freeze %[1]s first", report)
	}
}

// allReports lists the reports that have a working copy or releases, each once. Faults are left to jobs.
func (m *maker) allReports() []string {
	all := slices.Concat(paths.Reports(m.Files.FS, new(diag.List)), release.Reports(m.Files.FS, new(diag.List)))
	return slices.Compact(slices.Sorted(slices.Values(all)))
}
