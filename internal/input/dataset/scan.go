package dataset

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"
)

// The scanner reads RFC 4180 as encoding/csv does, and FuzzScanner holds it to
// that. It exists because splitting rows is the hot path (see BenchmarkSplit):
// it neither copies nor allocates. Like Python's csv module with
// skipinitialspace, which the bundle uses, it also accepts a lone CR as a line
// end, spaces before an opening quote, and a quote inside an unquoted cell.

var (
	errOpenQuote  = errors.New(`a quoted cell never ends; close its quote, and write a quote inside a cell as ""`)
	errAfterQuote = errors.New(
		`text follows the closing quote of a cell; quote the whole cell, and write a quote inside it as ""`)
	errManyCells = fmt.Errorf("the row has more than the limit of %d columns; export fewer", MaxColumns)
)

// A span is the extent of a cell in a scanner's data, without its quotes.
type span struct{ start, end int32 }

// A scanner splits data into records. It unescapes quoted cells in place.
type scanner struct {
	data      []byte
	delimiter byte
	offset    int
	lines     int    // line ends passed so far
	cells     []span // of the last record
	special   [256]bool
	// Where the next LF, CR and quote are. One that lies before offset must be searched for again.
	lf, cr, quote int
}

func newScanner(data []byte, delimiter byte) *scanner {
	s := &scanner{data: data, delimiter: delimiter, lf: -1, cr: -1, quote: -1}
	for _, c := range []byte{delimiter, '\n', '\r', '"'} {
		s.special[c] = true
	}
	return s
}

func (s *scanner) more() bool { return s.offset < len(s.data) }

func (s *scanner) cell(i int) []byte { return s.data[s.cells[i].start:s.cells[i].end] }

// next reads one record into cells.
func (s *scanner) next() error {
	if s.lf < s.offset {
		s.lf = s.ahead('\n')
	}
	if s.cr < s.offset {
		s.cr = s.ahead('\r')
	}
	if s.quote < s.offset {
		s.quote = s.ahead('"')
	}
	end := min(s.lf, s.cr)
	if s.quote < end {
		return s.splitQuoted()
	}
	s.splitPlain(end)
	return s.endRecord(end)
}

// ahead returns the offset of the next c, or the length of the data.
func (s *scanner) ahead(c byte) int {
	if i := bytes.IndexByte(s.data[s.offset:], c); i >= 0 {
		return s.offset + i
	}
	return len(s.data)
}

// endRecord steps over the line end at i.
func (s *scanner) endRecord(i int) error {
	if len(s.cells) > MaxColumns {
		return errManyCells
	}
	if i+1 < len(s.data) && s.data[i] == '\r' && s.data[i+1] == '\n' {
		i++
	}
	s.offset = i + 1
	s.lines++
	return nil
}

// splitPlain splits a line that has no quote. It takes 64 bytes at a time,
// since a test of each byte would be mispredicted once for every cell.
func (s *scanner) splitPlain(end int) {
	cells, start := s.cells[:0], int32(s.offset)
	for block := s.offset; block < end && len(cells) <= MaxColumns; block += 64 {
		found := positions(s.data[block:], end-block, s.delimiter)
		for ; found != 0; found &= found - 1 {
			i := int32(block + bits.TrailingZeros64(found))
			cells, start = append(cells, span{start, i}), i+1
		}
	}
	s.cells = append(cells, span{start, int32(end)})
}

// positions has bit i set if data[i] is c, for each i below both 64 and length.
func positions(data []byte, length int, c byte) (found uint64) {
	if len(data) < 64 {
		var padded [64]byte
		copy(padded[:], data)
		data = padded[:]
	}
	const ones, low, gather = 0x0101010101010101, 0x7f7f7f7f7f7f7f7f, 0x0002040810204081
	block, pattern := (*[64]byte)(data), ones*uint64(c)
	for i := 0; i <= 56 && i < length; i += 8 {
		word := binary.LittleEndian.Uint64(block[i:i+8]) ^ pattern
		zeros := ^(word&low + low | word | low) // the top bit of each zero byte
		found |= zeros * gather >> 56 << i
	}
	if length < 64 {
		found &= 1<<length - 1
	}
	return found
}

// splitQuoted reads a record byte by byte.
func (s *scanner) splitQuoted() error {
	data, cells, delimiter, special := s.data, s.cells[:0], s.delimiter, &s.special
	start := s.offset
	for i := start; ; i++ {
		for i < len(data) && !special[data[i]] {
			i++
		}
		cell := span{int32(start), int32(i)}
		if i < len(data) && data[i] == '"' {
			if !opensCell(data, i, delimiter) {
				continue
			}
			var err error
			cell, i, err = s.quoted(i + 1)
			if err != nil {
				return err
			}
		}
		cells = append(cells, cell)
		if i < len(data) && data[i] == delimiter && len(cells) <= MaxColumns {
			start = i + 1
			continue
		}
		s.cells = cells
		return s.endRecord(i)
	}
}

// quoted reads the cell that starts after an opening quote, and returns the
// offset that follows its closing quote. Line ends inside it become LF.
func (s *scanner) quoted(start int) (cell span, next int, err error) {
	data, end := s.data, start
	for i := start; i < len(data); i++ {
		c := data[i]
		if s.special[c] {
			last := i+1 == len(data)
			switch {
			case c == '"' && !last && data[i+1] == '"':
				i++
			case c == '"' && !last && !s.special[data[i+1]]:
				return span{}, 0, errAfterQuote
			case c == '"':
				return span{int32(start), int32(end)}, i + 1, nil
			case c == '\r' && !last && data[i+1] == '\n':
				continue
			case c == '\r' || c == '\n':
				c = '\n'
				s.lines++
			}
		}
		data[end] = c
		end++
	}
	return span{}, 0, errOpenQuote
}

// opensCell reports whether the quote at i, which is not inside a quoted cell,
// has only spaces between it and the start of its cell.
func opensCell(data []byte, i int, delimiter byte) bool {
	for i > 0 && data[i-1] == ' ' {
		i--
	}
	return i == 0 || data[i-1] == delimiter || data[i-1] == '\n' || data[i-1] == '\r'
}

// filled counts the record's cells that are not blank, up to two.
func (s *scanner) filled() (count int) {
	for i := 0; i < len(s.cells) && count < 2; i++ {
		if cell := s.cell(i); len(cell) > 0 && (int8(cell[0]) > ' ' || len(trim(cell)) > 0) {
			count++
		}
	}
	return count
}
