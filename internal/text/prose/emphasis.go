package prose

import (
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// starParser reads * as CommonMark does, except beside a reference or a script that joins words to punctuation without
// a space. There CommonMark would leave **「制限」**です unbolded, so only spaces decide what opens and closes.
type starParser struct{}

func (starParser) Trigger() []byte { return []byte{'*'} }

func (p starParser) Parse(_ ast.Node, block text.Reader, context parser.Context) ast.Node {
	before := block.PrecendingCharacter()
	line, segment := block.PeekLine()
	delimiter := parser.ScanDelimiter(line, before, 1, p)
	if delimiter == nil {
		return nil
	}
	after, size := utf8.DecodeRune(line[delimiter.OriginalLength:])
	if size > 0 && !unicode.IsSpace(after) && (joinsWords(before) || after == '{' || isUnspaced(after)) {
		delimiter.CanOpen = true
	}
	if !unicode.IsSpace(before) && (joinsWords(after) || before == '}' || isUnspaced(before)) {
		delimiter.CanClose = true
	}
	delimiter.Segment = segment.WithStop(segment.Start + delimiter.OriginalLength)
	block.Advance(delimiter.OriginalLength)
	context.PushDelimiter(delimiter)
	return delimiter
}

// joinsWords reports whether r is of a script that may put no space between a word and the emphasis beside it.
func joinsWords(r rune) bool {
	return isUnspaced(r) || r == 'ـ' ||
		unicode.In(r, unicode.Arabic, unicode.Hebrew, unicode.Hangul, unicode.Thai, unicode.Mn)
}

func (starParser) IsDelimiter(b byte) bool { return b == '*' }

func (starParser) CanOpenCloser(opener, closer *parser.Delimiter) bool {
	return opener.Char == closer.Char
}

func (starParser) OnMatch(level int) ast.Node { return ast.NewEmphasis(level) }
