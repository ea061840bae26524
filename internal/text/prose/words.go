package prose

import (
	"bufio"
	"html"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	markup "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/text/width"
)

var kindInline = ast.NewNodeKind("Inline")

// inlineNode is the base of this package's inline nodes. Goldmark never renders them, so they share one kind.
type inlineNode struct{ ast.BaseInline }

func (*inlineNode) Kind() ast.NodeKind { return kindInline }
func (*inlineNode) Dump([]byte, int)   {}

// A wordsNode is a run of text as the reader sees it, escapes resolved, with
// "\n" where the author wrapped a line. goldmark cuts text at every character
// that might be markup; whole runs let numbers and ranges be seen whole.
type wordsNode struct {
	inlineNode
	text      string
	raw       string // as it was typed; empty in a formula, which holds no markup
	formula   bool
	hardBreak bool // follows the text
}

// gatherWords replaces each run of goldmark's text nodes by one wordsNode, and takes comments out of the tree.
func (f *Fragment) gatherWords(parent ast.Node) {
	for node := parent.FirstChild(); node != nil; {
		next := node.NextSibling()
		switch node := node.(type) {
		case *ast.RawHTML, *ast.HTMLBlock:
			parent.RemoveChild(parent, node)
			f.comments = append(f.comments, node)
		case *ast.Text:
			next = f.gatherRun(parent, node)
		case *ast.CodeSpan:
		default:
			f.gatherWords(node)
		}
		node = next
	}
}

// gatherRun replaces the run that starts at first, and returns the node after it.
func (f *Fragment) gatherRun(parent ast.Node, first *ast.Text) (next ast.Node) {
	words := new(wordsNode)
	words.SetPos(first.Segment.Start)
	parent.InsertBefore(parent, first, words)
	var raw []byte
	for part, ok := first, true; ok && !words.hardBreak; part, ok = next.(*ast.Text) {
		raw, words.hardBreak, next = append(raw, part.Value(f.source)...), part.HardLineBreak(), part.NextSibling()
		if part.SoftLineBreak() && !words.hardBreak {
			raw = append(raw, '\n')
		}
		parent.RemoveChild(parent, part)
	}
	words.text = string(raw)
	words.raw = words.text
	if strings.ContainsAny(words.text, `\&`) {
		var escaped strings.Builder
		writer := bufio.NewWriterSize(&escaped, 64)
		markup.DefaultWriter.Write(writer, raw)
		writer.Flush()
		words.text = html.UnescapeString(escaped.String())
	}
	return next
}

// isUnspaced reports whether r is a Chinese or Japanese character or punctuation mark.
func isUnspaced(r rune) bool {
	kind := width.LookupRune(r).Kind()
	wide := kind == width.EastAsianWide || kind == width.EastAsianFullwidth
	return wide && !unicode.In(r, unicode.Hangul, unicode.So)
}

// unwrap turns each line end into a space, or into nothing between Chinese or Japanese characters. In an unspaced
// language one such neighbour is enough, since the other may be a number or a name.
func (n *wordsNode) unwrap(unspaced bool) string {
	lines := strings.Split(n.text, "\n")
	var b strings.Builder
	for i, line := range lines {
		if i > 0 {
			before, _ := utf8.DecodeLastRuneInString(lines[i-1])
			after, _ := utf8.DecodeRuneInString(line)
			if lines[i-1] == "" {
				before, _ = utf8.DecodeLastRuneInString(edgeText(n.PreviousSibling(), ast.Node.LastChild))
			}
			if line == "" {
				after, _ = utf8.DecodeRuneInString(edgeText(n.NextSibling(), ast.Node.FirstChild))
			}
			a, z := isUnspaced(before), isUnspaced(after)
			// These marks are wide only in an unspaced language.
			quotes := strings.ContainsRune("”’…—", before) && strings.ContainsRune("“‘…—", after)
			if !(a && z || unspaced && (a || z || quotes)) {
				b.WriteByte(' ')
			}
		}
		b.WriteString(line)
	}
	return b.String()
}

// edgeText returns the words at one end of a node, such as an emphasis.
func edgeText(node ast.Node, inward func(ast.Node) ast.Node) string {
	for ; node != nil; node = inward(node) {
		if words, ok := node.(*wordsNode); ok {
			return words.text
		}
	}
	return ""
}

// wordsAfter returns the words that follow a node, also past the end of an emphasis.
func wordsAfter(node ast.Node) string {
	for node.NextSibling() == nil && node.Parent().Type() == ast.TypeInline {
		node = node.Parent()
	}
	return edgeText(node.NextSibling(), ast.Node.FirstChild)
}

// codeText returns the content of a code span.
func (f *Fragment) codeText(span *ast.CodeSpan) string {
	var b strings.Builder
	for _, part := range descendants[*ast.Text](span) {
		b.Write(part.Value(f.source))
	}
	return strings.ReplaceAll(b.String(), "\n", " ")
}
