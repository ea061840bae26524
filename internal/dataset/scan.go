package dataset

import (
	"bytes"
	"errors"
)

// The scanner reads RFC 4180 as encoding/csv does, and FuzzScanner holds it to
// that. It exists because splitting rows is the hot path (see BenchmarkSplit):
// it neither copies nor allocates. Like Python's csv module with
// skipinitialspace, which the bundle uses, it also accepts a lone CR as a line
// end, spaces before an opening quote, and a quote inside an unquoted cell.

var (
	errOpenQuote  = errors.New(`a quoted cell never ends; close its quote, and write a quote inside a cell as ""`)
	errAfterQuote = errors.New(`text follows the closing quote of a cell; quote the whole cell, and write a quote inside it as ""`)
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
}

func newScanner(data []byte, delimiter byte) *scanner {
	s := &scanner{data: data, delimiter: delimiter}
	for _, c := range []byte{delimiter, '\n', '\r', '"'} {
		s.special[c] = true
	}
	return s
}

func (s *scanner) more() bool { return s.offset < len(s.data) }

func (s *scanner) cell(i int) []byte { return s.data[s.cells[i].start:s.cells[i].end] }

// next reads one record into cells.
func (s *scanner) next() error {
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
			if cell, i, err = s.quoted(i + 1); err != nil {
				return err
			}
		}
		cells = append(cells, cell)
		if i < len(data) && data[i] == delimiter {
			start = i + 1
			continue
		}
		if i+1 < len(data) && data[i] == '\r' && data[i+1] == '\n' {
			i++
		}
		s.cells, s.offset = cells, i+1
		s.lines++
		return nil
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

// lastRecordEnd returns the length of the whole records at the start of data,
// given that more data follows.
func lastRecordEnd(data []byte, delimiter byte) int {
	data = bytes.TrimSuffix(data, []byte("\r")) // its LF may be yet to come
	limit := len(data)
	for {
		end := bytes.LastIndexAny(data[:limit], "\r\n")
		if end < 0 {
			return 0
		}
		if limit = openQuote(data[:end], delimiter); limit < 0 {
			return end + 1
		}
	}
}

// openQuote returns the start of the last record if data ends inside a quoted
// cell, or else -1.
func openQuote(data []byte, delimiter byte) int {
	if bytes.IndexByte(data, '"') < 0 {
		return -1
	}
	record := 0
	for i := 0; i < len(data); i++ {
		switch c := data[i]; {
		case c > '"':
		case c == '\n' || c == '\r':
			record = i + 1
		case c == '"' && opensCell(data, i, delimiter):
			for i++; ; i++ {
				if i >= len(data) {
					return record
				}
				if data[i] == '"' {
					if i+1 == len(data) || data[i+1] != '"' {
						break
					}
					i++
				}
			}
		}
	}
	return -1
}
