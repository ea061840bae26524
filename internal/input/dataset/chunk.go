package dataset

import "sync/atomic"

// A chunk is a run of whole records and, once parsed, their cells. Lines and
// rows count from the start of the chunk. Chunks are reused.
type chunk struct {
	data    []byte
	rows    int
	lines   int
	marks   []lineMark
	columns []chunkColumn
	keys    []uint64 // a hash of each row's key or, without one, of the row
	shapes  shapes
	records chunkRecords
	sample  chunkSample
	start   int         // its first line in the file; counted only if the parser needs lines
	skipped []lineRange // in the file
	err     error
	errLine int
	parsed  chan struct{}
}

// reset clears what the chunk's last parsing left, and takes the newest snapshot of each column's values.
func (c *chunk) reset(known []*atomic.Pointer[dictionary[string]]) {
	c.rows, c.marks, c.keys, c.shapes = 0, c.marks[:0], c.keys[:0], shapes{}
	c.skipped, c.sample.sighted, c.records = nil, c.sample.sighted[:0], chunkRecords{}
	c.sample.skipped, c.sample.echoes = nil, nil
	if c.columns == nil {
		c.columns = make([]chunkColumn, len(known))
	}
	for i := range c.columns {
		c.columns[i].reset(known[i].Load())
	}
}

// A chunkColumn knows the values that the column had some chunks ago. For other cells, as the
// file spells them, it has a dictionary of its own, which points into the chunk's data.
type chunkColumn struct {
	known    *dictionary[string]
	cells    dictionary[[]byte]
	tags     []tag    // by code in cells
	codes    []uint32 // those of known, and then those of cells, counted on from there
	lastTag  tag      // of the last cell that was looked up
	lastCode uint32
}

func (c *chunkColumn) reset(known *dictionary[string]) {
	c.cells.reset()
	c.known, c.tags, c.codes, c.lastTag = known, append(c.tags[:0], tag{}), c.codes[:0], tag{}
}

// firstNew is the code of the first value in cells, the empty one.
func (c *chunkColumn) firstNew() uint32 { return uint32(len(c.known.values)) }

// code returns the code of a cell that is not empty.
func (c *chunkColumn) code(cell []byte, t tag) uint32 {
	code := c.known.find(cell, t).code
	if code == 0 {
		found := c.cells.find(cell, t)
		code = found.code
		if code == 0 {
			code, c.tags = c.cells.add(found, cell, t), append(c.tags, t)
		}
		code += c.firstNew()
	}
	c.lastTag, c.lastCode = t, code
	return code
}

// fillDown gives each cell that holds nothing the code above it. The chunk's codes have just been
// appended to all. A cell that spells out a missing value stays empty.
func (c *chunkColumn) fillDown(all *Codes) {
	first := all.Len() - len(c.codes)
	for i, code := range c.codes {
		blank := code == 0 || code >= c.firstNew() && len(trim(c.cells.values[code-c.firstNew()])) == 0
		if row := first + i; blank && row > 0 {
			all.set(row, all.At(row-1))
		}
	}
}
