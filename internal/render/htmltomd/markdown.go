// Package htmltomd turns a report's finished HTML back into Markdown, so that
// its numbers and tables there are the page's own. Start with From, which prepares the tree
// and hands it to the converter.
package htmltomd

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/JohannesKaufmann/dom"
	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/base"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/commonmark"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/table"
	"github.com/imprint/imprint/internal/project/urls"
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
	tables := table.NewTablePlugin(table.WithCellPaddingBehavior(table.CellPaddingBehaviorMinimal),
		table.WithNewlineBehavior(table.NewlineBehaviorPreserve))
	c := converter.NewConverter(converter.WithEscapeMode(converter.EscapeModeDisabled),
		converter.WithPlugins(base.NewBasePlugin(), commonmark.NewCommonmarkPlugin(), tables))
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

// simplify takes from an element what only a browser or a printout could use.
func simplify(node *html.Node, at *url.URL) {
	has := func(classes ...string) bool {
		return slices.ContainsFunc(classes, func(class string) bool { return dom.HasClass(node, class) })
	}
	_, hidden := dom.GetAttribute(node, "hidden")
	inVersion := strings.TrimPrefix(dom.GetAttributeOr(node, "href", ""), "../")
	linksInVersion := strings.HasPrefix(strings.TrimPrefix(inVersion, urls.Appendix), "#")
	switch {
	case node.Data == "summary" && dom.ContainsNode(node, func(n *html.Node) bool { return dom.NameIsHeading(n.Data) }):
		node.Data = "div"
	case hidden || has("hint", "claim", "footnote-backref", "on-paper"),
		node.Data == "caption" || node.Data == "summary":
		dom.RemoveNode(node)
	case has("footnote-ref"): // the marks keep its number apart from a number before it, and from a source's
		dom.ReplaceNode(node, textNode("[^"+dom.CollectText(node)+"]"))
	case node.Data == "img": // a picture's source is a long data: URL
		dom.ReplaceNode(node, textNode(dom.GetAttributeOr(node, "alt", "")))
	case node.Data == "a" && linksInVersion && (has("n") || dom.ContainsNode(node, isNumber)):
		node.Data = "span" // a number links to the appendix, which the Markdown lacks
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
	case node.Data == "small" && node.PrevSibling != nil && isTextCell(node.Parent):
		node.InsertBefore(textNode("— "), node.FirstChild) // in the page, the note has a line of its own
	case node.Data == "thead":
		flattenHead(node)
	}
}

func isNumber(node *html.Node) bool { return node.Type == html.ElementNode && node.Data == "data" }

func isTextCell(n *html.Node) bool {
	return n.Data == "th" || n.Data == "td" && !dom.HasClass(n, "num")
}

func textNode(text string) *html.Node { return &html.Node{Data: text, Type: html.TextNode} }

// flattenHead turns a table head of two rows, which Markdown cannot have, into one row. "Men" under "2025" becomes
// "2025 · Men".
func flattenHead(head *html.Node) {
	rows := dom.AllChildElements(head)
	if len(rows) != 2 {
		return
	}
	lower := dom.AllChildElements(rows[1])
	for _, upper := range dom.AllChildElements(rows[0]) {
		if _, spans := dom.GetAttribute(upper, "rowspan"); spans {
			upper.Attr = nil
			continue
		}
		columns, _ := strconv.Atoi(dom.GetAttributeOr(upper, "colspan", "1"))
		columns = min(max(columns, 1), len(lower))
		for _, cell := range lower[:columns] {
			rows[1].RemoveChild(cell)
			cell.InsertBefore(textNode(dom.CollectText(upper)+" · "), cell.FirstChild)
			rows[0].InsertBefore(cell, upper)
		}
		lower = lower[columns:]
		rows[0].RemoveChild(upper)
	}
	head.RemoveChild(rows[1])
}
