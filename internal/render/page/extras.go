package page

import (
	"html/template"
	"net/url"
	"strings"

	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/render/exhibit"
)

// This file renders the pages that become a release's PDF file and its card.

// CardPage is what card.html receives.
type CardPage struct {
	ReportPage
	Headline *exhibit.Card // the first of the report's highlights; may be nil
	Host     string
}

// ForPrint returns the page as the PDF file shows it: with every chapter, between the front page's
// text and its sources. Finish must have run.
func (p *Report) ForPrint() []byte {
	front := p.front
	v := front.view
	v.Status, v.Printed = "", true
	v.PrintedClaims = p.citedClaims()
	v.Claims = v.PrintedClaims != nil
	v.Style = template.CSS(p.r.theme.join("claims-printed.css")) + v.Style
	v.Policy = v.inlay.policy(v.Style)
	if p.hasChapters() {
		list := p.chapterList()[:len(p.pages)-1] // the appendix is not printed
		var chapters strings.Builder
		for i, s := range p.pages[1:] {
			list[i].Href, list[i].Sections = "#_"+s.Chapter, nil
			own := s.view
			own.Sections, own.ContentID = s.rendered.Sections, "_"+s.Chapter
			// Each chapter counts its footnotes from 1.
			apart := strings.NewReplacer(` id="fn`, ` id="fn-`+s.Chapter+"-", ` href="#fn`, ` href="#fn-`+s.Chapter+"-")
			chapters.WriteString(apart.Replace(s.placed(string(p.r.block("chapter-printed.html", own)), front)))
		}
		v.Sections = p.r.block("chapters.html", list) + front.rendered.Sections
		v.Sections += template.HTML(chapters.String()) + front.sources
		v.Next, v.Definitions = nil, ""
	}
	html := front.placed(string(p.r.execute("report.html", v)), front)
	return []byte(inChapter().ReplaceAllString(html, ` href="$1`))
}

// inChapter matches a link to a source, chart or table on a chapter's page, which the PDF file holds itself.
var inChapter = pattern.Lazy(` href="[\w-]+/(#(?:source|chart|table)-)`)

// ForCard returns the page that the card is a picture of. Finish must have run.
func (p *Report) ForCard() []byte {
	address, _ := url.Parse(p.Work.URL) // config.Read has checked it
	v := CardPage{p.front.view, p.headline, address.Host}
	card := p.r.theme.inlay(cardKind)
	v.Style, v.Script = card.style, card.script
	return p.r.execute("card.html", v)
}
