// Package tomlfile reads a TOML file key by key, and knows the line of each. Start with Read and Table.
package tomlfile

import (
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/source"
)

// Limits on a TOML file. The decoder's time grows with the square of the keys.
const (
	maxEntries = 40000 // keys and list items
	maxNesting = 32    // tables and lists inside one another
	maxKey     = 2000  // bytes in a key, with the keys of its tables
)

const tooDeep = "tables and lists are nested deeper than the limit of %d; flatten them"

// Read reads a TOML file. The result is nil if it cannot be parsed.
func Read(fsys fs.FS, name string, problems *diag.List) *Table {
	text, err := source.Text(fsys, name)
	if problems.Add(diag.Pos{File: name}, err) {
		return nil
	}
	return Parse(name, text, problems)
}

// Parse is Read for text that is already decoded.
func Parse(name string, text []byte, problems *diag.List) *Table {
	doc := &document{file: name, problems: problems, lineEnds: source.LineEnds(text), spans: map[string]Span{}}
	doc.locate(text)
	if problems.Add(diag.Pos{}, doc.excess) {
		return nil
	}
	var values map[string]any
	if toml.Unmarshal(text, &values) != nil {
		problems.Add(diag.Pos{}, doc.explain(text))
		return nil
	}
	return &Table{doc: doc, values: values}
}

// A Span is the place of a key or value in a TOML file, in bytes.
type Span struct{ Start, End int }

// document remembers where each key stands, which decoding forgets.
type document struct {
	file     string
	problems *diag.List
	lineEnds []int
	spans    map[string]Span // by path; a path is keys and indexes, each after a NUL
	excess   error           // the first limit that was passed
	repeats  []repeat
}

func child(path, key string) string { return path + "\x00" + key }

func (d *document) pos(path string) diag.Pos {
	span, ok := d.spans[path]
	if !ok {
		return diag.Pos{File: d.file, Line: 1}
	}
	line, _ := slices.BinarySearch(d.lineEnds, span.Start)
	return diag.Pos{File: d.file, Line: line + 1}
}

// record notes the first place of a path, and holds it to the limits.
func (d *document) record(path string, span Span) {
	if _, seen := d.spans[path]; seen || d.excess != nil {
		return
	}
	d.spans[path] = span
	switch {
	case len(d.spans) > maxEntries:
		d.excess = diag.At(d.pos(path),
			"the file has more than the limit of %d keys and list items; shorten it", maxEntries)
	case len(path)-1 > maxKey:
		d.excess = diag.At(d.pos(path), "the key is longer than the limit of %d bytes; shorten it", maxKey)
	case strings.Count(path, "\x00") > maxNesting:
		d.excess = diag.At(d.pos(path), tooDeep, maxNesting)
	}
}

func (d *document) locate(text []byte) {
	var parser unstable.Parser
	parser.Reset(text)
	table, lengths := "", map[string]int{}
	for d.excess == nil && parser.NextExpression() {
		node := parser.Expression()
		switch node.Kind {
		case unstable.Table:
			table, _ = d.locateKey("", node)
		case unstable.ArrayTable:
			array, span := d.locateKey("", node)
			table = child(array, strconv.Itoa(lengths[array]))
			lengths[array]++
			d.record(table, span)
		case unstable.KeyValue:
			path, _ := d.locateKey(table, node)
			d.locateValue(path, node.Value())
		}
	}
}

func (d *document) locateKey(path string, node *unstable.Node) (string, Span) {
	var span Span
	for keys := node.Key(); d.excess == nil && keys.Next(); {
		path, span = child(path, string(keys.Node().Data)), spanOf(keys.Node())
		if _, seen := d.spans[path]; seen {
			d.repeats = append(d.repeats, repeat{path, span, keys.IsLast()})
		}
		d.record(path, span)
	}
	return path, span
}

func (d *document) locateValue(path string, value *unstable.Node) {
	index := 0
	for children := value.Children(); d.excess == nil && children.Next(); index++ {
		node := children.Node()
		if value.Kind == unstable.InlineTable {
			inner, _ := d.locateKey(path, node)
			d.locateValue(inner, node.Value())
			continue
		}
		item, span := child(path, strconv.Itoa(index)), d.spans[path]
		if node.Raw.Length > 0 {
			span = spanOf(node)
		}
		d.record(item, span)
		d.locateValue(item, node)
	}
}

func spanOf(node *unstable.Node) Span {
	return Span{int(node.Raw.Offset), int(node.Raw.Offset + node.Raw.Length)}
}
