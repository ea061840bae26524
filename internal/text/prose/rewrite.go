package prose

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/text/passage"
	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
)

// This file takes a passage's Markdown out of a document, and puts other Markdown in its place.

// Blocks is the kind of a Passage that is all of a section under its heading.
const Blocks passage.Kind = "blocks"

// Blocks returns the text under a section's heading as one passage, which has only a place and its Markdown.
// The section must have such text, in the document's body.
func (d *Document) Blocks(key string) Passage {
	sections, f := d.Sections(), d.Body
	at := slices.IndexFunc(sections, func(s Section) bool { return s.Key == key })
	first, end := sections[at].Body()[0], len(f.source)
	if at+1 < len(sections) && sections[at+1].Key != passage.Footnotes {
		end = f.lineStart(sections[at+1].Line)
	}
	p, start := Passage{Line: first.Line, fragment: f, node: new(ast.TextBlock)}, f.lineStart(first.Line)
	p.Kind, p.Section = Blocks, key
	p.node.Lines().Append(text.NewSegment(start, max(start, end)))
	return p
}

// Body returns the passages under the heading.
func (s Section) Body() []Passage {
	if len(s.Passages) > 0 && s.Passages[0].Kind == passage.Heading {
		return s.Passages[1:]
	}
	return s.Passages
}

func (f *Fragment) lineStart(line int) int {
	switch i := line - f.pos.Line; {
	case i <= 0:
		return 0
	case i > len(f.lineEnds):
		return len(f.source)
	default:
		return f.lineEnds[i-1] + 1
	}
}

// isAlone reports whether the passage is a whole fragment: a title, summary or label.
func (p Passage) isAlone() bool { return p.node.Parent() == nil && p.Kind != Blocks }

var (
	containerMarks = pattern.Lazy(`^[ \t>]*`)
	closingFence   = pattern.Lazy("^[ \t>]*(?:```+|~~~+)[ \t]*(?:\n|$)")
)

// extent is where the passage stands in its fragment, without the marks of its heading, item, quotation or footnote.
func (p Passage) extent() (start, end int) {
	f, lines := p.fragment, p.node.Lines()
	start, end = f.lineStart(p.Line), f.lineStart(p.Line+1)
	switch {
	case p.isAlone():
		return 0, len(f.source)
	case p.Kind == passage.Row:
		start += len(containerMarks().Find(f.source[start:end]))
	case p.Kind == Exhibit:
		start = p.node.Pos()
	case p.node.Kind() == ast.KindFencedCodeBlock:
		start, end = start+bytes.IndexAny(f.source[start:end], "`~"), f.lineStart(p.Line+1+lines.Len())
		end += len(closingFence().Find(f.source[end:]))
	default:
		start, end = lines.At(0).Start, lines.At(lines.Len()-1).Stop
		if mark, ok := p.node.FirstChild().(*markNode); ok && mark.shown.IsZero() { // that of a call-out
			start += bytes.IndexByte(f.source[start:end], ']') + 1
			start = end - len(bytes.TrimLeft(f.source[start:end], " \t\n>"))
		}
	}
	return start, start + len(bytes.TrimRight(f.source[start:end], " \t\n"))
}

// indent is what the passage's further lines start with, to stay in its list or quotation.
func (p Passage) indent() string {
	start, _ := p.extent()
	before := p.fragment.source[bytes.LastIndexByte(p.fragment.source[:start], '\n')+1 : start]
	if p.Footnote != "" {
		return "    "
	}
	return strings.Map(func(r rune) rune {
		if r == '>' || r == '\t' {
			return r
		}
		return ' '
	}, string(before))
}

// Markdown returns the passage as it was written. Running text is put on one line, but for its hard breaks.
func (p Passage) Markdown() string {
	start, end := p.extent()
	written := string(p.fragment.source[start:end])
	switch {
	case p.Kind == passage.Label || p.Kind == Blocks:
		return strings.Trim(written, "\n")
	case p.Kind == passage.Code:
		return strings.ReplaceAll(written, "\n"+p.indent(), "\n")
	}
	return unwrapLines(written, strings.Count(p.indent(), ">"))
}

// Frame says what the passage stands in, such as a numbered list, a call-out or a table of so many columns.
func (p Passage) Frame() (frame string) {
	for node := p.node; node != nil; node = node.Parent() {
		switch node := node.(type) {
		case *ast.Heading:
			frame += fmt.Sprint(" level ", node.Level)
		case *ast.List:
			frame += fmt.Sprint(" list ", node.IsOrdered())
		case *ast.Blockquote:
			kind, _ := node.AttributeString("callout")
			frame += fmt.Sprint(" quotation ", kind)
		case *east.Table:
			frame += fmt.Sprint(" columns ", len(node.Alignments))
		}
	}
	return frame
}

// unwrapLines joins lines, which lie in so many quotations.
func unwrapLines(written string, quotations int) string {
	var b strings.Builder
	for i, line := range strings.Split(strings.TrimSpace(written), "\n") {
		line = strings.TrimLeft(line, " \t")
		for range min(i, 1) * quotations {
			line = strings.TrimLeft(strings.TrimPrefix(line, ">"), " \t")
		}
		before, _ := utf8.DecodeLastRuneInString(b.String())
		after, _ := utf8.DecodeRuneInString(line)
		switch {
		case before == '\\' || strings.HasSuffix(b.String(), "  "):
			b.WriteString("\n")
		case i > 0 && line != "" && before != ' ' && !(isUnspaced(before) && isUnspaced(after)):
			b.WriteString(" ")
		}
		b.WriteString(line)
	}
	return b.String()
}

// A Replacement puts Markdown, which Fit has passed, in the place of a passage.
type Replacement struct {
	Passage  Passage
	Markdown string
}

// BodyWith returns the document's body with some of its passages replaced. All else keeps its bytes.
func (d *Document) BodyWith(replacements []Replacement) []byte {
	var edits []source.Edit
	for _, r := range replacements {
		start, end := r.Passage.extent()
		markdown := strings.ReplaceAll(r.Markdown, "\n", "\n"+r.Passage.indent())
		edits = append(edits, source.Edit{Start: start, End: end, Text: markdown})
	}
	return source.Edited(d.Body.source, edits)
}

// Contains reports whether another passage of the same document lies inside this one, as a footnote may in Blocks.
func (p Passage) Contains(other Passage) bool {
	start, end := p.extent()
	at, _ := other.extent()
	return p.fragment == other.fragment && start <= at && at < end
}

// Asides lists what the body holds outside its passages: comments, and the definitions of links.
func (d *Document) Asides() (all []string) {
	f := d.Body
	for _, node := range f.comments {
		if comment, ok := node.(*ast.HTMLBlock); ok {
			end := max(comment.ClosureLine.Stop, comment.Lines().At(comment.Lines().Len()-1).Stop)
			all = append(all, strings.TrimSpace(string(f.source[comment.Lines().At(0).Start:end])))
		}
	}
	for _, definition := range descendants[*ast.LinkReferenceDefinition](f.root) {
		all = append(all, strings.TrimSpace(string(definition.Lines().Value(f.source))))
	}
	return all
}
