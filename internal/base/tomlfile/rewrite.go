package tomlfile

import (
	"encoding/json"
	"slices"

	"github.com/pelletier/go-toml/v2/unstable"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/base/source"
)

// Rewrite returns a valid TOML text without its comments, and with each single value replaced by what rewrite returns
// for it. A number, date or boolean is passed as it is written, and becomes a string if rewrite changes it. The keys
// are those that lead to the value, or to the list that holds it. All else keeps its bytes, and each entry its line.
func Rewrite(text []byte, rewrite func(keys []string, value string) string) []byte {
	r := rewriter{text: text, rewrite: rewrite}
	r.walk()
	r.cutComments(len(text))
	return source.Edited(text, r.edits)
}

// EachString visits the strings of a text, with the keys that Rewrite would give, and reports whether it could be
// parsed to its end. Unlike Parse, it takes any number of keys.
func EachString(text []byte, visit func(keys []string, value string)) bool {
	r := rewriter{text: text, onlyStrings: true, rewrite: func(keys []string, value string) string {
		visit(keys, value)
		return value
	}}
	return r.walk()
}

// A rewriter goes through the keys and values of a text in order. Any # between them starts a comment.
type rewriter struct {
	text        []byte
	rewrite     func(keys []string, value string) string
	onlyStrings bool
	parser      unstable.Parser
	edits       []source.Edit
	passed      int // the end of the last key or value
}

// walk reports whether it reached the end of the text.
func (r *rewriter) walk() bool {
	var table []string
	parser := &r.parser
	parser.Reset(r.text)
	for parser.NextExpression() {
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			r.value(r.keys(table, node), node.Value())
		} else {
			table = r.keys(nil, node)
		}
	}
	return parser.Error() == nil
}

func (r *rewriter) keys(parent []string, node *unstable.Node) []string {
	keys := slices.Clone(parent)
	for parts := node.Key(); parts.Next(); {
		keys = append(keys, string(parts.Node().Data))
		r.pass(spanOf(parts.Node()))
	}
	return keys
}

func (r *rewriter) value(keys []string, node *unstable.Node) {
	isSingle := node.Kind != unstable.Array && node.Kind != unstable.InlineTable
	if node.Kind == unstable.String || isSingle && !r.onlyStrings {
		span, value := r.spanOfValue(node), string(node.Data)
		r.pass(span)
		if rewritten := r.rewrite(keys, value); rewritten != value {
			quoted, _ := json.Marshal(rewritten) // which is a string of TOML too
			r.edits = append(r.edits, source.Edit{Start: span.Start, End: span.End, Text: string(quoted)})
		}
	}
	for children := node.Children(); children.Next(); {
		if child := children.Node(); node.Kind == unstable.InlineTable {
			r.value(r.keys(keys, child), child.Value())
		} else {
			r.value(keys, child)
		}
	}
}

// spanOfValue finds a single value in the text. The parser records no extent for a date or a boolean.
func (r *rewriter) spanOfValue(node *unstable.Node) Span {
	if node.Kind == unstable.String {
		return spanOf(node)
	}
	return spanOf(&unstable.Node{Raw: r.parser.Range(node.Data)})
}

func (r *rewriter) pass(span Span) {
	r.cutComments(span.Start)
	r.passed = span.End
}

var comment = pattern.Lazy(`[ \t]*#.*`)

// cutComments cuts the comments between the last key or value and an offset.
func (r *rewriter) cutComments(end int) {
	for _, match := range comment().FindAllIndex(r.text[r.passed:end], -1) {
		r.edits = append(r.edits, source.Edit{Start: r.passed + match[0], End: r.passed + match[1]})
	}
}
