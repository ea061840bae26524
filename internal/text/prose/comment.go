package prose

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// Raw HTML is not passed through. A comment is an author's note, and is left out of pages and of published sources.
// Anything else, such as <domain>, is text and must not vanish, so goldmark's HTML parsers are shown comments only.

func atComment(reader text.Reader) bool {
	line, _ := reader.PeekLine()
	return bytes.HasPrefix(bytes.TrimLeft(line, " "), []byte("<!--"))
}

type inlineComment struct{ parser.InlineParser }

func (p inlineComment) Parse(parent ast.Node, block text.Reader, context parser.Context) ast.Node {
	if !atComment(block) {
		return nil
	}
	return p.InlineParser.Parse(parent, block, context)
}

type blockComment struct{ parser.BlockParser }

func (p blockComment) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	if !atComment(reader) {
		return nil, parser.NoChildren
	}
	// A block would take with it any text after the comment, or all that follows an unclosed comment.
	_, segment := reader.PeekLine()
	t := tallyOf(context)
	if t.commentEnd <= segment.Start {
		_, after, closed := bytes.Cut(reader.Source()[segment.Start:], []byte("-->"))
		rest, _, _ := bytes.Cut(after, []byte("\n"))
		t.commentEnd, t.commentAlone = len(reader.Source())-len(after), closed && len(bytes.TrimSpace(rest)) == 0
	}
	if !t.commentAlone {
		return nil, parser.NoChildren
	}
	return p.BlockParser.Open(parent, reader, context)
}

// WithoutComments returns a Markdown file as it is published, which renders as before. Comments in the front matter are
// cut. Those in the text are emptied, as are unused link definitions, which some authors write as comments.
func WithoutComments(content []byte) []byte {
	inText := bytes.Contains(content, []byte("<!--")) || bytes.Contains(content, []byte("]:"))
	if !inText && !bytes.Contains(frontMatter().Find(content), []byte("#")) {
		return content
	}
	d := Parse("", content, new(diag.List))
	head := withoutYAMLComments(InlineWithoutComments(string(d.head)))
	return append([]byte(head), d.Body.withoutComments()...)
}

// InlineWithoutComments is WithoutComments for a label.
func InlineWithoutComments(markdown string) string {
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
	linked := map[string]bool{}
	for _, link := range descendants[*ast.Link](f.root) {
		linked[string(link.Destination)] = true
	}
	for _, image := range descendants[*ast.Image](f.root) {
		linked[string(image.Destination)] = true
	}
	for _, definition := range descendants[*ast.LinkReferenceDefinition](f.root) {
		if !linked[string(definition.Destination)] && definition.Lines().Len() > 0 {
			replace(definition.Lines(), 0, "[//]: #")
		}
	}
	return source.Edited(f.source, edits)
}
