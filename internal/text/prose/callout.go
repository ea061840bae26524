package prose

import (
	"fmt"
	"strings"

	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"
)

// calloutMark makes a quotation a call-out, as on GitHub: > [!NOTE]
var calloutMark = pattern.Lazy(`(?i)^\[!(note|tip|important|warning|caution)\]\s*`)

// findCallouts takes the mark out of each call-out's words, and records its kind as an attribute of the quotation.
func (f *Fragment) findCallouts() {
	for _, quotation := range descendants[*ast.Blockquote](f.root) {
		paragraph, ok := quotation.FirstChild().(*ast.Paragraph)
		if !ok {
			continue
		}
		words, ok := paragraph.FirstChild().(*wordsNode)
		if !ok {
			continue
		}
		if match := calloutMark().FindStringSubmatch(words.raw); match != nil {
			mark := match[0]
			quotation.SetAttributeString("callout", strings.ToLower(match[1]))
			paragraph.InsertBefore(paragraph, words, &markNode{written: mark})
			words.text = words.text[len(mark):]
			words.raw = strings.Repeat("\n", strings.Count(mark, "\n")) + words.raw[len(mark):] // keeps the lines
			words.hardBreak = words.hardBreak && words.text != ""
		}
	}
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
		title = title.In("strong").In("p", "class", "callout-title")
		fmt.Fprintf(w, "<blockquote class=\"callout callout-%s\" role=\"note\">\n%s\n", kind, title.HTML)
	}
	return ast.WalkContinue, nil
}
