package dataset

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/imprint/imprint/internal/fold"
	"github.com/imprint/imprint/internal/metrics"
)

// headerSearch is how many lines are tried as the header.
const headerSearch = 100

// A header is a line of the file, split at one delimiter.
type header struct {
	names     []string
	delimiter byte
	line      int // where it starts
	lastLine  int
	end       int // the offset of the first row
	found     int // how many of the wanted columns it holds
	named     int // how many of its cells are filled
}

// findHeader returns the first line of start that holds the wanted columns.
// Failing that, it returns the likeliest, so that each missing column can be
// reported with the nearest name.
func findHeader(start []byte, wanted []string, given metrics.Dialect) (header, error) {
	keys := map[string]bool{}
	for _, name := range wanted {
		keys[fold.Key(name)] = true
	}
	var best header
	for line, offset := 1, 0; offset < len(start) && line <= cmp.Or(given.HeaderLine, headerSearch); line++ {
		next := offset + lineLength(start[offset:])
		if given.HeaderLine == 0 || given.HeaderLine == line {
			for _, delimiter := range []byte(cmp.Or(given.Delimiter, ",;\t")) {
				h := splitHeader(start[offset:], next-offset, delimiter, keys)
				h.line, h.lastLine, h.end = line, line+h.lastLine-1, offset+h.end
				if cmp.Or(h.found-best.found, h.named-best.named) > 0 {
					best = h
				}
			}
			if len(keys) > 0 && best.found == len(keys) {
				break
			}
		}
		offset = next
	}
	switch {
	case best.named == 0 && given.HeaderLine > 0:
		return best, fmt.Errorf("line %d holds no column names; correct header_line", given.HeaderLine)
	case best.named == 0:
		return best, errors.New("the file is empty; export it again, with a header and rows")
	case len(best.names) > MaxColumns:
		return best, fmt.Errorf("the header has more than the limit of %d columns; export fewer", MaxColumns)
	}
	return best, nil
}

// splitHeader reads the record at the start of data, whose first line is length long.
func splitHeader(data []byte, length int, delimiter byte, wanted map[string]bool) header {
	s := newScanner(bytes.Clone(data[:length]), delimiter)
	err := s.next()
	if err == errOpenQuote { // a name that wraps inside its cell
		s = newScanner(bytes.Clone(data[:min(len(data), length+1<<16)]), delimiter)
		err = s.next()
	}
	if err != nil {
		return header{}
	}
	h := header{delimiter: delimiter, lastLine: s.lines, end: min(s.offset, len(data))}
	var seen []string
	for i := range min(len(s.cells), MaxColumns+1) {
		name := fold.Trim(string(s.cell(i)))
		h.names = append(h.names, name)
		if name != "" {
			h.named++
		}
		if key := fold.Key(name); wanted[key] && !slices.Contains(seen, key) {
			seen = append(seen, key)
		}
	}
	h.found = len(seen)
	return h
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
