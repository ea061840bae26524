package page

import (
	"slices"
	"strconv"

	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/compute/spec"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/render/exhibit"
)

// An Erratum is one entry of a page's errata.
type Erratum struct {
	ID           string
	Title, Brief rich.Text // Brief is its first paragraph
	Paragraphs   []rich.Text
	Table        *exhibit.Table // of old and new values; may be nil
	Editorial    bool           // it covers nothing
	Reworded     bool           // it sets text
	Incomparable bool           // the version before it was removed
	Hidden       bool           // it or a later erratum has hide_old
}

// addErrata lists the errata, newest version first. Each is compared between
// its own version and the one before, however the figures have changed since.
func (p *Report) addErrata() {
	m := p.manuscript
	errata := slices.Clone(m.Spec.Errata)
	slices.SortStableFunc(errata, func(a, b spec.Erratum) int { return b.Version.Compare(a.Version) })
	p.Listing.Errata = map[string]string{}
	for _, e := range errata {
		entry := Erratum{
			ID: p.sharedIDs.Claim("erratum-" + e.ID), Title: p.r.erratumTitle(e.Erratum, m.Metrics.Errata),
			Editorial: e.IsEditorial(), Reworded: e.Text, Hidden: e.HidesOld(m.Metrics.Errata) && len(m.History) > 0,
			Paragraphs: p.x.Labels.Paragraphs("errata", e.ID), Brief: p.x.Labels.Get("errata", e.ID),
		}
		if entry.Brief.IsZero() {
			p.r.Problems.Errorf(e.Pos,
				`the erratum %s has no text; add %s = "what changed, and why" under [errata] in %s`,
				e.ID, metrics.Address{e.ID}, p.x.LabelsFile)
		}
		for _, earlier := range m.History.Versions() {
			if earlier.Compare(e.Version) < 0 {
				entry.Incomparable = m.History[earlier].Metrics == nil
			}
		}
		if e.Version == m.Metrics.Version {
			p.Listing.Errata[e.ID] = entry.Brief.Marked
			p.shared.Changes = append(p.shared.Changes, entry)
		}
		if step := m.Steps[e.Version]; step != nil {
			entry.Table = p.x.Changes(e.Erratum, step, m.EarlierLabels)
		}
		p.shared.Errata = append(p.shared.Errata, entry)
	}
}

// erratumTitle heads an erratum, with its number if its version has several.
func (r *Renderer) erratumTitle(e metrics.Erratum, all []metrics.Erratum) rich.Text {
	title := r.say("errata."+e.Kind, "Version", r.Locale.Digits(e.Version.String()))
	ofAnotherVersion := func(other metrics.Erratum) bool { return other.Version != e.Version }
	siblings := slices.DeleteFunc(slices.Clone(all), ofAnotherVersion)
	if len(siblings) == 1 {
		return title
	}
	number := 1 + slices.IndexFunc(siblings, func(other metrics.Erratum) bool { return other.ID == e.ID })
	return r.Locale.Aside(title, r.Locale.Digits(strconv.Itoa(number)))
}
