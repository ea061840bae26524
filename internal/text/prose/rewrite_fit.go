package prose

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/text/passage"
	"github.com/yuin/goldmark/ast"
)

// This file keeps Markdown from elsewhere within the passage whose place it takes.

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
		start, _ := p.extent()
		if !bytes.Contains(p.fragment.source[p.fragment.lineStart(p.Line):start], []byte("#")) {
			markdown = escapeBlockMarks(markdown) // it is underlined, and so starts its line
		}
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
