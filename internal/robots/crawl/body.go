package crawl

import (
	"bufio"
	"compress/flate"
	"compress/zlib"
	"io"
	"net/http"
	"strconv"
	"strings"

	"github.com/klauspost/compress/gzip"
)

// decodeBody undoes the framing and compression that the header declares, so
// that a body that ends early gives an error. Common Crawl stores bodies
// decoded and renames these headers, which rightly hides them here.
func decodeBody(r *bufio.Reader, header http.Header) (body io.Reader, ok bool) {
	body = r
	if strings.EqualFold(header.Get("Transfer-Encoding"), "chunked") {
		body = &chunkReader{r: r}
	} else if length, err := strconv.ParseInt(header.Get("Content-Length"), 10, 64); err == nil && length >= 0 {
		body = &exactReader{io.LimitedReader{R: r, N: length}}
	}
	var err error
	switch strings.ToLower(header.Get("Content-Encoding")) {
	case "gzip", "x-gzip":
		body, err = gzip.NewReader(body)
	case "deflate":
		body, err = inflate(bufio.NewReader(body))
	case "br", "zstd", "compress", "x-compress":
		return nil, false
	default:
		// Clients ignore the values that servers put here by mistake, such as
		// "UTF-8". A list is several codings, one over the other.
		return body, !strings.Contains(header.Get("Content-Encoding"), ",")
	}
	if err == io.EOF { // an empty file has no gzip header
		return http.NoBody, true
	}
	return body, err == nil
}

// An exactReader fails if its source ends before the limit.
type exactReader struct{ io.LimitedReader }

func (r *exactReader) Read(p []byte) (int, error) {
	n, err := r.LimitedReader.Read(p)
	if err == io.EOF && r.N > 0 {
		err = io.ErrUnexpectedEOF
	}
	return n, err
}

// inflate reads "deflate" as browsers do: servers send it with zlib's header or without.
func inflate(r *bufio.Reader) (io.Reader, error) {
	if start, _ := r.Peek(2); len(start) == 2 && (start[0]&0x8f != 8 || (int(start[0])<<8|int(start[1]))%31 != 0) {
		return flate.NewReader(r), nil
	} else if len(start) == 0 {
		return nil, io.EOF
	}
	return zlib.NewReader(r)
}

// A chunkReader joins chunks. Unlike net/http's it takes a bare LF for a line's end, as wget does.
type chunkReader struct {
	r     *bufio.Reader
	chunk exactReader
	begun bool
	err   error
}

func (c *chunkReader) Read(p []byte) (int, error) {
	if c.chunk.N == 0 && c.err == nil {
		c.err = c.next()
	}
	if c.err != nil {
		return 0, c.err
	}
	return c.chunk.Read(p)
}

func (c *chunkReader) next() error {
	if c.begun {
		if rest, _, err := c.r.ReadLine(); err != nil || len(rest) > 0 {
			return io.ErrUnexpectedEOF
		}
	}
	line, _, _ := c.r.ReadLine() // which is empty after an error
	digits, _, _ := strings.Cut(string(line), ";")
	size, err := strconv.ParseUint(strings.TrimSpace(digits), 16, 63)
	switch {
	case err != nil:
		return io.ErrUnexpectedEOF
	case size == 0:
		return io.EOF
	}
	c.chunk, c.begun = exactReader{io.LimitedReader{R: c.r, N: int64(size)}}, true
	return nil
}
