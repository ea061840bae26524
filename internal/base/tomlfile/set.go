package tomlfile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/base/source"
)

// An Assignment is a string, and the keys that lead to it.
type Assignment struct {
	Keys  []string
	Value string
}

// Set returns a valid TOML text with some strings changed or added. All else keeps its bytes. A new key joins its
// neighbours, in whichever way their table is written. Keys are matched whatever their case. A string that stands
// where a table is needed gives way to it, and a table that has only the key "other" stands for its string.
func Set(text []byte, assignments []Assignment) []byte {
	l := layoutOf(text)
	var edits []source.Edit
	var newTables []string
	added := map[int][]byte{} // by offset
	inTable, inlined := map[string][]byte{}, map[Span][]string{}
	for _, s := range assignments {
		last, value := len(s.Keys)-1, Quote(s.Value)
		span := cmp.Or(l.strings[pathOf(s.Keys)], l.strings[child(pathOf(s.Keys), "other")])
		parent, depth := l.stringAbove(s.Keys)
		switch end := l.endNear(s.Keys); {
		case span != Span{}:
			edits = append(edits, source.Edit{Start: span.Start, End: span.End, Text: value})
		case parent != Span{}:
			inlined[parent] = append(inlined[parent], Key(s.Keys[depth:])+" = "+value)
		case end != nil:
			added[end.at] = fmt.Appendf(added[end.at], end.format, Key(s.Keys[end.depth:])+" = "+value)
		default:
			table := Key(s.Keys[:last])
			if inTable[table] == nil {
				newTables = append(newTables, table)
			}
			inTable[table] = append(inTable[table], Key(s.Keys[last:])+" = "+value+"\n"...)
		}
	}
	for span, entries := range inlined {
		table := "{ " + strings.Join(entries, ", ") + " }"
		edits = append(edits, source.Edit{Start: span.Start, End: span.End, Text: table})
	}
	for at, entries := range added {
		edits = append(edits, source.Edit{Start: at, End: at, Text: string(entries)})
	}
	text = source.Edited(text, edits)
	for _, table := range newTables {
		text = fmt.Appendf(text, "\n[%s]\n%s", table, inTable[table])
	}
	return text
}

// A layout knows where a text's strings are, and where each table can gain a key. Its maps are by pathOf.
type layout struct {
	text    []byte
	strings map[string]Span
	ends    map[string]*tableEnd
}

// A tableEnd is where a table's next entry goes.
type tableEnd struct {
	at     int
	format string // of the entry
	depth  int    // how many of the entry's keys the place implies
	closed bool   // no header may add a table under this one
}

func pathOf(keys []string) (path string) {
	for _, key := range keys {
		path = child(path, fold.Key(key))
	}
	return path
}

// stringAbove finds a string that stands where one of the keys needs a table, and says how many keys lead to it.
func (l *layout) stringAbove(keys []string) (span Span, depth int) {
	for depth = len(keys) - 1; depth > 0; depth-- {
		if span, ok := l.strings[pathOf(keys[:depth])]; ok {
			return span, depth
		}
	}
	return Span{}, 0
}

// endNear finds the place for a new entry: in its own table, or else in one above that cannot be extended elsewhere.
func (l *layout) endNear(keys []string) *tableEnd {
	for n := len(keys) - 1; n >= 0; n-- {
		if end := l.ends[pathOf(keys[:n])]; end != nil && (end.closed || n >= len(keys)-1) {
			return end
		}
	}
	return nil
}

func layoutOf(text []byte) *layout {
	l := &layout{text, map[string]Span{}, map[string]*tableEnd{"": {format: "%s\n"}}}
	var parser unstable.Parser
	var table []string
	parser.Reset(text)
	for parser.NextExpression() {
		node := parser.Expression()
		if node.Kind == unstable.KeyValue {
			l.addEntry(table, node, tableEnd{at: l.lineEnd(spanOf(node).End), format: "\n%s", depth: len(table)})
			continue
		}
		var last Span
		table, last = keysOf(nil, node)
		l.ends[pathOf(table)] = &tableEnd{at: l.lineEnd(last.End), format: "\n%s", depth: len(table)}
	}
	return l
}

func (l *layout) lineEnd(offset int) int {
	line, _, _ := bytes.Cut(l.text[offset:], []byte("\n"))
	return offset + len(line)
}

func keysOf(parent []string, node *unstable.Node) (keys []string, last Span) {
	keys = slices.Clone(parent)
	for parts := node.Key(); parts.Next(); {
		keys, last = append(keys, string(parts.Node().Data)), spanOf(parts.Node())
	}
	return keys, last
}

// addEntry notes an entry of a table, and that the table and those of its dotted keys can go on after it.
func (l *layout) addEntry(table []string, entry *unstable.Node, after tableEnd) {
	keys, _ := keysOf(table, entry)
	for n := len(table); n < len(keys); n++ {
		end := after
		end.closed = end.closed || n > len(table)
		l.ends[pathOf(keys[:n])] = &end
	}
	switch value := entry.Value(); value.Kind {
	case unstable.String:
		l.strings[pathOf(keys)] = spanOf(value)
	case unstable.InlineTable:
		for children := value.Children(); children.Next(); {
			inner := children.Node()
			l.addEntry(keys, inner, tableEnd{spanOf(inner).End, ", %s", len(keys), true})
		}
		if l.ends[pathOf(keys)] == nil { // it is empty, and gives way as a string does
			l.strings[pathOf(keys)] = Span{spanOf(value).Start, spanOf(entry).End}
		}
	}
}

var bareKey = pattern.Lazy(`^[A-Za-z0-9_-]+$`)

// Key writes keys with dots between them.
func Key(keys []string) string {
	parts := slices.Clone(keys)
	for i, part := range parts {
		if !bareKey().MatchString(part) {
			parts[i] = Quote(part)
		}
	}
	return strings.Join(parts, ".")
}

// Quote uses JSON's double quotes, which TOML reads alike. go-toml would choose single ones, which the first
// apostrophe that a translator types would end.
func Quote(text string) string {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	encoder.Encode(text) // a string into a builder cannot fail
	return strings.TrimSpace(b.String())
}
