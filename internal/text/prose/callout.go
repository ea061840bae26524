package prose

import (
	"fmt"
	"strings"

	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"
)

// A call-out is a quotation that starts with [!NOTE] or the like, as on GitHub.

var calloutMark = pattern.Lazy(`(?i)^\[!(note|tip|important|warning|caution)\]\s*`)

// findCallouts takes the mark out of the words of each, and notes its kind on the quotation.
func (f *Fragment) findCallouts() {
	walk(f.root, func(node ast.Node) {
		paragraph := node.FirstChild()
		if node.Kind() != ast.KindBlockquote || paragraph == nil || paragraph.Kind() != ast.KindParagraph {
			return
		}
		words, ok := paragraph.FirstChild().(*wordsNode)
		if !ok {
			return
		}
		if match := calloutMark().FindStringSubmatch(words.raw); match != nil {
			node.SetAttributeString("callout", strings.ToLower(match[1]))
			paragraph.InsertBefore(paragraph, words, &markNode{written: match[0]})
			words.text, words.raw = words.text[len(match[0]):], strings.Repeat("\n", strings.Count(match[0], "\n"))+words.raw[len(match[0]):]
			words.hardBreak = words.hardBreak && words.text != ""
		}
	})
}

// quotation writes the start or end of a quotation, which may be a call-out.
func (r *rendering) quotation(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	kind, isCallout := node.AttributeString("callout")
	switch {
	case !entering:
		w.WriteString("</blockquote>\n")
	case !isCallout:
		w.WriteString("<blockquote>\n")
	default:
		title, err := r.Locale.T(fmt.Sprint("callout.", kind))
		r.Problems.Add(r.posOf(node), err)
		fmt.Fprintf(w, "<blockquote class=\"callout callout-%s\" role=\"note\">\n%s\n", kind, title.In("strong").In("p", "class", "callout-title").HTML)
	}
	return ast.WalkContinue, nil
}
