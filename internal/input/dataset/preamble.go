package dataset

import "github.com/imprint/imprint/internal/metrics"

// maxPreamble is how many lines of titles and sources may stand above a header that no name identifies.
const maxPreamble = 12

// pastPreamble returns the header below lines such as "Source,World Bank", or else the
// first. It is a wider line that the next one matches. Either a blank line sets it off or
// it has twice the cells of each line above, so that it could not be one of their rows.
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
		if h.width > width && len(lines[i+1].names) == len(h.names) && (afterBlank && h.named > width || h.named >= 2*cells) {
			return h
		}
		width, cells, afterBlank = max(width, h.width), max(cells, len(h.names)), h.named == 0
	}
	return first
}
