package prose

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

// This file takes an author's notes out of Markdown, for the copy that is published. What is left renders as before.

// WithoutComments returns a document without the comments of its front matter, with empty ones in place of
// those in its text, and without the definitions that no link uses, which some write as comments.
func WithoutComments(content []byte) []byte {
	if !bytes.Contains(content, []byte("<!--")) && !bytes.Contains(content, []byte("]:")) && !bytes.Contains(frontMatter().Find(content), []byte("#")) {
		return content
	}
	body := Parse("", content, new(diag.List)).Body
	head := InlineWithoutComments(string(content[:len(content)-len(body.source)]))
	return append([]byte(withoutYAMLComments(head)), body.withoutComments()...)
}

// InlineWithoutComments does the same for a label.
func InlineWithoutComments(markdown string) string {
	if !strings.Contains(markdown, "<!--") {
		return markdown
	}
	return string(ParseInline(markdown, diag.Pos{}).withoutComments())
}

// withoutYAMLComments cuts each line of front matter at the first # that neither its title nor its summary needs.
func withoutYAMLComments(head string) string {
	said := func(lines []string) string {
		var problems diag.List
		d := Parse("", []byte(strings.Join(lines, "\n")), &problems)
		return fmt.Sprintf("%q %q %t", d.Title.source, d.Summary.source, problems.Failed())
	}
	lines := strings.Split(head, "\n")
	whole := said(lines)
	for i, line := range lines {
		for at := range len(line) {
			if line[at] != '#' || at > 0 && line[at-1] != ' ' && line[at-1] != '\t' {
				continue
			}
			lines[i] = strings.TrimRight(line[:at], " \t")
			if said(lines) == whole {
				break
			}
			lines[i] = line
		}
	}
	return strings.Join(lines, "\n")
}

func (f *Fragment) withoutComments() []byte {
	var edits []source.Edit
	replace := func(lines *text.Segments, end int, with string) {
		start, end := lines.At(0).Start, max(end, lines.At(lines.Len()-1).Stop)
		written := f.source[start:end]
		start, end = end-len(bytes.TrimLeft(written, " \t")), start+len(bytes.TrimRight(written, " \t\n"))
		edits = append(edits, source.Edit{Start: start, End: end, Text: with})
	}
	for _, node := range f.comments {
		switch node := node.(type) {
		case *ast.RawHTML:
			replace(node.Segments, 0, "<!-- -->")
		case *ast.HTMLBlock:
			replace(node.Lines(), node.ClosureLine.Stop, "<!-- -->")
		}
	}
	linked := f.destinations()
	walk(f.root, func(node ast.Node) {
		if node, ok := node.(*ast.LinkReferenceDefinition); ok && !linked[string(node.Destination)] && node.Lines().Len() > 0 {
			replace(node.Lines(), 0, "[//]: #")
		}
	})
	return source.Edited(f.source, edits)
}

// destinations returns the addresses of the links and pictures.
func (f *Fragment) destinations() map[string]bool {
	all := map[string]bool{}
	walk(f.root, func(node ast.Node) {
		switch node := node.(type) {
		case *ast.Link:
			all[string(node.Destination)] = true
		case *ast.Image:
			all[string(node.Destination)] = true
		}
	})
	return all
}
