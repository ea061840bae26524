package prose

import (
	"slices"

	"github.com/imprint/imprint/internal/base/rich"
	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
)

// claimMark shows {{claim NAME}} as a tick that links to the claim, or as nothing where no link can stand.
func (r *rendering) claimMark(node ast.Node, value Value, links bool) rich.Text {
	inLink := false
	for ; node != nil; node = node.Parent() {
		inLink = inLink || node.Kind() == ast.KindLink || node.Kind() == ast.KindImage
	}
	if value.Href == "" || inLink || !links && !r.showsClaims {
		return rich.Text{}
	}
	// The word joiner keeps the tick from starting a line. As plain text the mark is empty.
	link := rich.Plain("✓").In("a", "href", value.Href, "title", value.Text.String(), "aria-label", value.Text.String())
	return rich.Text{HTML: "\u2060" + link.HTML}.In("sup", "class", "claim")
}

// besideClaim reports whether the paragraph, heading or table row that holds a node cites a claim.
func besideClaim(node ast.Node) bool {
	for node.Type() == ast.TypeInline || node.Kind() == east.KindTableCell {
		node = node.Parent()
	}
	references := descendants[*referenceNode](node)
	return slices.ContainsFunc(references, func(n *referenceNode) bool { return n.ref.Claim != "" })
}
