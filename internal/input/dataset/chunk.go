package dataset

import (
	"bytes"
	"slices"
)

// A chunk is a run of whole records and, once parsed, their cells. Lines and
// rows count from the start of the chunk. Chunks are reused.
type chunk struct {
	data    []byte
	rows    int
	lines   int
	cells   []span // of its rows
	width   int    // the cells in each row
	marks   []lineMark
	columns []chunkColumn
	keys    []uint64 // a hash of each row's key or, without one, of the row
	shapes  shapes
	records chunkRecords
	sample  chunkSample
	start   int         // its first line in the file; counted only if the parser needs lines
	skipped []lineRange // by their lines in the file
	err     error
	errLine int
	parsed  chan struct{}
}

// reset clears what the chunk's last parsing left, and makes room for as many cells as its data can hold.
func (c *chunk) reset(delimiter byte) {
	c.cells = slices.Grow(c.cells[:0], bytes.Count(c.data, []byte{delimiter})+countLines(c.data)+1)
	c.rows, c.marks, c.keys, c.shapes = 0, c.marks[:0], c.keys[:0], shapes{}
	c.skipped, c.sample, c.records = nil, chunkSample{sighted: c.sample.sighted[:0]}, chunkRecords{}
	for i, old := range c.columns {
		c.columns[i] = chunkColumn{old.codes[:0], old.unknown[:0]}
	}
}

// row returns the cells of one row.
func (c *chunk) row(row int) []span { return c.cells[row*c.width:][:c.width] }

func (c *chunk) cell(row, position int) []byte {
	at := c.row(row)[position]
	return c.data[at.start:at.end]
}

// A chunkColumn holds the codes of one column's cells in a chunk.
type chunkColumn struct {
	codes   []uint32
	unknown []int // the rows whose spellings have no code yet
}

// batchSize is how many rows are encoded together, while they are in the processor's cache.
const batchSize = 64

// encode looks up the cells at one position, in the rows that have no code yet.
func (column *chunkColumn) encode(c *chunk, position int, d *dictionary) {
	first, codes := len(column.codes), slices.Grow(column.codes, batchSize)[:c.rows]
	for row := first; row < len(codes); row++ {
		at, found := c.cells[row*c.width+position], false
		if cell := c.data[at.start:at.end]; len(cell) <= 8 && cap(cell) >= 8 { // usual, and needs no call
			t := shortTag(cell)
			codes[row], found = d.findShort(d.home(t), t)
		} else {
			codes[row], found = d.find(cell, tagOf(cell))
		}
		if !found {
			column.unknown = append(column.unknown, row)
		}
	}
	column.codes = codes
}
