// Package tomlfile reads a TOML file key by key, and knows the line of each. Start with Read and Table.
package tomlfile

import (
	"bytes"
	"errors"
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
	if err := toml.Unmarshal(text, &values); err != nil {
		pos := diag.Pos{File: name}
		if decodeError, ok := errors.AsType[*toml.DecodeError](err); ok {
			pos.Line, _ = decodeError.Position()
		}
		if line := unclosedLine(text, pos.Line); line > 0 {
			problems.Errorf(diag.Pos{File: name, Line: line},
				"not valid TOML: a bracket is never closed; add the } or ] that is missing at the end of this line")
			return nil
		}
		problems.Errorf(pos, "not valid TOML: %s; %s",
			strings.TrimPrefix(err.Error(), "toml: "), remedy(text, pos.Line))
		return nil
	}
	return &Table{doc: doc, values: values}
}

// unclosedLine returns the line of an entry that lacks its last bracket, or 0. Lists and tables
// may span lines, so the parser stops only at the next entry, on the line given.
func unclosedLine(text []byte, stop int) int {
	lines := bytes.SplitAfter(text, []byte("\n"))
	for last, tries := min(stop, len(lines)), 0; last > 0 && tries < 2; last-- {
		if line := bytes.TrimSpace(lines[last-1]); len(line) == 0 || line[0] == '#' {
			continue
		}
		tries++
		for _, closing := range []string{"}", "]"} {
			mended := slices.Concat(slices.Insert(slices.Clone(lines), last, []byte("\n"+closing+"\n"))...)
			if toml.Unmarshal(mended, new(map[string]any)) == nil {
				return last
			}
		}
	}
	return 0
}

func remedy(text []byte, line int) string {
	if lines := bytes.Split(text, []byte("\n")); line > 0 && line <= len(lines) {
		if bytes.ContainsAny(lines[line-1], "“”‘’\u00a0\u3000＝") {
			return "the line holds curly quotes, a wide = or a special space, so retype it with plain ones"
		}
	}
	return "correct this line"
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
		d.excess = diag.At(d.pos(path),
			"tables and lists are nested deeper than the limit of %d; flatten them", maxNesting)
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
