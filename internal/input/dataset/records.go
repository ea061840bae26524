package dataset

import (
	"slices"
	"strings"
)

// This file notes where a strict reader of CSV would differ from this package, for the bundle's account of the file.

// maxListedBlanks bounds the list for a sheet that was saved with a million empty rows.
const maxListedBlanks = 1000

// Records numbers a file's rows from 1, as other programs do: each counts once, however many lines it has.
type Records struct {
	Header      int
	LeftOut     []int // the skipped or blank records below the header; past maxListedBlanks, no more empty ones
	Blanks      int   // how many records are left out and blank
	count       int
	lastWritten int // the line of the last record that is filled, or is one empty cell in quotes
}

// chunkRecords are the records of one chunk, numbered from 1.
type chunkRecords struct {
	count       int
	leftOut     []leftOutRecord
	blanks      int
	lastWritten int // counted from 1; 0 if there is none
}

type leftOutRecord struct {
	number int
	empty  bool // its cells hold nothing, not even spaces
}

// leaveOut notes the scanner's record, which has been counted.
func (r *chunkRecords) leaveOut(s *scanner) {
	empty := !slices.ContainsFunc(s.cells, func(at span) bool { return at.end > at.start })
	if s.filled() == 0 {
		r.blanks++
	}
	if !empty || len(r.leftOut) < maxListedBlanks {
		r.leftOut = append(r.leftOut, leftOutRecord{r.count, empty})
	}
}

// merge adds the records of the next chunk, which starts on a line.
func (r *Records) merge(chunk chunkRecords, firstLine int) {
	for _, record := range chunk.leftOut {
		if !record.empty || len(r.LeftOut) < maxListedBlanks {
			r.LeftOut = append(r.LeftOut, r.count+record.number)
		}
	}
	if chunk.lastWritten > 0 {
		r.lastWritten = firstLine + chunk.lastWritten - 1
	}
	r.Blanks += chunk.blanks
	r.count += chunk.count
}

// recordsUpTo counts the records in a file's start, down to its header.
func recordsUpTo(start []byte, h header) Records {
	count := 1
	for line, offset := 1, 0; line < h.line && offset < len(start); count++ {
		if above, err := splitHeader(start, offset, line, h.delimiter, nil); err == nil {
			line, offset = above.lastLine+1, above.end
		} else { // a line that cannot be split is one record
			line, offset = line+1, offset+lineLength(start[offset:])
		}
	}
	return Records{Header: count, count: count}
}

// noteEmpty records a spelling of an empty cell in Empties, which builder.finish sorts.
func (c *Column) noteEmpty(spelling string) {
	for _, text := range []string{spelling, strings.TrimLeft(spelling, " ")} {
		if text != "" {
			c.Empties = append(c.Empties, text)
		}
	}
}
