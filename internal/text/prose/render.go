package prose

import (
	"html/template"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/rich"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/renderer"
	markup "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/util"
)

// Options are what a document's body needs in order to be shown. The theme
// lays out its directives, examples and tables.
type Options struct {
	Context
	IDs       IDs   // after ClaimIDs
	Files     fs.FS // the site, for pictures
	Alone     bool  // the summary is shown as HTML on no other page, so it may hold marks
	Marked    []int // the first lines of blocks to mark as gaps in a translation
	Directive func(Directive) (template.HTML, error)
	Example   func(Example) (template.HTML, error)
	Table     func(caption rich.Text, rows template.HTML) (template.HTML, error)
}

// Rendered is a document, shown.
type Rendered struct {
	Title, Summary rich.Text
	Lead           template.HTML // what stands before the first heading
	Sections       template.HTML
	Headings       []Heading
	Questions      []Question
	Images         map[string]diag.Pos // the files that it holds, and where
	Tester         bool                // it has an Example to try
}

type rendering struct {
	*Fragment
	Options
	renderer   renderer.Renderer
	entries    map[ast.Node]Heading
	section    rich.Text // the heading above the node being shown
	images     map[string]diag.Pos
	imageBytes int
	tester     bool
	marks      bool // see Fragment.Title
	forSlug    bool // see slugText
}

// Render shows a document.
func (d *Document) Render(o Options) Rendered {
	out := Rendered{Title: d.Title.Text(o.Context, false), Summary: d.Summary.Text(o.Context, false)}
	if o.Alone {
		out.Summary = d.Summary.Title(o.Context)
	}
	if !d.Title.IsEmpty() && slices.Contains(o.Marked, d.Title.pos.Line) {
		out.Title = out.Title.In("mark")
	}
	if !d.Summary.IsEmpty() && slices.Contains(o.Marked, d.Summary.pos.Line) {
		out.Summary = out.Summary.In("mark")
	}
	r := &rendering{Fragment: d.Body, Options: o, entries: map[ast.Node]Heading{}, section: out.Title, images: map[string]diag.Pos{}}
	back, err := o.Locale.T("page.footnote_back")
	o.Problems.Add(d.Body.pos, err)
	r.renderer = renderer.NewRenderer(renderer.WithNodeRenderers(
		util.Prioritized(markup.NewRenderer(), 1000),
		util.Prioritized(extension.NewTableHTMLRenderer(), 500),
		util.Prioritized(extension.NewFootnoteHTMLRenderer(extension.WithFootnoteBacklinkTitle(back.String())), 500),
		util.Prioritized(r, 100),
	))
	out.Headings = r.outline()
	var parts [2]strings.Builder
	part := 0
	for node := r.root.FirstChild(); node != nil; node = node.NextSibling() {
		if node.Kind() == ast.KindHeading {
			part = 1
		}
		parts[part].WriteString(string(r.html(node)))
	}
	out.Lead, out.Sections = template.HTML(parts[0].String()), template.HTML(parts[1].String())
	out.Questions, out.Images, out.Tester = r.questions(), r.images, r.tester
	return out
}

func (r *rendering) html(node ast.Node) template.HTML {
	var b strings.Builder
	r.Problems.Add(r.posOf(node), r.renderer.Render(&b, r.source, node))
	return template.HTML(b.String())
}

// RegisterFuncs takes over the blocks that hold text or need the theme, and
// leaves lists, rows and footnotes to goldmark.
func (r *rendering) RegisterFuncs(registry renderer.NodeRendererFuncRegisterer) {
	registry.Register(ast.KindBlockquote, r.quotation)
	for _, kind := range []ast.NodeKind{ast.KindParagraph, ast.KindTextBlock, ast.KindHeading, ast.KindCodeBlock, ast.KindFencedCodeBlock, east.KindTable, east.KindTableCell, kindDirective} {
		registry.Register(kind, func(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
			if entering {
				html, err := r.block(node)
				r.Problems.Add(r.posOf(node), err)
				w.WriteString(string(html) + "\n")
			}
			return ast.WalkSkipChildren, nil
		})
	}
}

func (r *rendering) block(node ast.Node) (template.HTML, error) {
	switch node := node.(type) {
	case *directiveNode:
		if node.err != nil {
			return "", node.err
		}
		return r.Directive(node.Directive)
	case *ast.CodeBlock:
		return codeBlock(string(node.Lines().Value(r.source))), nil
	case *ast.FencedCodeBlock:
		return r.fenced(node)
	case *east.Table:
		var rows strings.Builder
		for row := node.FirstChild(); row != nil; row = row.NextSibling() {
			rows.WriteString(string(r.html(row)))
		}
		return r.Table(r.section, template.HTML(rows.String()))
	}
	text := r.inline(node, true)
	if slices.Contains(r.Marked, r.posOf(node).Line) {
		text = text.In("mark")
	}
	switch node := node.(type) {
	case *ast.Paragraph:
		if !text.IsZero() { // as one is that held only the mark of a call-out
			text = text.In("p")
		}
	case *ast.Heading:
		entry := r.entries[node]
		r.section, text = entry.Text, text.In("h"+strconv.Itoa(entry.Level), "id", entry.ID)
	case *east.TableCell:
		var attributes []string
		if node.Alignment == east.AlignRight {
			attributes = []string{"class", "num"}
		}
		if node.Parent().Kind() == east.KindTableHeader {
			return text.In("th", append(attributes, "scope", "col")...).HTML, nil
		}
		text = text.In("td", attributes...)
	}
	return text.HTML, nil
}
