package htmltomd

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/JohannesKaufmann/dom"
	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"golang.org/x/net/html"
)

// emphasisAsHTML keeps the tags of emphasis that touches a letter or digit outside it, as it does
// in Chinese and Japanese. CommonMark would show the asterisks of **50%**です.
func emphasisAsHTML(ctx converter.Context, w converter.Writer, node *html.Node) converter.RenderStatus {
	if node.Type != html.ElementNode || !slices.Contains([]string{"b", "strong", "i", "em"}, node.Data) {
		return converter.RenderTryNext
	}
	before, _ := utf8.DecodeLastRuneInString(" " + textOf(node.PrevSibling))
	after, _ := utf8.DecodeRuneInString(textOf(node.NextSibling) + " ")
	if !inWord(before) && !inWord(after) {
		return converter.RenderTryNext
	}
	w.WriteString("<" + node.Data + ">")
	ctx.RenderChildNodes(ctx, w, node)
	w.WriteString("</" + node.Data + ">")
	return converter.RenderSuccess
}

func inWord(r rune) bool { return !unicode.In(r, unicode.White_Space, unicode.Punct, unicode.Symbol) }

func textOf(node *html.Node) string {
	if node == nil {
		return ""
	}
	return dom.CollectText(node)
}
