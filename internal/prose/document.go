// Package prose reads Imprint's Markdown: CommonMark with tables, footnotes and
// heading ids, in which {{…}} refers to figures. References are nodes of
// goldmark's tree, never replaced text, so a value cannot turn into markup and
// each keeps its line. The package knows no figure: Render asks its caller.
package prose

import (
	"io/fs"
	"slices"

	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/source"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// A Fragment is parsed Markdown: a document's body, or a line such as a label.
type Fragment struct {
	pos      diag.Pos // of its first line
	source   []byte
	lineEnds []int
	root     ast.Node
}

// A Document is a Markdown file.
type Document struct {
	File           string
	Title, Summary *Fragment // never nil
	Body           *Fragment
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
	d.Body = parse(blockParser, body, diag.Pos{File: name, Line: line})
	return d
}

// ParseInline reads Markdown that has no blocks but paragraphs.
func ParseInline(markdown string, pos diag.Pos) *Fragment {
	f := parse(inlineParser, []byte(markdown), pos)
	f.lineEnds = nil // the lines of a quoted text are not those of its file
	return f
}

func parse(p parser.Parser, content []byte, pos diag.Pos) *Fragment {
	f := &Fragment{pos: pos, source: content, root: p.Parse(text.NewReader(content))}
	for offset, c := range content {
		if c == '\n' {
			f.lineEnds = append(f.lineEnds, offset)
		}
	}
	f.gatherWords()
	return f
}

// Pos is where the fragment starts.
func (f *Fragment) Pos() diag.Pos { return f.pos }

// IsEmpty reports whether there is no text.
func (f *Fragment) IsEmpty() bool { return !f.root.HasChildren() }

func (f *Fragment) posAt(offset int) diag.Pos {
	lines, _ := slices.BinarySearch(f.lineEnds, offset)
	return diag.Pos{File: f.pos.File, Line: f.pos.Line + lines}
}

// posOf is the place of a node, or of the nearest one around it that has a place.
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

// Parsers keep no state between documents, and are safe to share.
var (
	inlineParser = parser.NewParser(
		parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 1000)),
		parser.WithInlineParsers(inlineParsers()...),
	)
	blockParser = goldmark.New(
		goldmark.WithParser(parser.NewParser(
			parser.WithBlockParsers(blockParsers()...), parser.WithInlineParsers(inlineParsers()...),
			parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...), parser.WithAttribute(),
		)),
		goldmark.WithExtensions(extension.Table, extension.Footnote),
	).Parser()
)

func inlineParsers() []util.PrioritizedValue {
	return []util.PrioritizedValue{
		util.Prioritized(parser.NewCodeSpanParser(), 100),
		util.Prioritized(referenceParser{}, 150),
		util.Prioritized(parser.NewLinkParser(), 200),
		util.Prioritized(parser.NewAutoLinkParser(), 300),
		util.Prioritized(inlineComment{parser.NewRawHTMLParser()}, 400),
		util.Prioritized(starParser{}, 450),
		util.Prioritized(parser.NewEmphasisParser(), 500),
	}
}

func blockParsers() []util.PrioritizedValue {
	parsers := parser.DefaultBlockParsers()
	for i, p := range parsers {
		if block := p.Value.(parser.BlockParser); string(block.Trigger()) == "<" {
			parsers[i].Value = blockComment{block}
		}
	}
	return append(parsers, util.Prioritized(directiveParser{}, 950))
}
