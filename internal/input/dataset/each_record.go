package dataset

import (
	"bytes"
	"cmp"
	"context"
	"io"

	"github.com/imprint/imprint/internal/metrics"
)

// stretchSize is how much text EachRecord offers at a time. It decides which rows a caller samples.
const stretchSize = 256 << 10

// EachRecord calls visit with the line and the cells of all that a file holds: each line above the header as one cell,
// the header, and every record below it, skipped or not. The file has been read before, in this dialect. The cells are
// trimmed, and last only for the call. Wanted sees each stretch of the text from the header on; if wanted returns
// false, the records of the stretch are passed over.
func EachRecord(ctx context.Context, file io.Reader, d metrics.Dialect,
	wanted func(text []byte) bool, visit func(line int, cells [][]byte)) error {
	text, _, err := decode(file, d.Encoding)
	if err != nil {
		return err
	}
	start, err := readStart(text, d.HeaderLine, MaxRecord)
	if err != nil {
		return err
	}
	for i := range d.HeaderLine - 1 {
		length := lineLength(start)
		visit(i+1, [][]byte{bytes.TrimSpace(start[:length])})
		start = start[length:]
	}
	input := cutter{input: io.MultiReader(bytes.NewReader(start), text), delimiter: d.Delimiter[0], size: stretchSize}
	var c chunk
	var cells [][]byte
	for firstLine := d.HeaderLine; !input.done; {
		if err := cmp.Or(ctx.Err(), input.fill(&c)); err != nil {
			return err
		}
		if !wanted(c.data) {
			firstLine += countLines(c.data)
			continue
		}
		s := newScanner(c.data, input.delimiter)
		for s.more() {
			line := firstLine + s.lines
			if err := s.next(); err != nil {
				return err
			}
			cells = cells[:0]
			for i := range s.cells {
				cells = append(cells, trim(s.cell(i)))
			}
			visit(line, cells)
		}
		firstLine += s.lines
	}
	return nil
}
