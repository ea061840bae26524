package dataset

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
	skipped []lineRange // by their lines in the file
	err     error
	errLine int
	parsed  chan struct{}
}

// reset clears what the chunk's last parsing left, and takes each column's newest dictionary.
func (c *chunk) reset(kept []*keptColumn) {
	c.rows, c.marks, c.keys, c.shapes = 0, c.marks[:0], c.keys[:0], shapes{}
	c.skipped, c.sample.sighted, c.records = nil, c.sample.sighted[:0], chunkRecords{}
	c.sample.skipped, c.sample.echoes = nil, nil
	if c.columns == nil {
		c.columns = make([]chunkColumn, len(kept))
	}
	for i, old := range c.columns {
		c.columns[i] = chunkColumn{known: kept[i].spellings.Load(), codes: old.codes[:0], pending: old.pending[:0]}
	}
}

// A chunkColumn holds the codes of one column's cells in a chunk.
type chunkColumn struct {
	known    *dictionary
	codes    []uint32
	pending  []pendingCell // the cells whose codes are still to be found
	lastTag  tag           // of the last cell that was found in known
	lastCode uint32
}

type pendingCell struct {
	span
	row int32
}

// cachedEntries is the size up to which a dictionary stays in the processor's cache.
const cachedEntries = 1 << 10

// code returns the code of the next cell, which is not empty, or else leaves the cell pending.
func (c *chunkColumn) code(cell []byte, at span) uint32 {
	if len(c.known.entries) <= cachedEntries {
		t := tagOf(cell)
		if code, found := c.known.find(cell, t); found {
			c.lastTag, c.lastCode = t, code
			return code
		}
	}
	c.pending = append(c.pending, pendingCell{at, int32(len(c.codes))})
	return 0
}

// findPending leaves only the new spellings pending. Searching a large dictionary for
// many cells in one loop lets their waits for memory overlap.
func (c *chunkColumn) findPending(d *dictionary, data []byte) {
	unknown := c.pending[:0]
	for _, p := range c.pending {
		cell := data[p.start:p.end]
		code, found := d.find(cell, tagOf(cell))
		c.codes[p.row] = code
		if !found {
			unknown = append(unknown, p)
		}
	}
	c.pending = unknown
}
