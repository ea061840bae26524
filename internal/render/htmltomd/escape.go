package htmltomd

import (
	"slices"
	"strings"

	"github.com/JohannesKaufmann/dom"
	"github.com/imprint/imprint/internal/base/pattern"
	"golang.org/x/net/html"
)

const signs = "\\*_[]`|~#&!-+=.)"

// markup finds what Markdown would not take for text. The converter's own escaping guesses, and lets
// entities and the like through. The first alternative passes over the _ inside a word, which is safe.
var markup = pattern.Lazy("[\\pL\\pN]_[\\pL\\pN]|[\\\\*_\\[\\]`|~#]|&[A-Za-z\\d]+;|!$|^\\s*[-+=]|^\\s*\\d+[.)](?:\\s|$)")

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

// escape makes a text node read as itself.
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
