package markdown

import (
	"strings"

	"github.com/imprint/imprint/internal/pattern"
	"golang.org/x/net/html"
)

const signs = "\\*_[]`|~#&!-+=.)"

// markup finds what Markdown would not take for text. The converter's own escaping guesses, and lets
// entities and the like through. The first alternative passes over the _ inside a word, which is safe.
var markup = pattern.Lazy("[\\pL\\pN]_[\\pL\\pN]|[\\\\*_\\[\\]`|~#]|&[A-Za-z\\d]+;|!$|^\\s*[-+=]|^\\s*\\d+[.)](?:\\s|$)")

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
