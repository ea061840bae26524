package dataset

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/metrics"
)

const (
	maxHeaderLine = 100      // lines that are tried as the header
	wrappedHeader = 64 << 10 // bytes of a header past its first line
	maxPreamble   = 12       // lines of titles and sources above a header that no name identifies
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

// readHeader returns the header in the start of a file. Bytes that are not text
// are reported before any other fault, since they may be its cause.
func (t *Table) readHeader(start []byte, o Options) (header, error) {
	h, fault := findHeader(start, slices.Concat(o.Columns, o.Key), o.Dialect)
	if fault == nil && o.Preamble && o.Dialect.HeaderLine == 0 {
		h = pastPreamble(start, h, o.Dialect)
	}
	if fault == nil && h.end > MaxRecord {
		fault = errLongRow
	}
	if end := max(h.end, lineLength(start)); end <= MaxRecord { // a longer one may be cut inside a character
		if lines, err := checkText(start[:end], o.Dialect.Encoding); err != nil {
			return h, t.faultAt(lines+1, err)
		}
	}
	if fault != nil {
		return h, t.faultAt(max(h.line, 1), fault)
	}
	return h, nil
}

// findHeader returns the first line of start that holds the wanted columns.
// Failing that, it returns the likeliest, so that each missing column can be
// reported with the nearest name.
func findHeader(start []byte, wanted []string, given metrics.Dialect) (header, error) {
	search := headerSearch{wanted: fold.NewSet(wanted...)}
	lastLine := cmp.Or(given.HeaderLine, maxHeaderLine)
	for line, offset := 1, 0; offset < len(start) && line <= lastLine && !search.foundAll(); line++ {
		if line == given.HeaderLine || given.HeaderLine == 0 && !skips(given.SkipLines, line) {
			for _, delimiter := range []byte(cmp.Or(given.Delimiter, ",;\t")) {
				search.try(start, offset, line, delimiter)
			}
		}
		offset += lineLength(start[offset:])
	}
	best := search.best
	foundNone := len(wanted) > 0 && best.found == 0
	unsplit := best.named == 1 && strings.ContainsAny(best.names[0], ",;\t| ")
	switch {
	case search.fault != nil && best.named == 0,
		search.fault == errManyCells && (foundNone || best.found == 0 && best.width == 1):
		return header{line: search.faultLine}, search.fault
	case best.named == 0 && given.HeaderLine > 0:
		return best, fmt.Errorf("line %d holds no column names; correct header_line", given.HeaderLine)
	case best.named == 0:
		return best, errors.New("the file is empty; export it again, with a header and rows")
	case foundNone && (best.line > search.firstFilled || unsplit):
		best.line = search.firstFilled
		return best, dialectErrorf(
			"no line holds the columns %s when split at commas, semicolons or tabs; set delimiter or header_line",
			diag.QuoteSome(slices.Compact(slices.Sorted(slices.Values(wanted)))))
	}
	return best, nil
}

// A headerSearch keeps the best of the lines and delimiters that were tried.
type headerSearch struct {
	wanted      fold.Set
	best        header
	firstFilled int   // the first line with a filled cell
	fault       error // of the first line with too many cells, or else the first that could not be split
	faultLine   int
}

func (s *headerSearch) foundAll() bool { return len(s.wanted) > 0 && s.best.found == len(s.wanted) }

func (s *headerSearch) try(start []byte, offset, line int, delimiter byte) {
	h, err := splitHeader(start, offset, line, delimiter, s.wanted)
	if err != nil {
		if s.fault == nil || err == errManyCells && s.fault != errManyCells {
			s.fault, s.faultLine = err, line
		}
		return
	}
	// If no wanted name has been found, only a title of one cell gives way to a later, wider line.
	mayWiden := s.best.found > 0 || s.best.width <= 1 || s.best.line == line
	isBetter := h.width > s.best.width && mayWiden
	if s.best.line == line && h.width > 1 && s.best.width > 1 {
		isBetter = splitsBetter(start, h, s.best)
	}
	if h.found > s.best.found || h.found == s.best.found && isBetter {
		s.best, s.firstFilled = h, cmp.Or(s.firstFilled, line)
	}
}

// splitsBetter compares two ways to split one line. The better gives the next line as many cells. Failing that, it is
// at tabs, which names seldom hold, as Eurostat's first does commas; and failing that, it is the wider.
func splitsBetter(start []byte, h, other header) bool {
	fits := func(h header) bool {
		next, err := splitHeader(start, h.end, h.lastLine+1, h.delimiter, nil)
		return err == nil && len(next.names) == len(h.names)
	}
	if fits(h) != fits(other) {
		return fits(h)
	}
	return fits(h) && h.delimiter == '\t' || h.width > other.width
}

// splitHeader reads the record that begins at an offset of the file's start, on a line.
func splitHeader(start []byte, offset, line int, delimiter byte, wanted fold.Set) (header, error) {
	data := start[offset:]
	length := lineLength(data)
	s := newScanner(bytes.Clone(data[:length]), delimiter)
	err := s.next()
	if err == errOpenQuote { // a name that wraps inside its cell
		s = newScanner(bytes.Clone(data[:min(len(data), length+wrappedHeader)]), delimiter)
		err = s.next()
	}
	if err != nil {
		return header{}, err
	}
	h := header{delimiter: delimiter, line: line, keys: map[string]int{}}
	h.lastLine, h.end = line+s.lines-1, offset+min(s.offset, len(data))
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

// pastPreamble returns the header below lines such as "Source,World Bank", or else first. Such a header is wider than
// the lines above it, and has as many cells as the next. Either a blank line sets it off or it has twice the cells of
// each line above, so that it could not be one of their rows.
func pastPreamble(start []byte, first header, given metrics.Dialect) header {
	var lines []header
	for line, offset := first.lastLine+1, first.end; offset < len(start) && line <= maxPreamble+2; {
		h, err := splitHeader(start, offset, line, first.delimiter, nil)
		if err != nil {
			break
		}
		line, offset = h.lastLine+1, h.end
		if !skips(given.SkipLines, h.line) {
			lines = append(lines, h)
		}
	}
	width, cells, afterBlank := first.width, len(first.names), false
	for i, h := range lines[:max(0, len(lines)-1)] {
		standsOut := afterBlank && h.named > width || h.named >= 2*cells
		if standsOut && h.width > width && len(lines[i+1].names) == len(h.names) {
			return h
		}
		width, cells, afterBlank = max(width, h.width), max(cells, len(h.names)), h.named == 0
	}
	return first
}
