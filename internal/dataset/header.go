package dataset

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/fold"
	"github.com/imprint/imprint/internal/metrics"
)

const (
	headerSearch  = 100      // lines that are tried as the header
	wrappedHeader = 64 << 10 // bytes of a header past its first line
)

// A header is a line of the file, split at one delimiter.
type header struct {
	names     []string
	delimiter byte
	line      int // where it starts
	lastLine  int
	end       int            // the offset of the first row
	found     int            // how many of the wanted columns it holds
	named     int            // how many of its cells are filled
	width     int            // up to its last filled cell
	keys      map[string]int // how often each name occurs, by fold.Key
	outlines  [128]bool      // of the names, to spare most rows a look-up
}

// outline sorts texts that are not empty by their length, and by whether they
// start with a digit, as most ids do and few column names.
func outline[T string | []byte](text T) int {
	n := 2 * min(len(text), 63)
	if '0' <= text[0] && text[0] <= '9' {
		n++
	}
	return n
}

// findHeader returns the first line of start that holds the wanted columns.
// Failing that, it returns the likeliest, so that each missing column can be
// reported with the nearest name.
func findHeader(start []byte, wanted []string, given metrics.Dialect) (header, error) {
	keys := fold.NewSet(wanted...)
	var best header
	var fault error // of the first line that could not be split
	var faultLine, firstFilled int
	for line, offset := 1, 0; offset < len(start) && line <= cmp.Or(given.HeaderLine, headerSearch); line++ {
		next := offset + lineLength(start[offset:])
		if given.HeaderLine == 0 && !skips(given.SkipLines, line) || given.HeaderLine == line {
			for _, delimiter := range []byte(cmp.Or(given.Delimiter, ",;\t")) {
				h, err := splitHeader(start[offset:], next-offset, delimiter, keys)
				if err != nil && (fault == nil || err == errManyCells && fault != err) {
					fault, faultLine = err, line
				}
				h.line, h.lastLine, h.end = line, line+h.lastLine-1, offset+h.end
				// Where no name tells, only a title of one cell gives way to a later line.
				mayWiden := best.found > 0 || best.width <= 1 || best.line == line
				if h.found > best.found || h.found == best.found && h.width > best.width && mayWiden {
					best = h
				}
			}
			if firstFilled == 0 && best.named > 0 {
				firstFilled = line
			}
			if len(keys) > 0 && best.found == len(keys) {
				break
			}
		}
		offset = next
	}
	switch {
	case fault != nil && (best.named == 0 || best.found == 0 && len(keys) > 0 && fault == errManyCells):
		return header{line: faultLine}, fault
	case best.named == 0 && given.HeaderLine > 0:
		return best, fmt.Errorf("line %d holds no column names; correct header_line", given.HeaderLine)
	case best.named == 0:
		return best, errors.New("the file is empty; export it again, with a header and rows")
	case best.found == 0 && len(keys) > 0 && (best.line > firstFilled || best.named == 1 && strings.ContainsAny(best.names[0], ",;\t| ")):
		best.line = firstFilled
		return best, dialectErrorf("no line holds the columns %s when split at commas, semicolons or tabs; set delimiter or header_line", diag.Some(slices.Compact(slices.Sorted(slices.Values(wanted)))))
	}
	return best, nil
}

// splitHeader reads the record at the start of data, whose first line is length long.
func splitHeader(data []byte, length int, delimiter byte, wanted fold.Set) (header, error) {
	s := newScanner(bytes.Clone(data[:length]), delimiter)
	err := s.next()
	if err == errOpenQuote { // a name that wraps inside its cell
		s = newScanner(bytes.Clone(data[:min(len(data), length+wrappedHeader)]), delimiter)
		err = s.next()
	}
	if err != nil {
		return header{}, err
	}
	h := header{delimiter: delimiter, lastLine: s.lines, end: min(s.offset, len(data)), keys: map[string]int{}}
	for i := range s.cells {
		name := fold.Trim(string(s.cell(i)))
		h.names = append(h.names, name)
		if name == "" {
			continue
		}
		h.named, h.width = h.named+1, i+1
		h.outlines[outline(name)] = true
		key := fold.Key(name)
		h.keys[key]++
		if h.keys[key] == 1 && wanted.Has(name) {
			h.found++
		}
	}
	return h, nil
}

// lineLength measures the first line with its line end.
func lineLength(data []byte) int {
	i := bytes.IndexAny(data, "\r\n")
	switch {
	case i < 0:
		return len(data)
	case bytes.HasPrefix(data[i:], []byte("\r\n")):
		return i + 2
	}
	return i + 1
}
