package htmltomd

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/JohannesKaufmann/dom"
	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"github.com/imprint/imprint/internal/base/pattern"
	"golang.org/x/net/html"
)

const signs = "\\*_[]`|~#&!-+=.)"

// markup finds what Markdown would not take for text. The converter's own escaping guesses, and lets
// entities and the like through. The first alternative passes over the _ inside a word, which is safe.
var markup = pattern.Lazy("[\\pL\\pN]_[\\pL\\pN]|[\\\\*_\\[\\]`|~#]|&[A-Za-z\\d]+;|" +
	"!$|^\\s*[-+=]|^\\s*\\d+[.)](?:\\s|$)")

// unmarked are the elements within a line that Markdown has no mark for.
var unmarked = []string{"abbr", "bdi", "data", "mark", "small", "span", "sup", "time"}

// joinTexts makes one node of each run of plain text, since a number and a dot are markup only together.
func joinTexts(document *html.Node) {
	for _, node := range slices.Collect(document.Descendants()) {
		if node.Type == html.ElementNode && slices.Contains(unmarked, node.Data) {
			dom.UnwrapNode(node)
		}
	}
	for _, node := range slices.Collect(document.Descendants()) {
		if before := node.PrevSibling; node.Type == html.TextNode && before != nil && before.Type == html.TextNode {
			node.Data = before.Data + node.Data
			dom.RemoveNode(before)
		}
	}
}

// escape puts a backslash before whatever Markdown would read as markup in a text node.
func escape(node *html.Node) {
	var inCode, inTable bool
	for ancestor := range node.Ancestors() {
		inCode, inTable = inCode || ancestor.Data == "code", inTable || ancestor.Data == "table"
	}
	switch {
	case inCode && inTable:
		node.Data = strings.ReplaceAll(node.Data, "|", `\|`)
	case !inCode && strings.ContainsAny(node.Data, signs):
		node.Data = markup().ReplaceAllStringFunc(node.Data, func(found string) string {
			if len(found) > 2 && strings.Contains(found, "_") {
				return found
			}
			at := strings.IndexAny(found, signs)
			return found[:at] + `\` + found[at:]
		})
	}
}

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
