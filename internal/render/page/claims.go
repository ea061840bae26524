package page

import (
	"slices"

	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/render/exhibit"
	"github.com/imprint/imprint/internal/text/prose"
)

// This file finds what the authors say of each claim.

// citingSentences returns the sentences that cite each of the version's claims, from all chapters and then from the
// labels. It also notes the order in which the claims are first cited.
func (p *Report) citingSentences() map[string][]rich.Text {
	m, citing := p.manuscript, map[string][]rich.Text{}
	if len(m.Metrics.Claims) == 0 {
		return nil
	}
	w := p.x.Writer
	w.Quoted = nil // a quotation's numbers are no links
	add := func(passage prose.Passage, context prose.Context) {
		context.Quote = w.InReport(m.Metrics, m.History, m.Metrics.Version)
		for _, s := range passage.Statements(context) {
			for _, ref := range s.Claims {
				name, exists := metrics.Lookup(m.Metrics.Claims, ref.Claim)
				isOwn := ref.IsOwn(m.Metrics.Report, m.Metrics.Version)
				if !exists || !isOwn || slices.Contains(citing[name], s.Text) {
					continue
				}
				if citing[name] == nil {
					p.cited = append(p.cited, name)
				}
				citing[name] = append(citing[name], s.Text)
			}
		}
	}
	for _, s := range p.pages {
		for _, passage := range s.Document.Passages() {
			add(passage, s.context)
		}
	}
	for _, e := range m.Labels {
		if e.Path[0] == "figures" {
			add(m.Files.Markdown(e).Label(e.Key), p.front.context)
		}
	}
	return citing
}

// citedClaims lists the claims that the text cites, in its order.
func (p *Report) citedClaims() (claims []*exhibit.Claim) {
	byName := map[string]*exhibit.Claim{}
	for _, e := range p.shared.Appendix.Figures {
		if e.Claim != nil {
			byName[e.Name] = e.Claim
		}
	}
	for _, name := range p.cited {
		claims = append(claims, byName[name])
	}
	return claims
}
