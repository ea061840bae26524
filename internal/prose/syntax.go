package prose

import (
	"github.com/imprint/imprint/internal/diag"
	"github.com/yuin/goldmark/ast"
)

// CheckSyntax reports the references and directives that are badly written.
// Rendering reports them too; this needs no figures.
func (f *Fragment) CheckSyntax(problems *diag.List) {
	walk(f.root, func(node ast.Node) {
		switch node := node.(type) {
		case *referenceNode:
			problems.Add(f.posOf(node), node.err)
		case *directiveNode:
			problems.Add(f.posOf(node), node.err)
		}
	})
}

// CheckSyntax checks the title, summary and body.
func (d *Document) CheckSyntax(problems *diag.List) {
	for _, f := range []*Fragment{d.Title, d.Summary, d.Body} {
		f.CheckSyntax(problems)
	}
}
