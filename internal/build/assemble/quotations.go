package assemble

import (
	"cmp"
	"maps"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/text/prose"
)

// This file checks what a version quotes from releases.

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
			q := metrics.Quotation{Report: ref.Report, Address: ref.Target(), Version: *ref.Version}
			quoted[q.String()] = cmp.Or(quoted[q.String()], s.Pos)
		}
	})
	return quoted
}
