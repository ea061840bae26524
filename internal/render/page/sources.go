package page

import (
	"html/template"
	"strconv"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/text/prose"
)

// SourceList is what sources.html receives.
type SourceList struct {
	ID      string
	Partial bool // it is a chapter's, and the front page has them all
	Sources []ListedSource
}

// A ListedSource is an entry of the list of sources.
type ListedSource struct {
	ID           string
	Number, Text rich.Text
}

func sourceID(number int) string { return "source-" + strconv.Itoa(number) }

func (p *Report) reserveSources() {
	if list := p.manuscript.Sources; list != nil {
		for i := range list.Sources {
			p.reserved[sourceID(i+1)] = true
		}
	}
}

// cite serves as prose.Context.Cite.
func (p *Report) cite(key string) (prose.Value, error) {
	number, err := p.manuscript.Sources.Number(key)
	return prose.Value{Text: p.r.number(number), Href: "#" + sourceID(number)}, err
}

// sourceList shows the sources that a chapter cites or, on the front page, those of the whole report, and adds the list
// to the contents. It is empty if there are none.
func (s *partPage) sourceList() template.HTML {
	if s.manuscript.Sources == nil {
		return ""
	}
	v, cited := SourceList{Partial: s != s.front}, prose.IDs{}
	for _, id := range s.linkedTo() {
		cited[id] = true
	}
	for i, source := range s.manuscript.Sources.Sources {
		if id := sourceID(i + 1); cited[id] || !v.Partial {
			text, err := source.Text(s.r.Locale)
			s.r.Problems.Add(diag.Pos{}, err)
			s.ids[id], v.Sources = true, append(v.Sources, ListedSource{id, s.r.number(i + 1), text})
		}
	}
	if v.Sources == nil {
		return ""
	}
	v.ID = s.ids.Claim("sources")
	s.addToContents(v.ID, "sources.title")
	return s.r.block("sources.html", v)
}
