package dataset

import (
	"bytes"
	"fmt"
	"hash/maphash"

	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/fold"
)

// A chunk is a run of whole records and, once parsed, their cells. Lines and
// rows count from the start of the chunk. Chunks are reused.
type chunk struct {
	data    []byte
	rows    int
	lines   int
	marks   []lineMark
	columns []chunkColumn
	keys    []uint64 // a hash of each row's key
	last    string   // the first filled cell of the last row
	err     error
	errLine int
	parsed  chan struct{}
}

// A chunkColumn has a dictionary of its own, of cells as the file spells them.
type chunkColumn struct {
	values []string
	index  map[string]uint32
	codes  []uint32
	recent [64]uint32 // codes by a cheap hash, which spares most map lookups
}

func (c *chunkColumn) reset() {
	if c.index == nil {
		c.index = map[string]uint32{}
	}
	clear(c.index)
	c.values, c.codes, c.recent = append(c.values[:0], ""), c.codes[:0], [64]uint32{}
}

func (c *chunkColumn) add(cell []byte) {
	if len(cell) == 0 {
		c.codes = append(c.codes, 0)
		return
	}
	slot := &c.recent[(len(cell)+int(cell[0])*5+int(cell[len(cell)-1])*3)%len(c.recent)]
	if c.values[*slot] != string(cell) {
		code, ok := c.index[string(cell)]
		if !ok {
			code = uint32(len(c.values))
			c.values = append(c.values, string(cell))
			c.index[c.values[code]] = code
		}
		*slot = code
	}
	c.codes = append(c.codes, *slot)
}

// A layout is what all chunks of a file share.
type layout struct {
	header   header
	encoding string
	kept     []int // the positions of the kept columns
	key      int   // the position of the key, or -1
	missing  map[string]bool
	seed     maphash.Seed
}

func (l *layout) parse(c *chunk) {
	c.rows, c.marks, c.keys = 0, c.marks[:0], c.keys[:0]
	if c.columns == nil {
		c.columns = make([]chunkColumn, len(l.kept))
	}
	for i := range c.columns {
		c.columns[i].reset()
	}
	if c.errLine, c.err = checkText(c.data, l.encoding); c.err != nil {
		return
	}
	s := newScanner(c.data, l.header.delimiter)
	expected, last := -1, []byte(nil)
	for s.more() {
		c.errLine = s.lines
		if c.err = s.next(); c.err != nil {
			return
		}
		first := firstFilled(s)
		if first == nil {
			continue
		}
		if c.err = l.addRow(c, s); c.err != nil {
			return
		}
		if c.errLine != expected {
			c.marks = append(c.marks, lineMark{c.rows, c.errLine})
		}
		expected, last = c.errLine+1, first
		c.rows++
	}
	c.lines, c.last = s.lines, string(last)
}

func (l *layout) addRow(c *chunk, s *scanner) error {
	if have, want := len(s.cells), len(l.header.names); have != want {
		remedy := "add the missing cells, or delete the line if it is a note"
		if have > want {
			remedy = "quote any cell that holds the delimiter"
		}
		return fmt.Errorf("the row has %d cells but the header on line %d has %d; %s, or set delimiter or header_line", have, l.header.line, want, remedy)
	}
	if l.repeatsHeader(s) {
		return fmt.Errorf("the row repeats the header on line %d, as when exports are joined; delete it", l.header.line)
	}
	for i, position := range l.kept {
		c.columns[i].add(s.cell(position))
	}
	if l.key >= 0 {
		hash, filled := l.hashKey(s.cell(l.key))
		if !filled {
			return fmt.Errorf("the key %s is empty; fill it in, or choose another key", diag.Quote(l.header.names[l.key]))
		}
		c.keys = append(c.keys, hash)
	}
	return nil
}

func (l *layout) repeatsHeader(s *scanner) bool {
	// The first cell is passed over: in a joined export it may start with a BOM.
	for i := len(s.cells) - 1; i > 0; i-- {
		if string(trim(s.cell(i))) != l.header.names[i] {
			return false
		}
	}
	return string(trim(bytes.TrimPrefix(s.cell(0), []byte("\ufeff")))) == l.header.names[0]
}

func (l *layout) hashKey(cell []byte) (hash uint64, filled bool) {
	for _, c := range cell {
		if c <= ' ' || c >= 0x80 || 'A' <= c && c <= 'Z' {
			cell = []byte(fold.Key(string(cell)))
			break
		}
	}
	return maphash.Bytes(l.seed, cell), len(cell) > 0 && !l.missing[string(cell)]
}

// firstFilled returns the record's first cell that is not blank, or nil.
func firstFilled(s *scanner) []byte {
	for i := range s.cells {
		if cell := trim(s.cell(i)); len(cell) > 0 {
			return cell
		}
	}
	return nil
}

func trim(cell []byte) []byte {
	if len(cell) == 0 || int8(cell[0]) > ' ' && int8(cell[len(cell)-1]) > ' ' {
		return cell
	}
	return bytes.Trim(cell, fold.Blank)
}
