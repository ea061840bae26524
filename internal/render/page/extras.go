package page

import (
	"net/url"

	"github.com/imprint/imprint/internal/render/exhibit"
)

// This file renders the pages that become a release's PDF file and its card.

// CardPage is what card.html receives.
type CardPage struct {
	ReportPage
	Headline *exhibit.Card // the first of the report's highlights; may be nil
	Host     string
}

// ForPrint returns the page as the PDF file shows it. Finish must have run.
func (p *Report) ForPrint() []byte {
	v := p.pages[0].view
	v.Status, v.Printed = "", true
	return p.r.execute("report.html", v)
}

// ForCard returns the page that the card is a picture of. Finish must have run.
func (p *Report) ForCard() []byte {
	address, _ := url.Parse(p.Work.URL) // config.Read has checked it
	v := CardPage{p.pages[0].view, p.headline, address.Host}
	v.Style, v.Script = p.r.theme.inline(cardKind)
	return p.r.execute("card.html", v)
}
