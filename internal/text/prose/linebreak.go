package prose

import (
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/base/rich"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// A markNode is markup that has no text of its own: <br>, or the start of a call-out.
type markNode struct {
	inlineNode
	written string
	shown   rich.Text
}

// breakParser reads <br>, which is the only way to break a line in a table's cell.
type breakParser struct{}

var breakTag = pattern.Lazy(`(?i)^<br ?/?>`)

func (breakParser) Trigger() []byte { return []byte{'<'} }

func (breakParser) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, segment := block.PeekLine()
	written := breakTag().Find(line)
	if written == nil {
		return nil
	}
	block.Advance(len(written))
	n := &markNode{written: string(written), shown: lineBreak}
	n.SetPos(segment.Start)
	return n
}
