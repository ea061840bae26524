package page

import (
	"html/template"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/project/urls"
	"github.com/imprint/imprint/internal/render/exhibit"
	"github.com/imprint/imprint/internal/text/numbers"
	"github.com/imprint/imprint/internal/text/prose"
)

// This file adds what only a report in chapters has: their list, the way from one page to the next, and a page for
// the appendix.

// InChapters is where a page stands in a report that has chapters. It is empty in any other.
type InChapters struct {
	Front, Own     ChapterLink
	Previous, Next *ChapterLink
	AppendixPage   string        // its address
	Definitions    template.HTML // the appendix's entries that the page's numbers open
}

// A ChapterLink leads to the front page, a chapter or the appendix.
type ChapterLink struct {
	Href           string
	Number         rich.Text // such as "Chapter 2"; only a chapter has one
	Title, Summary rich.Text
	Current        bool
	// Only the front page's list has these.
	Sections []prose.Heading
	Anchors  string // the ids on that page, with spaces between
}

// chapterName writes "Chapter 2". It is empty for any other page.
func (s *partPage) chapterName() rich.Text {
	if s.number == 0 {
		return rich.Text{}
	}
	return s.r.say("chapter.number", "Number", s.r.number(s.number))
}

// inOrder lists the front page, the chapters and the appendix.
func (p *Report) inOrder() []*partPage { return append(slices.Clip(p.pages), p.appendix) }

// linksToPages makes the link to each page, once.
func (p *Report) linksToPages() []ChapterLink {
	if p.chapterLinks != nil {
		return p.chapterLinks
	}
	for _, s := range p.inOrder() {
		link := ChapterLink{Href: toFront + s.folder, Number: s.chapterName(), Title: s.rendered.Title}
		if s == p.appendix {
			link.Title = p.r.say("appendix.title")
		}
		p.chapterLinks = append(p.chapterLinks, link)
	}
	return p.chapterLinks
}

// placeAmongChapters fills in the page's InChapters. The front page also gets the list of chapters, before its text.
func (s *partPage) placeAmongChapters() {
	v, links, at := &s.view, slices.Clone(s.linksToPages()), slices.Index(s.inOrder(), s)
	links[at].Current = true
	v.Chapters, v.Front, v.Own, v.AppendixPage = links, links[0], links[at], toFront+urls.Appendix
	if at > 0 {
		v.Previous = &links[at-1]
	}
	if s != s.appendix {
		linked := s.linkedTo()
		v.Next, v.Definitions = &links[at+1], s.definitions(linked)
		v.Claims = slices.ContainsFunc(linked, numbers.IsClaimID)
	}
	if s == s.front {
		v.Sections = s.r.block("chapters.html", s.chapterList()) + v.Sections
	}
}

// chapterList lists the chapters and the appendix, with their summaries and sections.
func (p *Report) chapterList() []ChapterLink {
	links := slices.Clone(p.linksToPages()[1:])
	for i, s := range p.inOrder()[1:] {
		links[i].Summary, links[i].Sections = s.rendered.Summary, text(s.rendered, "").Contents
		isShared := func(id string) bool { return p.front.ids[id] }
		links[i].Anchors = strings.Join(slices.DeleteFunc(slices.Sorted(maps.Keys(s.ids)), isShared), " ")
	}
	return links
}

// An entry of the appendix is rendered once in each form that chapters need.
type entry struct {
	*exhibit.Entry
	whole, brief func() template.HTML // with and without its table
}

// tabulate completes the appendix. Where only a chapter is made, an entry waits until that needs it.
func (p *Report) tabulate() {
	a := &p.shared.Appendix
	p.entries = map[string]*entry{}
	for _, list := range [][]exhibit.Entry{a.Figures, a.Definitions, a.Facts} {
		for i := range list {
			e := &entry{Entry: &list[i]}
			e.whole = sync.OnceValue(func() template.HTML { return p.r.block("entry.html", e.Entry) })
			e.brief = sync.OnceValue(func() template.HTML {
				brief := *e.Entry
				brief.Table, brief.Quoted = nil, nil
				return p.r.block("entry.html", brief)
			})
			p.entries[e.ID] = e
			if !p.front.Skipped {
				p.x.Tabulate(e.Entry)
			}
		}
	}
}

// definitions returns the entries that some ids lead to, and those that they link to. An entry lacks its table if the
// links are only to cells that no text quotes, since those stand in a table of the page's own.
func (p *Report) definitions(ids []string) template.HTML {
	var order []*entry
	forms, isWhole := map[*entry]template.HTML{}, map[*entry]bool{}
	for waiting := slices.Clip(ids); len(waiting) > 0; waiting = waiting[1:] {
		id := waiting[0]
		e := p.entries[numbers.EntryOf(id)]
		if e == nil || isWhole[e] {
			continue
		}
		p.x.Tabulate(e.Entry)
		isLinked := func(q exhibit.QuotedCell) bool { return q.Cell == id }
		isWhole[e] = id == e.ID || slices.ContainsFunc(e.Quoted, isLinked)
		if forms[e] == "" {
			order = append(order, e)
		} else if !isWhole[e] {
			continue
		}
		render := e.brief
		if isWhole[e] {
			render = e.whole
		}
		forms[e] = render()
		waiting = append(waiting, anchorsIn(forms[e])...)
	}
	var b strings.Builder
	for _, e := range order {
		b.WriteString(string(forms[e]))
	}
	return template.HTML(b.String())
}

func (p *Report) appendixPage() []byte {
	s := p.appendix
	s.view = p.shared
	v := &s.view
	v.ContentID, v.AppendixID = s.ids.Claim("content"), p.front.view.AppendixID
	s.placeAmongChapters()
	v.Quoting = s.quoting()
	p.fillHead(v, chapterKind, v.Own.Title, rich.Text{}, s.folder)
	return []byte(s.placed(p.r.executeTrimmed("appendix-page.html", *v), s))
}
