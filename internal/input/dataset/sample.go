package dataset

import (
	"bytes"
	"slices"

	"github.com/imprint/imprint/internal/base/fold"
)

// This file keeps a little of the columns that a report does not use, so that
// package datalint can tell which rows are not data. It judges nothing.

// How much is kept.
const (
	headRows       = 32
	tailRows       = 16
	sampledColumns = 64
	sampledEchoes  = 8
	watchedColumns = 8 // labels stand at the start of a row
)

// A Sample is what was seen of a file's rows in passing.
type Sample struct {
	Head, Tail [][]string // the first and last rows, trimmed; they may overlap
	Lonely     int        // rows with one filled cell
	Sightings  []Sighting // in the order of their first rows
	Above      []Line     // the lines above the header
	Skipped    []Line     // the rows that skip_lines leaves out
	Echoes     []Line     // the first few rows that start as the header does
}

// A Line is the first cells of a record, trimmed, and the number of the line that it starts on.
type Line struct {
	Number int
	Cells  []string
}

// sampleLine copies the scanner's record.
func sampleLine(s *scanner, number int) Line { return Line{number, sampleCells(s.data, s.cells)} }

// sampleCells copies the first cells of a record, trimmed.
func sampleCells(data []byte, cells []span) []string {
	row := make([]string, min(len(cells), sampledColumns))
	start := cells[0].start
	line := string(data[start:cells[len(row)-1].end]) // one copy serves all its cells
	for i := range row {
		row[i] = fold.Trim(line[cells[i].start-start : cells[i].end-start])
	}
	return row
}

// linesAbove splits the lines above a header as the header is split. One that cannot be is left out.
func linesAbove(start []byte, h header) (lines []Line) {
	for number, offset := 1, 0; number < h.line; number++ {
		length := lineLength(start[offset:])
		s := newScanner(bytes.Clone(start[offset:offset+length]), h.delimiter)
		if err := s.next(); err == nil && h.line-number <= maxHeaderLine {
			lines = append(lines, sampleLine(s, number))
		}
		offset += length
	}
	return lines
}

// A Sighting is the rows that hold a watched text in one column.
type Sighting struct {
	Position int
	Text     string
	Rows     []int32
}

// A Watchlist is a set of texts, such as "Total", to look for in the first cells of every row. Its two tables spare
// nearly all cells the look-up.
type Watchlist struct {
	texts  map[string]string // each to itself, so that a cell need not be copied
	starts [256]bool         // the first bytes of the texts, and of padding
	filter [1 << 10]uint64
}

// Watch returns the list of some texts, which match only as they are spelled.
func Watch(texts []string) *Watchlist {
	w := &Watchlist{texts: make(map[string]string, len(texts))}
	for _, text := range texts {
		bit := filterBit(text)
		w.texts[text], w.starts[text[0]] = text, true
		w.filter[bit>>6] |= 1 << (bit & 63)
	}
	for _, blank := range fold.Blank {
		w.starts[string(blank)[0]] = true
	}
	return w
}

func filterBit[T string | []byte](text T) uint16 {
	n := len(text)
	return uint16((uint32(text[0]) | uint32(text[n/2])<<8 | uint32(text[n-1])<<16 | uint32(n)<<24) * 0x9e3779b1 >> 16)
}

// A sighted is one cell of a chunk that is on the watchlist.
type sighted struct {
	row, position int
	text          string
}

// A chunkSample is the sample of one chunk.
type chunkSample struct {
	lonely          int
	sighted         []sighted
	skipped, echoes []Line // numbered from the start of the chunk
}

// watch finds the cells of a chunk that are on a watchlist.
func (c *chunk) watch(w *Watchlist) {
	data := c.data
	for row := range c.rows {
		for position, at := range c.row(row)[:min(c.width, watchedColumns)] {
			if at.start == at.end || !w.starts[data[at.start]] {
				continue
			}
			cell := trim(data[at.start:at.end])
			if len(cell) == 0 {
				continue
			}
			if bit := filterBit(cell); w.filter[bit>>6]&(1<<(bit&63)) != 0 {
				if text, ok := w.texts[string(cell)]; ok {
					c.sample.sighted = append(c.sample.sighted, sighted{row, position, text})
				}
			}
		}
	}
}

// merge adds the sample of a chunk that follows so many rows, and starts on a line.
func (s *Sample) merge(c *chunk, before, firstLine int) {
	for _, line := range c.sample.skipped {
		s.Skipped = append(s.Skipped, Line{firstLine + line.Number, line.Cells})
	}
	for _, line := range c.sample.echoes[:min(len(c.sample.echoes), sampledEchoes-len(s.Echoes))] {
		s.Echoes = append(s.Echoes, Line{firstLine + line.Number, line.Cells})
	}
	for row := range min(c.rows, headRows-len(s.Head)) {
		s.Head = append(s.Head, sampleCells(c.data, c.row(row)))
	}
	for row := max(0, c.rows-tailRows); row < c.rows; row++ {
		s.Tail = append(s.Tail, sampleCells(c.data, c.row(row)))
	}
	s.Tail, s.Lonely = s.Tail[max(0, len(s.Tail)-tailRows):], s.Lonely+c.sample.lonely
	for _, cell := range c.sample.sighted {
		at := slices.IndexFunc(s.Sightings, func(other Sighting) bool {
			return other.Position == cell.position && other.Text == cell.text
		})
		if at < 0 {
			at, s.Sightings = len(s.Sightings), append(s.Sightings, Sighting{Position: cell.position, Text: cell.text})
		}
		s.Sightings[at].Rows = append(s.Sightings[at].Rows, int32(before+cell.row))
	}
}
