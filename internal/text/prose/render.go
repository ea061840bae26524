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

// Options are what a document's body needs in order to be shown. The theme lays out directives, examples and tables.
type Options struct {
	Context
	IDs                IDs   // after ClaimIDs
	Files              fs.FS // the site, for pictures
	SummaryShowsClaims bool  // the summary is shown as HTML on no other page, so it may hold the marks of claims
	GapLines           []int // the first lines of blocks to mark as gaps in a translation
	Directive          func(Directive) (template.HTML, error)
	Example            func(Example) (template.HTML, error)
	Table              func(caption rich.Text, rows template.HTML) template.HTML
}

// Rendered is a document as HTML, with what a page needs to know of it.
type Rendered struct {
	Title, Summary rich.Text
	Lead           template.HTML // what stands before the first heading
	Sections       template.HTML
	Headings       []Heading
	Questions      []Question
	Images         map[string]diag.Pos // each picture's file, and where it is first used
	Tester         bool                // it has an Example to try
}

// A rendering is the state of showing one fragment.
type rendering struct {
	*Fragment
	Options
	renderer    renderer.Renderer
	entries     map[ast.Node]Heading
	section     rich.Text // the heading above the node being shown
	images      map[string]diag.Pos
	imageBytes  int
	tester      bool
	showsClaims bool        // even without links; see Fragment.Title
	footnotes   []rich.Text // of the values in this section; see Value.Footnote
	explained   int         // how many of those have been shown
	forSlug     bool        // see slug
}

// Outline shows only a document's title, summary and headings. Call ClaimIDs first.
func (d *Document) Outline(o Options) Rendered {
	out, _ := d.start(o)
	return out
}

func (d *Document) start(o Options) (Rendered, *rendering) {
	title := d.Title.start(o.Context)
	out := Rendered{Title: title.inline(title.root, false)}
	summary := d.Summary.start(o.Context)
	summary.showsClaims, summary.footnotes = o.SummaryShowsClaims, title.footnotes
	out.Summary = summary.inline(summary.root, false)
	if !d.Title.IsEmpty() && slices.Contains(o.GapLines, d.Title.pos.Line) {
		out.Title = o.Locale.Unfinished(out.Title)
	}
	if !d.Summary.IsEmpty() && slices.Contains(o.GapLines, d.Summary.pos.Line) {
		out.Summary = o.Locale.Unfinished(out.Summary)
	}
	r := &rendering{Fragment: d.Body, Options: o, section: out.Title, images: map[string]diag.Pos{}}
	out.Headings = r.outline()
	r.footnotes = summary.footnotes // the lead starts by explaining the marks in the title and the summary
	return out, r
}

// Render shows a whole document. Call ClaimIDs first.
func (d *Document) Render(o Options) Rendered {
	out, r := d.start(o)
	back, err := o.Locale.T("page.footnote_back")
	o.Problems.Add(d.Body.pos, err)
	footnotes := extension.NewFootnoteHTMLRenderer(extension.WithFootnoteBacklinkTitle(back.String()))
	r.renderer = renderer.NewRenderer(renderer.WithNodeRenderers(
		util.Prioritized(markup.NewRenderer(), 1000),
		util.Prioritized(extension.NewTableHTMLRenderer(), 500),
		util.Prioritized(footnotes, 500),
		util.Prioritized(r, 100),
	))
	var lead, sections strings.Builder
	part := &lead
	explainMarks := func() {
		if notes := r.newFootnotes(); !notes.IsZero() {
			part.WriteString(string(notes.In("p", "class", "note").HTML) + "\n")
		}
	}
	explainMarks()
	for node := r.root.FirstChild(); node != nil; node = node.NextSibling() {
		if node.Kind() == ast.KindHeading {
			part, r.footnotes, r.explained = &sections, nil, 0
		}
		part.WriteString(string(r.html(node)))
		explainMarks()
	}
	out.Lead, out.Sections = template.HTML(lead.String()), template.HTML(sections.String())
	out.Questions, out.Images, out.Tester = r.questions(), r.images, r.tester
	return out
}

func (r *rendering) html(node ast.Node) template.HTML {
	var b strings.Builder
	r.Problems.Add(r.posOf(node), r.renderer.Render(&b, r.source, node))
	return template.HTML(b.String())
}

// RegisterFuncs takes over the blocks that hold text or need the theme. Goldmark keeps lists, rows and footnotes.
func (r *rendering) RegisterFuncs(registry renderer.NodeRendererFuncRegisterer) {
	registry.Register(ast.KindBlockquote, r.quotation)
	for _, kind := range []ast.NodeKind{
		ast.KindParagraph, ast.KindTextBlock, ast.KindHeading, ast.KindCodeBlock, ast.KindFencedCodeBlock,
		east.KindTable, east.KindTableCell, kindDirective,
	} {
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
		return r.Table(r.section, template.HTML(rows.String())), nil
	}
	text := r.inline(node, true)
	if slices.Contains(r.GapLines, r.posOf(node).Line) {
		text = r.Locale.Unfinished(text)
	}
	switch node := node.(type) {
	case *ast.Paragraph:
		if !text.IsZero() { // it is empty if it held only the mark of a call-out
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
