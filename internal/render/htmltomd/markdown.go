// Package htmltomd turns a report's finished HTML back into Markdown, so that
// its numbers and tables there are the page's own.
package htmltomd

import (
	"net/url"
	"slices"
	"strings"

	"github.com/JohannesKaufmann/dom"
	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/base"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/commonmark"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/table"
	"golang.org/x/net/html"
)

// From converts the HTML of a page that lies at an address.
func From(page, address string) ([]byte, error) {
	document, err := html.Parse(strings.NewReader(withoutDrawings(page)))
	if err != nil {
		return nil, err
	}
	at, err := url.Parse(address)
	if err != nil {
		return nil, err
	}
	for _, node := range slices.Collect(document.Descendants()) {
		if node.Type == html.ElementNode {
			simplify(node, at)
		}
	}
	joinTexts(document)
	for node := range document.Descendants() {
		if node.Type == html.TextNode {
			escape(node)
		}
	}
	c := converter.NewConverter(converter.WithEscapeMode(converter.EscapeModeDisabled), converter.WithPlugins(
		base.NewBasePlugin(), commonmark.NewCommonmarkPlugin(),
		table.NewTablePlugin(table.WithCellPaddingBehavior(table.CellPaddingBehaviorMinimal), table.WithNewlineBehavior(table.NewlineBehaviorPreserve)),
	))
	c.Register.Renderer(emphasisAsHTML, converter.PriorityEarly)
	text, err := c.ConvertNode(document)
	return append(text, '\n'), err
}

// withoutDrawings leaves the charts out before they are parsed, since they are most of a page.
func withoutDrawings(page string) string {
	var b strings.Builder
	for page != "" {
		before, drawing, _ := strings.Cut(page, "<svg")
		b.WriteString(before)
		_, page, _ = strings.Cut(drawing, "</svg>")
	}
	return b.String()
}

// simplify takes from an element what only a browser could use.
func simplify(node *html.Node, at *url.URL) {
	has := func(classes ...string) bool {
		return slices.ContainsFunc(classes, func(class string) bool { return dom.HasClass(node, class) })
	}
	_, hidden := dom.GetAttribute(node, "hidden")
	switch {
	case hidden || has("hint", "claim", "footnote-backref") || node.Data == "caption" || node.Data == "summary":
		dom.RemoveNode(node)
	case has("footnote-ref"): // whose number must not run into one before it
		dom.ReplaceNode(node, &html.Node{Type: html.TextNode, Data: "[" + dom.CollectText(node) + "]"})
	case node.Data == "img": // which is in the page as a long data: URL
		dom.ReplaceNode(node, &html.Node{Type: html.TextNode, Data: dom.GetAttributeOr(node, "alt", "")})
	case node.Data == "a" && strings.HasPrefix(dom.GetAttributeOr(node, "href", ""), "#") && dom.ContainsNode(node, isNumber):
		node.Data = "span" // the appendix is not there
	case node.Data == "a":
		for i, attribute := range node.Attr {
			if target, err := at.Parse(attribute.Val); attribute.Key == "href" && err == nil {
				node.Attr[i].Val = target.String()
			}
		}
	case has("title"):
		bold := &html.Node{Type: html.ElementNode, Data: "strong"}
		for _, child := range dom.AllChildNodes(node) {
			node.RemoveChild(child)
			bold.AppendChild(child)
		}
		node.AppendChild(bold)
	case node.Data == "small" && node.PrevSibling != nil && (node.Parent.Data == "th" || !dom.HasClass(node.Parent, "num") && node.Parent.Data == "td"):
		node.InsertBefore(&html.Node{Type: html.TextNode, Data: "— "}, node.FirstChild) // in the page it has a line of its own
	case node.Data == "thead":
		flatten(node)
	}
}

func isNumber(node *html.Node) bool { return node.Type == html.ElementNode && node.Data == "data" }
