package prose

import (
	"bytes"

	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/project/urls"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// addressParser reads the rest of a bare web address as plain text, so that its underscores make no emphasis. The link
// itself is made later, by linkedWords.
type addressParser struct{}

func (addressParser) Trigger() []byte { return []byte{':'} }

func (addressParser) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, segment := block.PeekLine()
	before := block.Source()[:segment.Start]
	afterScheme := bytes.HasSuffix(before, []byte("http")) || bytes.HasSuffix(before, []byte("https"))
	if !afterScheme || !bytes.HasPrefix(line, []byte("://")) {
		return nil
	}
	length := urls.Length("http"+string(line[:min(len(line), 2000)])) - len("http")
	if length <= 0 {
		return nil
	}
	block.Advance(length)
	return ast.NewTextSegment(segment.WithStop(segment.Start + length))
}

// linkedWords shows words, with a link for each web address among them.
func (r *rendering) linkedWords(node ast.Node, words string) rich.Text {
	var parts []rich.Text
	for {
		before, address, after := urls.Cut(words)
		parts, words = append(parts, r.Locale.Words(before)), after
		if address == "" {
			return rich.Join(parts...)
		}
		href := string(util.URLEscape([]byte(address), false))
		parts = append(parts, r.link(node, r.Locale.Isolate(address), href, true))
	}
}
