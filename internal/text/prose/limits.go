package prose

import (
	"bytes"
	"fmt"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// goldmark takes quadratic time, or a deep stack, over many things that no
// author writes, such as ten thousand open brackets. These limits lie far above
// real texts, and keep the work in proportion to the size of the file.
const (
	maxLines          = 50_000
	maxFrontMatter    = 16 << 10
	maxParagraphLines = 2000
	maxMarks          = 500 // in one paragraph: * _ [ ] ! < ` { and the openings of formulas
	maxDepth          = 20  // of lists and quotations; a list and its item are two
	maxCells          = 20_000
	maxFootnotes      = 1000
	maxRepeated       = 16 << 20 // bytes that are written once and shown often
)

// An excess is a limit that a text breaks. goldmark's parsers cannot fail, so they panic with it.
type excess struct {
	offset  int
	message string
}

func limit(count, most, offset int, message string) {
	if count > most {
		panic(excess{offset, fmt.Sprintf(message, most)})
	}
}

// A tally is what one parse has met so far.
type tally struct {
	block        ast.Node // whose marks are being counted
	marks, cells int
	footnotes    []*east.Footnote
	commentEnd   int  // the offset after the next -->
	commentAlone bool // nothing follows that --> on its line
}

var tallyKey = parser.NewContextKey()

func tallyOf(context parser.Context) *tally { return context.Get(tallyKey).(*tally) }

// addMarks counts marks that stand in a block, at an offset.
func (t *tally) addMarks(marks int, block ast.Node, offset int) {
	if t.block != block {
		t.block, t.marks = block, 0
	}
	t.marks += marks
	limit(t.marks, maxMarks, offset, "the paragraph has more than %d marks such as *, [ and {{; divide it")
}

// parseWithinLimits parses the source, or leaves the fragment empty with a fault.
func (f *Fragment) parseWithinLimits(p parser.Parser) {
	defer func() {
		switch e := recover().(type) {
		case nil:
		case excess:
			f.root = ast.NewDocument()
			f.faults.Errorf(f.posAt(e.offset), "%s", e.message)
		default:
			panic(e)
		}
	}()
	limit(bytes.Count(f.source, []byte("\n")), maxLines, 0, "the text has more than %d lines; shorten it")
	t, context := new(tally), parser.NewContext()
	context.Set(tallyKey, t)
	f.root = p.Parse(text.NewReader(f.source), parser.WithContext(context))
	f.limitRepeats()
	f.checkFootnotes(t.footnotes)
}

// limitRepeats counts the bytes that are written once and shown often: a link's address, which one definition can give
// to many links, and a heading, which is the caption of each table below it.
func (f *Fragment) limitRepeats() {
	total, heading := 0, 0
	walk(f.root, func(node ast.Node) {
		switch node := node.(type) {
		case *ast.Heading:
			heading = len(node.Lines().Value(f.source))
		case *east.Table:
			total += heading
		case *ast.Link:
			total += len(node.Destination)
		case *ast.Image:
			total += len(node.Destination)
		}
		limit(total, maxRepeated, node.Pos(),
			"the links' addresses and the tables' headings come to more than %d bytes; shorten them")
	})
}

// limitedInline counts the marks that an inline parser is shown.
type limitedInline struct{ parser.InlineParser }

func (p limitedInline) Parse(parent ast.Node, block text.Reader, context parser.Context) ast.Node {
	line, segment := block.PeekLine()
	marks := 1
	if line[0] == '*' || line[0] == '_' {
		marks = len(line) - len(bytes.TrimLeft(line, string(line[:1])))
	}
	tallyOf(context).addMarks(marks, parent, segment.Start)
	return p.InlineParser.Parse(parent, block, context)
}

func (p limitedInline) CloseBlock(parent ast.Node, block text.Reader, context parser.Context) {
	if closer, ok := p.InlineParser.(parser.CloseBlocker); ok {
		closer.CloseBlock(parent, block, context)
	}
}

// limitedBlock counts the depth at which a parser opens blocks, and its footnotes.
type limitedBlock struct{ parser.BlockParser }

func (p limitedBlock) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	_, segment := reader.Position()
	depth := 0
	for around := parent.Parent(); around != nil; around = around.Parent() {
		depth++
	}
	limit(depth, maxDepth, segment.Start,
		"lists and quotations are nested more than %d deep, a list counting twice; flatten them")
	node, state := p.BlockParser.Open(parent, reader, context)
	if footnote, ok := node.(*east.Footnote); ok {
		t := tallyOf(context)
		t.footnotes = append(t.footnotes, footnote)
		limit(len(t.footnotes), maxFootnotes, segment.Start, "the text has more than %d footnotes; remove some")
	}
	return node, state
}

// limitedParagraph measures a paragraph before it is read as a table or as the definitions of links.
type limitedParagraph struct{}

func (limitedParagraph) Transform(node *ast.Paragraph, reader text.Reader, context parser.Context) {
	lines, columns, bars := node.Lines(), 0, 0
	for _, segment := range lines.Sliced(0, lines.Len()) {
		line := segment.Value(reader.Source())
		n := bytes.Count(line, []byte("|"))
		bars += n
		if len(bytes.Trim(line, "|-: \t\n")) == 0 {
			columns = max(columns, n)
		}
	}
	if t := tallyOf(context); columns > 0 {
		t.cells += max(bars, columns*lines.Len())
		limit(t.cells, maxCells, node.Pos(), "the tables have more than %d cells; publish so much data as a dataset")
	}
	limit(lines.Len(), maxParagraphLines, node.Pos(), "the paragraph or table has more than %d lines; divide it")
}
