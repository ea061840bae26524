package page

import (
	"errors"
	"html/template"
	"io/fs"
	"strings"

	"github.com/imprint/imprint/internal/pattern"
	"github.com/imprint/imprint/internal/prose"
	"github.com/imprint/imprint/internal/rich"
)

// Text is an author's Markdown, as templates receive it.
type Text struct {
	Lead      template.HTML // what stands before the first heading
	Sections  template.HTML
	Contents  []prose.Heading
	ContentID string // where the skip link leads
}

// WrittenTable is what markdown-table.html receives.
type WrittenTable struct {
	Caption rich.Text // the heading above it
	Rows    template.HTML
}

// proseOptions are those that reports, guides and home pages share.
func (r *Renderer) proseOptions(fsys fs.FS, root string, ids prose.IDs, resolve func(prose.Ref) (prose.Value, error)) prose.Options {
	return prose.Options{
		Context: prose.Context{Locale: r.Locale, Quote: resolve, Root: root, Problems: &r.Problems}, IDs: ids, Files: fsys,
		Directive: func(d prose.Directive) (template.HTML, error) {
			return "", errors.New(d.Kind + " belongs in a report; here, quote a number as {{REPORT:FIGURE}}, which links to it")
		},
		Example: func(e prose.Example) (template.HTML, error) {
			example, err := r.words.Example(e)
			if err != nil {
				return "", err
			}
			return r.block("robots.html", example), nil
		},
		Table: func(caption rich.Text, rows template.HTML) (template.HTML, error) {
			return r.block("markdown-table.html", WrittenTable{caption, rows}), nil
		},
	}
}

// text lists the top level of headings as the contents.
func text(rendered prose.Rendered, contentID string) Text {
	t := Text{Lead: rendered.Lead, Sections: rendered.Sections, ContentID: contentID}
	for _, heading := range rendered.Headings {
		if len(t.Contents) == 0 || heading.Level <= t.Contents[0].Level {
			t.Contents = append(t.Contents, heading)
		}
	}
	return t
}

var webAddress = pattern.Lazy(`https?://[!#-;=?-~]*[A-Za-z0-9/=_#-]`)

// linked makes links of the web addresses in a plain text.
func linked(plain string) rich.Text {
	var parts []rich.Text
	for _, address := range webAddress().FindAllString(plain, -1) {
		before, after, _ := strings.Cut(plain, address)
		parts, plain = append(parts, rich.Plain(before), rich.Plain(address).LTR().Link(address)), after
	}
	return rich.Join(append(parts, rich.Plain(plain))...)
}
