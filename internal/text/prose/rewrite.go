package prose

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/text/passage"
	"github.com/yuin/goldmark/ast"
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

// blockMark matches what would start a block at the start of a line. A backslash belongs at the end of its group.
var blockMark = pattern.Lazy("(?m)^(?:([0-9]{1,9})[.)](?: |$)|()(?:(?:#{1,6}|[-+*])(?: |$)|>|```[^`\n]*$|~~~|" +
	`\[[^\]\n]*\]:|\[!|[-=_*|][-=_*|: ]*$))`)

// Fit returns Markdown in a form that can take the passage's place, and is then a passage of the same kind and no
// more: a paragraph that starts with "1. " does not become a list.
func (p Passage) Fit(markdown string) (string, error) {
	if p.Kind == passage.Label {
		return markdown, nil
	}
	frame, want := "%s", []passage.Kind{p.Kind}
	switch p.Kind {
	case Blocks:
		return fitBlocks(markdown)
	case passage.Code:
		markdown = strings.Trim(markdown, "\n")
		frame, want = "%s\n\nEnd", append(want, passage.Paragraph)
		if p.node.Kind() == ast.KindCodeBlock {
			markdown, frame = strings.ReplaceAll(markdown, "\n", "\n    "), "    "+frame
		}
	case passage.Row:
		markdown = unwrapLines(markdown, 0)
		frame = "%s\n" + strings.Repeat("|-", p.node.ChildCount()) + "|"
	case passage.Heading:
		markdown, frame = unwrapLines(markdown, 0), "## %s {#id}"
		markdown = trailingID().ReplaceAllStringFunc(markdown, strings.NewReplacer("{", `\{`).Replace)
	default:
		markdown, want = escapeBlockMarks(unwrapLines(markdown, 0)), []passage.Kind{passage.Paragraph}
	}
	var kinds []passage.Kind
	found := Parse("", fmt.Appendf(nil, "---\n---\n"+frame, markdown), new(diag.List)).Passages()
	for _, other := range found {
		kinds = append(kinds, other.Kind)
	}
	switch fits := slices.Equal(kinds, want); {
	case p.Kind == passage.Row && (!fits || cellsIn(markdown) != p.node.ChildCount()):
		return "", fmt.Errorf("is no row of %d cells; keep each | of the source, and write one in the text as \\|",
			p.node.ChildCount())
	case !fits || strings.Count(markdown, "<!--") > strings.Count(markdown, "-->"):
		return "", fmt.Errorf("would not be read as one %s; give it the form of the source", p.Kind)
	case p.node.Kind() == ast.KindCodeBlock:
		return strings.ReplaceAll(markdown, "\n    ", "\n"), nil
	}
	return markdown, nil
}

func escapeBlockMarks(markdown string) string {
	var edits []source.Edit
	for _, match := range blockMark().FindAllStringSubmatchIndex(markdown, -1) {
		at := max(match[3], match[5])
		edits = append(edits, source.Edit{Start: at, End: at, Text: `\`})
	}
	return string(source.Edited([]byte(markdown), edits))
}

// cellsIn counts the cells of a row. Goldmark would add empty ones to a row that has too few.
func cellsIn(row string) int {
	row = strings.TrimSuffix(strings.TrimPrefix(strings.ReplaceAll(row, `\|`, ""), "|"), "|")
	return 1 + strings.Count(row, "|")
}

// fitBlocks is Fit for the text of a section, which may be any blocks that end with it.
func fitBlocks(markdown string) (string, error) {
	markdown = strings.TrimRight(strings.TrimLeft(markdown, "\n"), " \t\n")
	body := Parse("", []byte("---\n---\n"+markdown+"\n\n# End\n\n<!-- -->"), new(diag.List)).Body
	if headings := descendants[*ast.Heading](body.root); len(headings) != 1 || headings[0].Pos() < len(markdown) {
		return "", errors.New("holds a heading, or a block of code or a comment that is never closed; correct that")
	}
	return markdown, nil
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

// HeadWith returns the document's front matter with a title and a summary, each of which may be empty. If they are its
// own it keeps its bytes, and otherwise its lines of comments.
func (d *Document) HeadWith(title, summary string) []byte {
	own := func(f *Fragment) string { return unwrapLines(string(f.source), 0) }
	if title == own(d.Title) && summary == own(d.Summary) {
		return slices.Clone(d.head)
	}
	head := []byte("---\n")
	for line := range bytes.Lines(d.head) {
		if line[0] == '#' {
			head = append(head, line...)
		}
	}
	for _, field := range [][2]string{{"title", title}, {"summary", summary}} {
		if field[1] != "" {
			head = fmt.Appendf(head, "%s: \"%s\"\n", field[0], inYAMLQuotes(field[1]))
		}
	}
	return append(head, "---\n"...)
}

// inYAMLQuotes escapes a text for double quotes. Inside a reference, readYAML undoes only the escape of a quote.
func inYAMLQuotes(value string) string {
	var b strings.Builder
	done := 0
	for _, match := range append(anyReference().FindAllStringIndex(value, -1), []int{len(value), len(value)}) {
		quoted := strconv.QuoteToGraphic(value[done:match[0]])
		b.WriteString(quoted[1:len(quoted)-1] + strings.ReplaceAll(value[match[0]:match[1]], `"`, `\"`))
		done = match[1]
	}
	return b.String()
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
