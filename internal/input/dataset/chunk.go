package dataset

import "slices"

// A chunk is a run of whole records and, once parsed, their cells. Lines and
// rows count from the start of the chunk. Chunks are reused.
type chunk struct {
	data    []byte
	rows    int
	lines   int
	cells   []span // of its rows, which all have as many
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

// reset clears what the chunk's last parsing left.
func (c *chunk) reset() {
	c.rows, c.cells, c.marks, c.keys, c.shapes = 0, c.cells[:0], c.marks[:0], c.keys[:0], shapes{}
	c.skipped, c.sample, c.records = nil, chunkSample{sighted: c.sample.sighted[:0]}, chunkRecords{}
}

// row returns the cells of one row.
func (c *chunk) row(row int) []span {
	width := len(c.cells) / c.rows
	return c.cells[row*width:][:width]
}

// A chunkColumn holds the codes of one column's cells in a chunk.
type chunkColumn struct {
	codes   []uint32
	unknown []int // the rows whose spellings have no code yet
}

// encode looks up the cells at one position in a chunk's rows. It fetches the
// slots for a batch of cells before it searches any, so that the waits for memory overlap.
func (column *chunkColumn) encode(c *chunk, position int, d *dictionary) {
	codes, unknown := slices.Grow(column.codes[:0], c.rows)[:c.rows], column.unknown[:0]
	data, cells, width := c.data, c.cells, len(c.cells)/max(c.rows, 1)
	var tags [64]tag
	var homes [len(tags)]int
	for first := 0; first < len(codes); first += len(tags) {
		batch := min(len(tags), len(codes)-first)
		for i := range batch {
			at := cells[(first+i)*width+position]
			if cell := data[at.start:at.end]; len(cell) <= 8 && cap(cell) >= 8 { // usual, and needs no call
				tags[i] = shortTag(cell)
			} else {
				tags[i] = tagOf(cell)
			}
			homes[i] = d.home(tags[i])
		}
		for _, home := range homes[:batch] {
			d.slots[home].mark.Load()
		}
		for i, t := range tags[:batch] {
			code, found := d.search(homes[i], t)
			if t.isHash() {
				at := cells[(first+i)*width+position]
				code, found = d.find(data[at.start:at.end], t)
			}
			codes[first+i] = code
			if !found {
				unknown = append(unknown, first+i)
			}
		}
	}
	column.codes, column.unknown = codes, unknown
}
