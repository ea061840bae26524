package htmltomd

import (
	"strconv"

	"github.com/JohannesKaufmann/dom"
	"golang.org/x/net/html"
)

// flatten makes one row of a table's head of two, which Markdown cannot have.
// A column of the lower row is then named after the cell above it too.
func flatten(head *html.Node) {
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
			cell.InsertBefore(&html.Node{Type: html.TextNode, Data: dom.CollectText(upper) + " · "}, cell.FirstChild)
			rows[0].InsertBefore(cell, upper)
		}
		lower = lower[columns:]
		rows[0].RemoveChild(upper)
	}
	head.RemoveChild(rows[1])
}
