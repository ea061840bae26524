package page

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/metrics"
)

// This file numbers charts and tables before any text is rendered, since a link may lead to a later one.

// A numbered is a chart or table on a page.
type numbered struct {
	id     string
	kind   string // chart or table
	number string // such as 3, or 2.3 in the second chapter
}

func (s *partPage) numberExhibits() {
	m, counts := s.manuscript.Metrics, map[string]int{}
	for _, written := range s.Document.Directives() {
		expanded, _ := written.Expand(m.Order) // rendering reports the error
		for _, d := range expanded {
			if d.Kind == "highlights" {
				continue
			}
			var names []string
			for _, address := range d.Addresses {
				name, _ := metrics.Lookup(m.Figures, address[0])
				names = append(names, name)
				if f := m.Figures[name]; f != nil {
					s.cells += len(f.Cells)
				}
			}
			counts[d.Kind]++
			number := strconv.Itoa(counts[d.Kind])
			if s.number > 0 {
				number = strconv.Itoa(s.number) + "." + number
			}
			id := s.ids.Claim(d.Kind + "-" + strings.Join(names, "."))
			s.numbered = append(s.numbered, numbered{id, d.Kind, number})
		}
	}
}

// maxShownCells is the limit on the cells in all of a report's charts and tables.
const maxShownCells = 100_000

// checkShownCells refuses a text whose charts and tables would fill the memory. The error is in the file that has most.
func (p *Report) checkShownCells() error {
	total := 0
	for _, s := range p.pages {
		total += s.cells
	}
	if total <= maxShownCells {
		return nil
	}
	fullest := slices.MaxFunc(p.pages, func(a, b *partPage) int { return a.cells - b.cells })
	return diag.At(diag.Pos{File: fullest.Document.File},
		"the report's charts and tables show %d cells, and the limit is %d; show fewer, since metrics.json has them all",
		total, maxShownCells)
}

// nameOf writes "Chart 2.3".
func (r *Renderer) nameOf(n numbered) rich.Text {
	return r.say(n.kind+".number", "Number", r.Locale.Digits(n.number))
}

// caption gives a link without text its words: the number of a chart, table or chapter, or the text of a heading.
// It serves as prose.Context.Caption.
func (s *partPage) caption(href string, pos diag.Pos) (text rich.Text) {
	target, _ := url.Parse(href)
	page, id := s.links.ownPage(target, pos)
	if anchor, isBare := anchorIn(href); isBare {
		id = anchor
		page, _ = s.holder(id) // the check of links reports the error
	}
	if page != nil {
		text = page.nameAt(id)
	}
	if text.IsZero() {
		return s.r.noCaption(href, pos)
	}
	return text
}

// noCaption flags a link without text, for which none can be found.
func (r *Renderer) noCaption(href string, pos diag.Pos) rich.Text {
	r.Problems.Flag(diag.LostMarkup.Of("[]("+href+")"), pos,
		"the link to %s has no text, which only one to a report's own chart, table, heading or chapter can do without; write its text in the square brackets",
		diag.Quote(href))
	return rich.Text{}
}

// nameAt names what has an id on the page or, given "", the chapter itself. The result may be empty.
func (s *partPage) nameAt(id string) rich.Text {
	switch at := slices.IndexFunc(s.numbered, func(n numbered) bool { return n.id == id }); {
	case at >= 0:
		return s.r.nameOf(s.numbered[at])
	case s.Document == nil:
		return s.r.say("appendix.title")
	case id == "":
		return s.chapterName()
	}
	context := s.context
	context.Caption = nil // a heading could link to itself
	return s.Document.HeadingText(id, context)
}
