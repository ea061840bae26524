package page

import (
	"errors"
	"html/template"
	"io/fs"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/project/urls"
	"github.com/imprint/imprint/internal/text/prose"
)

// Text is an author's Markdown, as templates receive it.
type Text struct {
	Lead      template.HTML // what stands before the first heading
	Sections  template.HTML
	Contents  []prose.Heading
	ContentID string        // where the skip link leads
	Chapters  []ChapterLink // the pages of a report that has chapters
}

// WrittenTable is what markdown-table.html receives.
type WrittenTable struct {
	Caption rich.Text // the heading above it
	Rows    template.HTML
}

// proseOptions are those that reports, guides and home pages share.
func (r *Renderer) proseOptions(fsys fs.FS, context prose.Context, ids prose.IDs) prose.Options {
	return prose.Options{
		Context: context, IDs: ids, Files: fsys,
		Directive: func(d prose.Directive) (template.HTML, error) {
			return "", errors.New(d.Kind +
				" belongs in a report; here, quote a number as {{REPORT:FIGURE}}, which links to it")
		},
		Example: func(e prose.Example) (template.HTML, error) {
			example, err := r.words.Example(e)
			if err != nil {
				return "", err
			}
			return r.block("robots.html", example), nil
		},
		Table: func(caption rich.Text, rows template.HTML) template.HTML {
			return r.block("markdown-table.html", WrittenTable{caption, rows})
		},
	}
}

// text prepares rendered Markdown for a template. The contents list the top level of headings.
func text(rendered prose.Rendered, contentID string) Text {
	t := Text{Lead: rendered.Lead, Sections: rendered.Sections, ContentID: contentID}
	for _, heading := range rendered.Headings {
		if len(t.Contents) == 0 || heading.Level <= t.Contents[0].Level {
			t.Contents = append(t.Contents, heading)
		}
	}
	return t
}

// linked makes links of the web addresses in a plain text.
func linked(plain string) rich.Text {
	before, address, after := urls.Cut(plain)
	if address == "" {
		return rich.Plain(plain)
	}
	return rich.Join(rich.Plain(before), rich.Plain(address).LTR().Link(address), linked(after))
}

func (r *Renderer) checkTitle(d *prose.Document) {
	if d.Title.IsEmpty() {
		r.Problems.Errorf(diag.Pos{File: d.File, Line: 1},
			`there is no title; start the file with three lines: ---, title: "My title" and ---`)
	}
}
