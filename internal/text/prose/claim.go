package prose

import (
	"github.com/imprint/imprint/internal/base/rich"
	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
)

// This file shows {{claim NAME}}, and finds what it stands beside.

func (r *rendering) mark(node ast.Node, value Value, links bool) rich.Text {
	inLink := false
	for ; node != nil; node = node.Parent() {
		inLink = inLink || node.Kind() == ast.KindLink || node.Kind() == ast.KindImage
	}
	if value.Href == "" || inLink || !links && !r.marks {
		return rich.Text{}
	}
	// The word joiner keeps it from starting a line. As plain text it is nothing.
	link := rich.Plain("✓").In("a", "href", value.Href, "title", value.Text.String(), "aria-label", value.Text.String())
	return rich.Text{HTML: "\u2060" + link.HTML}.In("sup", "class", "claim")
}

// passageOf returns the paragraph, heading or table row that holds a node.
func passageOf(node ast.Node) ast.Node {
	for node.Type() == ast.TypeInline || node.Kind() == east.KindTableCell {
		node = node.Parent()
	}
	return node
}

func citesClaim(passage ast.Node) (cites bool) {
	walk(passage, func(node ast.Node) {
		if reference, ok := node.(*referenceNode); ok && reference.ref.Claim != "" {
			cites = true
		}
	})
	return cites
}
