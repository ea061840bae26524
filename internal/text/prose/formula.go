package prose

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// formulaParser keeps a formula in TeX whole, as text: Markdown would take its stars, underscores and backslashes for
// markup, and drop them. Dollar signs open and close a formula by pandoc's rules, so prices stay prose.
type formulaParser struct{}

var (
	inDollars = pattern.Lazy(
		`^\$((?:[A-Za-z\\({|-](?:[^$\n]*[^$\s])?|[0-9][^$\s]*|[0-9][^$\n]*\\[A-Za-z][^$\n]*[^$\s]))\$(?:[^0-9]|$)`)
	displayed = pattern.Lazy(`^\$\$([^$]{1,1000})\$\$`)
	power     = pattern.Lazy(`[\w)]\*\*[0-9(]`)
	// onlyProse is a reference, link, footnote, comment or code, or the end of a bracket such as ($k).
	onlyProse  = pattern.Lazy(`\{\{|\]\(|\[\^|<!--|\x60|^\$[^(\[]*\)`)
	texCommand = pattern.Lazy(`\\[A-Za-z]{2}|[_^]\{`)
)

func (formulaParser) Trigger() []byte { return []byte{'$', '\\'} }

func (formulaParser) Parse(parent ast.Node, block text.Reader, context parser.Context) ast.Node {
	line, segment := block.PeekLine()
	line = line[:min(len(line), 1000)]
	closing := closingOf(line)
	if closing == "" {
		return nil
	}
	tallyOf(context).addMarks(1, parent, segment.Start)
	startLine, start := block.Position()
	var written []byte
	switch before := block.PrecendingCharacter(); {
	case line[0] == '\\':
		var match []byte
		if end := bytes.Index(line, []byte(closing)); end >= 0 {
			match = line[:end+len(closing)]
		}
		if texCommand().Match(match) || bytes.ContainsAny(match, "^=") && bytes.ContainsAny(match, "*_") {
			written = match
			block.Advance(len(match))
		}
	case bytes.HasPrefix(line, []byte("$$")):
		if match := block.FindSubMatch(displayed()); match != nil {
			written = match[0]
		}
	case before >= utf8.RuneSelf || !unicode.IsLetter(before) && !unicode.IsDigit(before):
		if match := inDollars().FindSubmatch(line); match != nil {
			written = line[:len(match[1])+2]
			block.Advance(len(written))
		}
	}
	if !isFormula(string(written)) {
		block.SetPosition(startLine, start)
		return nil
	}
	n := &wordsNode{text: string(written), formula: true}
	n.SetPos(segment.Start)
	return n
}

// closingOf returns the mark that would close a formula at the start of a line, or "" if none can start there.
func closingOf(line []byte) string {
	switch {
	case line[0] == '$':
		return "$"
	case bytes.HasPrefix(line, []byte(`\(`)):
		return `\)`
	case bytes.HasPrefix(line, []byte(`\[`)):
		return `\]`
	}
	return ""
}

// isFormula reports whether Markdown would damage the text between two delimiters, and that text is not just the prose
// between two prices.
func isFormula(written string) bool {
	if onlyProse().MatchString(written) {
		return false
	}
	bold := strings.Contains(power().ReplaceAllString(written, ""), "**")
	return texCommand().MatchString(written) ||
		strings.ContainsAny(written, `*_\`) && !bold && !strings.ContainsFunc(written, isUnspaced)
}
