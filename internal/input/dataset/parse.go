package dataset

import (
	"fmt"
	"hash/maphash"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/metrics"
)

// A parser turns the data of a file's chunks into codes. All cores share it, and none changes it.
type parser struct {
	header   header
	dialect  metrics.Dialect
	kept     []*keptColumn
	key      []keyColumn
	extract  bool
	watch    *Watchlist      // may be nil
	repeated map[uint64]bool // see reader
}

// A keyColumn is a column of the key, and its spellings of an empty cell.
type keyColumn struct {
	position int
	missing  Missing
}

// parse fills in a chunk from its data. It stops at the first fault.
func (p *parser) parse(c *chunk) {
	c.reset(p.header.delimiter)
	c.errLine, c.err = checkText(c.data, p.dialect.Encoding)
	if c.err != nil {
		return
	}
	s := newScanner(c.data, p.header.delimiter)
	for s.more() {
		for last := c.rows + batchSize; s.more() && c.rows < last; {
			line := s.lines
			if err := p.addRecord(c, s, line); err != nil {
				c.errLine, c.err = line, err
				return
			}
		}
		for i, column := range p.kept {
			c.columns[i].encode(c, column.position, column.spellings.Load())
		}
	}
	c.lines = s.lines
	if p.watch != nil {
		c.watch(p.watch)
	}
}

// addRecord reads the next record, which starts on a line of the chunk, and adds it as a row or leaves it out.
func (p *parser) addRecord(c *chunk, s *scanner, line int) error {
	start := s.offset
	s.cells = c.cells[len(c.cells):] // reset has made room, so a row's cells need no copy
	if err := s.next(); err != nil {
		return err
	}
	if min(s.offset, len(c.data))-start > MaxRecord {
		return errLongRow
	}
	c.records.count++
	filled := s.filled()
	blank := filled == 0
	skipped := p.dialect.SkipLines != nil && skips(p.dialect.SkipLines, c.start+line)
	if !skipped && (!blank || len(s.cells) == 1 && c.data[start] == '"') {
		c.records.lastWritten = line + 1
	}
	blanksTo := p.dialect.BlankRowsTo
	if blank && !(skipped && len(p.header.names) == 1) && (blanksTo == 0 || c.start+line > blanksTo) {
		c.records.leaveOut(s)
		return nil
	}
	if skipped {
		c.skipped = append(c.skipped, lineRange{c.start + line, c.start + s.lines - 1})
		c.records.leaveOut(s)
		c.sample.skipped = append(c.sample.skipped, sampleLine(s, line))
		return nil
	}
	if err := p.checkCells(c, s); err != nil {
		return err
	}
	if last := len(c.marks) - 1; last < 0 || c.marks[last].lineOf(c.rows) != line {
		c.marks = append(c.marks, lineMark{c.rows, line})
	}
	if !blank && s.lines > line+1 {
		c.shapes.add(s, line)
	}
	if p.watch != nil {
		if filled == 1 {
			c.sample.lonely++
		}
		if p.key == nil {
			c.keys = append(c.keys, maphash.Bytes(seed, s.data[start:s.cells[len(s.cells)-1].end]))
		}
		if len(c.sample.echoes) < sampledEchoes && string(s.cell(0)) == p.header.names[0] {
			c.sample.echoes = append(c.sample.echoes, sampleLine(s, line))
		}
	}
	c.rows, c.cells = c.rows+1, c.cells[:len(c.cells)+len(s.cells)]
	return nil
}

// checkCells checks the scanner's record against the header, and adds its key.
func (p *parser) checkCells(c *chunk, s *scanner) error {
	if have, want := len(s.cells), len(p.header.names); have != want {
		remedy := "add the missing cells"
		if have > want {
			remedy = "quote any cell that holds the delimiter"
		}
		return strayError{error: fmt.Errorf(
			"the header on line %d has %d cells but this row has %d; %s, set delimiter or header_line or, if it is a note",
			p.header.line, want, have, remedy)}
	}
	if !p.extract {
		if err := p.header.checkRow(s); err != nil {
			return err
		}
	}
	if p.key != nil {
		return p.addKey(c, s)
	}
	return nil
}

// addKey notes the hash of a row's key or, on the second reading, empties a key that cannot be a repeated one.
func (p *parser) addKey(c *chunk, s *scanner) error {
	var hash uint64
	for _, column := range p.key {
		cell := foldKey(s.cell(column.position))
		if column.missing.empties(cell) {
			return strayError{error: fmt.Errorf(
				"the key %s is empty; fill it in, choose another key or, if the row is a second header, a total or a note",
				diag.Quote(p.header.names[column.position]))}
		}
		hash = 31*hash + maphash.Bytes(seed, cell)
	}
	if p.repeated == nil {
		c.keys = append(c.keys, hash)
	} else if !p.repeated[hash] {
		for _, column := range p.key {
			s.cells[column.position] = span{}
		}
	}
	return nil
}
