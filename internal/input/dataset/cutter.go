package dataset

import (
	"bytes"
	"fmt"
	"io"
	"slices"
)

// A cutter reads runs of whole records.
type cutter struct {
	input     io.Reader
	delimiter byte
	size      int
	rest      []byte // the start of the next record
	done      bool
}

// fill gives a chunk the next records: about size bytes, or more if one record needs that.
func (k *cutter) fill(c *chunk) error {
	c.data = append(c.data[:0], k.rest...)
	for {
		have, more := len(c.data), max(k.size, len(c.data))
		c.data = slices.Grow(c.data, more)[:have+more]
		n, err := readFull(k.input, c.data[have:])
		c.data = c.data[:have+n]
		k.done = err != nil
		if err == io.EOF {
			return nil
		} else if err != nil {
			return fmt.Errorf("cannot be read: %w", err)
		}
		if end := lastRecordEnd(c.data, k.delimiter); end > 0 {
			k.rest, c.data = append(k.rest[:0], c.data[end:]...), c.data[:end]
			return nil
		}
		k.done = len(c.data) > MaxRecord+1
		if k.done {
			return errLongRow
		}
	}
}

var errLongRow = fmt.Errorf(
	"the row is longer than the limit of %d MiB; look for a quote that is never closed, or export fewer columns",
	MaxRecord>>20)

// readFull is io.ReadFull, except that it tells the end of the file (io.EOF) from
// a file inside an archive that was cut short (io.ErrUnexpectedEOF).
func readFull(r io.Reader, buffer []byte) (n int, err error) {
	for n < len(buffer) && err == nil {
		var more int
		more, err = r.Read(buffer[n:])
		n += more
	}
	return n, err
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
		limit = openQuote(data[:end], delimiter)
		if limit < 0 {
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
