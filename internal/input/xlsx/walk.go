package xlsx

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strconv"
	"unicode/utf8"
)

// This file walks through the XML of a sheet and of its texts. It finds the tags itself, since encoding/xml alone takes
// longer for them than a spreadsheet program does for the whole file. A fuzz test holds the two to the same result.

// A walker stands inside an element, whose start it has just read.
type walker struct {
	tokens  *bufio.Scanner
	tag     []byte // of that start, without its brackets; valid until the next step
	isEmpty bool   // the tag is also the element's end
	depth   int
	err     error // a fault in the XML, at which all elements end
	chars   []byte
}

// maxToken is the limit in bytes for a tag, or the text between two.
const maxToken = 4 << 20

func newWalker(text io.Reader) *walker {
	w := &walker{tokens: bufio.NewScanner(text)}
	w.tokens.Buffer(make([]byte, 64<<10), maxToken)
	w.tokens.Split(splitXML)
	for w.depth == 0 { // up to the root
		w.step()
	}
	return w
}

// walk visits each element below the root of a file in the archive, but for those that visit reads itself.
func (a *archive) walk(part string, limit uint64, visit func(*walker) error) error {
	return a.read(part, limit, func(text io.Reader) (err error) {
		w := newWalker(text)
		for err == nil && w.descend(0) {
			err = visit(w)
		}
		if w.err != nil {
			return damaged(part, w.err)
		}
		return err
	})
}

// enclosed has the markup that is no tag, by how it starts and ends.
var enclosed = [][2]string{{"<!--", "-->"}, {"<![CDATA[", "]]>"}, {"<?", "?>"}}

// splitXML finds the first tag, comment or stretch of text. What is incomplete at the end is dropped.
func splitXML(data []byte, _ bool) (size int, token []byte, err error) {
	switch {
	case len(data) < 2:
	case data[0] != '<':
		size = max(0, bytes.IndexByte(data, '<'))
	case data[1] != '!' && data[1] != '?':
		size = tagSize(data)
	default:
		for _, marks := range enclosed {
			rest, starts := bytes.CutPrefix(data, []byte(marks[0]))
			if at := bytes.Index(rest, []byte(marks[1])); starts && at >= 0 {
				size = len(marks[0]) + at + len(marks[1])
			}
		}
	}
	if size == 0 {
		return 0, nil, nil
	}
	return size, data[:size], nil
}

func tagSize(data []byte) int {
	var quote byte
	for i, c := range data {
		switch {
		case quote != 0 && c == quote:
			quote = 0
		case quote != 0:
		case c == '"' || c == '\'':
			quote = c
		case c == '>':
			return i + 1
		}
	}
	return 0
}

// step reads one token. It returns the token if that is not a tag, and reports whether it starts an element.
func (w *walker) step() (other []byte, isStart bool) {
	if w.isEmpty {
		w.isEmpty, w.depth = false, w.depth-1
		return nil, false
	}
	if w.err != nil || !w.tokens.Scan() {
		w.fail(cmp.Or(w.tokens.Err(), io.ErrUnexpectedEOF))
		return nil, false
	}
	switch token := w.tokens.Bytes(); {
	case token[0] != '<' || token[1] == '!' || token[1] == '?':
		return token, false
	case token[1] == '/' && w.depth == 0:
		w.fail(errors.New("an element ends that has not started"))
	case token[1] == '/':
		w.depth--
	default:
		w.tag, w.isEmpty = bytes.CutSuffix(token[1:len(token)-1], []byte("/"))
		w.depth++
		return nil, true
	}
	return nil, false
}

func (w *walker) fail(err error) { w.err, w.depth, w.isEmpty = cmp.Or(w.err, err), -1, false }

// descend goes to the next element that is deeper than a depth, and reports whether there was one.
func (w *walker) descend(depth int) bool {
	for w.depth > depth {
		if _, isStart := w.step(); isStart {
			return true
		}
	}
	return false
}

// skip leaves the element.
func (w *walker) skip() {
	for outside := w.depth - 1; w.descend(outside); {
	}
}

// text returns the characters in the element, and leaves it. Any that are not plain are left to encoding/xml.
func (w *walker) text() string {
	w.chars = w.chars[:0]
	for outside := w.depth - 1; w.depth > outside && w.err == nil; {
		token, _ := w.step()
		w.chars = append(w.chars, token...)
	}
	if !bytes.ContainsAny(w.chars, "&<\r") && utf8.Valid(w.chars) {
		return string(w.chars)
	}
	var text string
	if err := xml.Unmarshal(slices.Concat([]byte("<t>"), w.chars, []byte("</t>")), &text); err != nil {
		w.fail(err)
	}
	return text
}

// cutName returns a tag's first name, without its prefix, and the rest.
func cutName(tag []byte) (name, rest []byte) {
	for len(tag) > 0 && tag[0] <= ' ' {
		tag = tag[1:]
	}
	start, end := 0, 0
	for ; end < len(tag) && tag[end] > ' ' && tag[end] != '='; end++ {
		if tag[end] == ':' {
			start = end + 1
		}
	}
	return tag[start:end], tag[end:]
}

// name returns the element's name. It is valid until the next step.
func (w *walker) name() []byte {
	name, _ := cutName(w.tag)
	return name
}

// attribute returns a value as it is written, since those that are read hold nothing that needs an entity.
func (w *walker) attribute(wanted string) string {
	for _, rest := cutName(w.tag); ; {
		name, after := cutName(rest)
		for len(after) > 0 && after[0] != '"' && after[0] != '\'' {
			after = after[1:]
		}
		if len(after) == 0 {
			return ""
		}
		value, further, _ := bytes.Cut(after[1:], after[:1])
		if string(name) == wanted {
			return string(value)
		}
		rest = further
	}
}

func (w *walker) number(attribute string) int {
	n, _ := strconv.Atoi(cmp.Or(w.attribute(attribute), "0"))
	return n
}
