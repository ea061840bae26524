package prose

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// Raw HTML is not passed through. A comment is an author's note, and is left
// out; anything else, such as <domain>, is text and must not vanish. So
// goldmark's HTML parsers are shown comments only.

func atComment(reader text.Reader) bool {
	line, _ := reader.PeekLine()
	return bytes.HasPrefix(bytes.TrimLeft(line, " "), []byte("<!--"))
}

type inlineComment struct{ parser.InlineParser }

func (p inlineComment) Parse(parent ast.Node, block text.Reader, context parser.Context) ast.Node {
	if !atComment(block) {
		return nil
	}
	return p.InlineParser.Parse(parent, block, context)
}

type blockComment struct{ parser.BlockParser }

func (p blockComment) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	if !atComment(reader) {
		return nil, parser.NoChildren
	}
	// A block would take with it any text after the comment, or all that follows an unclosed one.
	_, segment := reader.PeekLine()
	t := tallyOf(context)
	if t.commentEnd <= segment.Start {
		_, after, closed := bytes.Cut(reader.Source()[segment.Start:], []byte("-->"))
		rest, _, _ := bytes.Cut(after, []byte("\n"))
		t.commentEnd, t.commentAlone = len(reader.Source())-len(after), closed && len(bytes.TrimSpace(rest)) == 0
	}
	if !t.commentAlone {
		return nil, parser.NoChildren
	}
	return p.BlockParser.Open(parent, reader, context)
}
