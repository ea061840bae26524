// Package prose reads and shows Imprint's Markdown: CommonMark with tables, footnotes and heading ids, in which
// {{…}} refers to a figure. References are nodes of goldmark's tree, never replaced text, so a value cannot turn into
// markup and each reference keeps its line. The package knows no figure: it asks its caller, through Context.Quote.
//
// Start at Parse, and then Document.Render. Each construct, such as a call-out, has a file of its own. A job gets its
// documents and labels from Files, which parses each once.
package prose

import (
	"io/fs"
	"slices"
	"sync"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/util"
)

// A Fragment is parsed Markdown: a document's body, or a line such as a label.
type Fragment struct {
	pos      diag.Pos // of its first line
	source   []byte
	lineEnds []int
	root     ast.Node
	comments []ast.Node // which gatherWords has taken out of the tree
	faults   diag.List  // found while parsing

	naming sync.Once
	names  map[int]string // see footnoteNames
}

// A Document is a Markdown file.
type Document struct {
	File           string
	Title, Summary *Fragment // never nil
	Body           *Fragment

	head     []byte // the front matter, as it was written
	dividing sync.Once
	sections []Section
}

// Read reads a Markdown file. The result is nil if the file cannot be read.
func Read(fsys fs.FS, name string, problems *diag.List) *Document {
	content, err := source.Text(fsys, name)
	if problems.Add(diag.Pos{File: name}, err) {
		return nil
	}
	return Parse(name, content, problems)
}

// Parse is Read for text that is already decoded.
func Parse(name string, content []byte, problems *diag.List) *Document {
	d := &Document{File: name}
	body, line := d.readFrontMatter(content, problems)
	d.head = content[:len(content)-len(body)]
	d.Body = &Fragment{pos: diag.Pos{File: name, Line: line}, source: body, lineEnds: source.LineEnds(body)}
	d.Body.parse(blockParser)
	problems.Merge(&d.Body.faults)
	return d
}

// Fragments lists the title, the summary and the body.
func (d *Document) Fragments() []*Fragment { return []*Fragment{d.Title, d.Summary, d.Body} }

// ParseInline reads Markdown that has no blocks but paragraphs.
func ParseInline(markdown string, pos diag.Pos) *Fragment {
	f := &Fragment{pos: pos, source: []byte(markdown)} // the lines of a quoted text are not those of its file
	f.parse(inlineParser)
	return f
}

func (f *Fragment) parse(p parser.Parser) {
	f.parseWithinLimits(p)
	f.gatherWords(f.root)
	f.findCallouts()
	f.checkText()
}

// IsEmpty reports whether there is no text.
func (f *Fragment) IsEmpty() bool { return !f.root.HasChildren() }

func (f *Fragment) posAt(offset int) diag.Pos {
	lines, _ := slices.BinarySearch(f.lineEnds, offset)
	return diag.Pos{File: f.pos.File, Line: f.pos.Line + lines}
}

// posOf returns the position of a node or, if it has none, of its nearest ancestor that has.
func (f *Fragment) posOf(node ast.Node) diag.Pos {
	for ; node != nil; node = node.Parent() {
		if node.Type() == ast.TypeBlock && node.Pos() < 0 && node.Lines().Len() > 0 {
			return f.posAt(node.Lines().At(0).Start)
		}
		if node.Pos() >= 0 {
			return f.posAt(node.Pos())
		}
	}
	return f.pos
}

// walk visits every node under root, in order.
func walk(root ast.Node, visit func(ast.Node)) {
	for node := root.FirstChild(); node != nil; node = node.NextSibling() {
		visit(node)
		walk(node, visit)
	}
}

// descendants lists the nodes of one type under root, in order.
func descendants[T ast.Node](root ast.Node) (found []T) {
	walk(root, func(node ast.Node) {
		if node, ok := node.(T); ok {
			found = append(found, node)
		}
	})
	return found
}

// Parsers keep no state between documents, and are safe to share.
var (
	inlineParser = parser.NewParser(
		parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 1000)),
		parser.WithInlineParsers(inlineParsers()...),
	)
	blockParser = goldmark.New(
		goldmark.WithParser(parser.NewParser(
			parser.WithBlockParsers(blockParsers()...),
			parser.WithInlineParsers(inlineParsers()...),
			parser.WithInlineParsers(util.Prioritized(limitedInline{extension.NewFootnoteParser()}, 101)),
			parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
			parser.WithParagraphTransformers(util.Prioritized(limitedParagraph{}, 0)),
			parser.WithASTTransformers(util.Prioritized(extension.NewFootnoteASTTransformer(), 999)),
		)),
		goldmark.WithExtensions(extension.Table),
	).Parser()
)

func inlineParsers() (parsers []util.PrioritizedValue) {
	for i, p := range []parser.InlineParser{
		parser.NewCodeSpanParser(), referenceParser{}, parser.NewLinkParser(), breakParser{},
		parser.NewAutoLinkParser(), inlineComment{parser.NewRawHTMLParser()}, starParser{}, parser.NewEmphasisParser(),
	} {
		parsers = append(parsers, util.Prioritized(limitedInline{p}, 100*(i+1)))
	}
	// Most of what triggers these is no mark, so formulas and citations count their own.
	for _, p := range []parser.InlineParser{formulaParser{}, addressParser{}, citationParser{}} {
		parsers = append(parsers, util.Prioritized(p, 50))
	}
	return parsers
}

func blockParsers() (parsers []util.PrioritizedValue) {
	for i, p := range []parser.BlockParser{
		headingWithID{parser.NewSetextHeadingParser()}, parser.NewThematicBreakParser(), parser.NewListParser(),
		parser.NewListItemParser(), parser.NewCodeBlockParser(), headingWithID{parser.NewATXHeadingParser()},
		parser.NewFencedCodeBlockParser(), parser.NewBlockquoteParser(), blockComment{parser.NewHTMLBlockParser()},
		directiveParser{}, extension.NewFootnoteBlockParser(), parser.NewParagraphParser(),
	} {
		parsers = append(parsers, util.Prioritized(limitedBlock{p}, i))
	}
	return parsers
}
