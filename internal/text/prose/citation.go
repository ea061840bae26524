package prose

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/base/rich"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// A citationNode is [@key] or [@a; @b, p. 12], which cites from the report's bibliography.
type citationNode struct {
	inlineNode
	written string
	cited   []cited
}

// A cited is one source in a citation.
type cited struct {
	key   string
	place string // in the source, with the comma before it, such as ", p. 12"; may be empty
}

const (
	spaces    = `[\s\p{Zs}]*`
	sourceKey = `@([\pL\pN_](?:[\pL\pM\pN_:./+'’-]*[\pL\pM\pN_])?)`
	// The place in a source is plain words. Commas and semicolons may be those of Chinese, Japanese or Arabic.
	citedSource = sourceKey + spaces + `((?:[,，、،][^\[\]{}@*\x60%％٪;；؛]*?)?)`
)

var (
	citation = pattern.Lazy(`^\[` + citedSource + `(?:` + spaces + `[;；؛]` + spaces + citedSource + `)*` +
		spaces + `\]\(?`)
	looseKey = pattern.Lazy(`(^|[^A-Za-z0-9._-])` + sourceKey)
	oneCited = pattern.Lazy(citedSource + spaces + `(?:\]|[;；؛]` + spaces + `$)`)
)

type citationParser struct{}

func (citationParser) Trigger() []byte { return []byte{'[', '!'} }

// Parse leaves [@name](address) to the parser of links, and [@name] too if that name has an address.
func (citationParser) Parse(parent ast.Node, block text.Reader, context parser.Context) ast.Node {
	line, segment := block.PeekLine()
	if bytes.HasPrefix(line, []byte("![@")) { // a picture, or else an exclamation before a citation
		if match := citation().Find(line[1:]); match != nil && !bytes.HasSuffix(match, []byte("(")) {
			block.Advance(1)
			return ast.NewTextSegment(segment.WithStop(segment.Start + 1))
		}
	}
	if !bytes.HasPrefix(line, []byte("[@")) {
		return nil
	}
	startLine, start := block.Position()
	match := block.FindSubMatch(citation())
	if match == nil {
		return nil
	}
	written := strings.TrimSuffix(string(match[0]), "(")
	_, isDefined := context.Reference(util.ToLinkReference([]byte(strings.Trim(written, "[]"))))
	block.SetPosition(startLine, start)
	if isDefined || bytes.HasSuffix(match[0], []byte("(")) {
		return nil
	}
	tallyOf(context).addMarks(1, parent, segment.Start)
	block.Advance(len(written))
	n := &citationNode{written: written}
	n.SetPos(segment.Start)
	for _, part := range strings.Split(written, "@")[1:] {
		found := oneCited().FindStringSubmatch("@" + part)
		n.cited = append(n.cited, cited{found[1], strings.ReplaceAll(found[2], "\n", " ")})
	}
	return n
}

// citation shows the numbers of the sources in brackets. Without a bibliography it is ordinary text.
func (r *rendering) citation(node *citationNode, links bool) rich.Text {
	if r.Cite == nil {
		return r.Locale.Words(strings.ReplaceAll(node.written, "\n", " "))
	}
	var parts []rich.Text
	for _, c := range node.cited {
		source, err := r.Cite(c.key)
		if r.Problems.Add(r.posOf(node), err) {
			return rich.Plain(node.written)
		}
		if links {
			source.Text = source.Text.Link(source.Href)
		}
		parts = append(parts, rich.Join(source.Text, r.Locale.Words(c.place)))
	}
	separator, err := r.Locale.T("page.long_separator")
	r.Problems.Add(r.posOf(node), err)
	text := rich.Join(rich.Plain("["), rich.JoinWith(separator, parts...), rich.Plain("]"))
	if r.Locale.RightToLeft { // after a Latin name, too
		return text.RTL()
	}
	return text
}

// lintCitation flags a citation where there is no bibliography, unless it is part of a word, as in //a[@href].
func (f *Fragment) lintCitation(node *citationNode, c Context) {
	before, _ := utf8.DecodeLastRune(f.source[:node.Pos()])
	if c.Cite == nil && !unicode.In(before, unicode.Latin, unicode.Number) {
		c.Problems.Flag(diag.ForeignMarkup.Of(node.written), f.posOf(node),
			`%s is printed as it is typed; to cite in a report, name a CSL-JSON file with bibliography = "sources.json" in report.toml, and elsewhere write a link or a footnote`,
			diag.Quote(node.written))
	}
}

// looseCitations finds the keys in a text that were meant to cite: each that the bibliography has, or that follows a
// bracket. It returns where each starts and ends.
func looseCitations(raw string, c Context) (found [][2]int) {
	if c.IsSource == nil || !strings.Contains(raw, "@") {
		return nil
	}
	for _, at := range looseKey().FindAllStringSubmatchIndex(raw, -1) {
		if c.IsSource(raw[at[4]:at[5]]) || strings.ContainsAny(raw[at[2]:at[3]], "[［【") {
			found = append(found, [2]int{at[3], at[5]})
		}
	}
	return found
}

// Cited lists the keys of the sources that the fragment cites, in order.
func (f *Fragment) Cited() (keys []string) {
	for _, node := range descendants[*citationNode](f.root) {
		for _, c := range node.cited {
			keys = append(keys, c.key)
		}
	}
	return keys
}
