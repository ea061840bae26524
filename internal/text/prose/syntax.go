package prose

import (
	"bytes"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
)

// CheckSyntax reports badly written references and directives, as rendering does, but without needing the figures.
func (f *Fragment) CheckSyntax(problems *diag.List) {
	problems.Merge(&f.faults)
	walk(f.root, func(node ast.Node) {
		switch node := node.(type) {
		case *referenceNode:
			problems.Add(f.posOf(node), node.err)
		case *directiveNode:
			problems.Add(f.posOf(node), node.err)
		}
	})
}

// checkFootnotes reports the footnotes that goldmark would drop in silence.
func (f *Fragment) checkFootnotes(footnotes []*east.Footnote) {
	seen := map[string]bool{}
	for _, footnote := range footnotes {
		switch name := string(footnote.Ref); {
		case seen[name]:
			f.faults.Errorf(f.posOf(footnote), "the footnote %s is defined twice; rename one", diag.Quote(name))
		case footnote.Index < 0:
			f.faults.Errorf(f.posOf(footnote),
				"nothing refers to the footnote %s; put its mark in the text, or remove it", diag.Quote(name))
		}
		seen[string(footnote.Ref)] = true
	}
}

// almostHeading is a heading typed with a no-break or wide space, or with none.
var almostHeading = pattern.Lazy(`^(?:#{1,6}[\x{a0}\x{3000}]|#{2,6}[\pL\pN])`)

// checkText reports what would be dropped, or shown in place of a number.
func (f *Fragment) checkText() {
	walk(f.root, func(node ast.Node) {
		switch node := node.(type) {
		case *wordsNode:
			if strings.Contains(node.text, "｛｛") {
				f.faults.Errorf(f.posOf(node),
					"the braces are full-width, so they make no reference; retype them as {{ and }}")
			}
		case *ast.Paragraph:
			for _, line := range node.Lines().Sliced(0, node.Lines().Len()) {
				if almostHeading().Match(line.Value(f.source)) {
					f.faults.Errorf(f.posAt(line.Start),
						`this is no heading without a plain space after the #; type one there, or write \# for the sign itself`)
				}
			}
		case *east.TableRow:
			if last := node.LastChild().Lines(); last.Len() > 0 {
				rest, _, _ := bytes.Cut(f.source[last.At(0).Stop:], []byte("\n"))
				if len(bytes.Trim(rest, "| \t")) > 0 {
					f.faults.Errorf(f.posOf(node),
						`the row has more cells than the table's header; add a column, or write a | in the text as \|`)
				}
			}
		}
	})
}
