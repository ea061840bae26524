package survey

import (
	"bufio"
	"compress/zlib"
	"io"
	"net/http"
	"net/http/httputil"
	"net/url"
	"strconv"
	"strings"

	"github.com/klauspost/compress/gzip"
)

// maxHeader bounds a response's header, in bytes.
const maxHeader = 256 << 10

// judgeResponse reads the HTTP response that was received for target.
func (j *judge) judgeResponse(r *bufio.Reader, target *url.URL, d delivery) capture {
	status, header := readHeader(r)
	for status/100 == 1 {
		status, header = readHeader(r)
	}
	c := capture{state: unreachable}
	switch {
	case status == 0:
		c.note = "the answer is not HTTP"
	case status == http.StatusPartialContent:
		c.note = "the body is incomplete"
	case status/100 == 2:
		d.declaredHTML = strings.Contains(strings.ToLower(header.Get("Content-Type")), "html")
		if body, ok := decodeBody(r, header); ok {
			c = j.judgeBody(body, d)
		} else {
			c.note = "the body's encoding cannot be read"
		}
	case status/100 == 3:
		c.note = "the redirect leads nowhere"
		if location := header.Get("Location"); location != "" {
			if _, next, ok := locate(target, location); ok {
				c.next, c.note = &next, "the redirect's target is not archived"
			}
		}
	case status == http.StatusNotFound, status == http.StatusGone:
		c.state = absent
	case status/100 == 4 && status != http.StatusTooManyRequests:
		c.state = refused
	default:
		c.state = serverError
	}
	c.status = status
	return c
}

// readHeader returns status 0 for anything but a whole header. Unlike
// http.ReadResponse it skips malformed lines, as crawlers do: refusing them
// would turn working sites into unreachable ones.
func readHeader(r *bufio.Reader) (status int, header http.Header) {
	header = http.Header{}
	for size, continued := 0, false; size < maxHeader; {
		data, more, err := r.ReadLine()
		if err != nil {
			break
		}
		size += len(data) + 1
		switch line := string(data); {
		case continued: // the rest of a line longer than the buffer
		case status == 0:
			words := strings.Fields(line)
			if len(words) < 2 || !strings.HasPrefix(words[0], "HTTP/") {
				return 0, nil
			}
			status, _ = strconv.Atoi(words[1])
			if status < 100 || status > 999 {
				return 0, nil
			}
		case line == "":
			return status, header
		default:
			name, value, _ := strings.Cut(line, ":")
			header.Add(name, strings.TrimSpace(value))
		}
		continued = more
	}
	return 0, nil
}

// decodeBody undoes the framing and compression that the header declares, so
// that a body that ends early gives an error. Common Crawl stores bodies
// decoded and renames these headers, which rightly hides them here.
func decodeBody(r *bufio.Reader, header http.Header) (body io.Reader, ok bool) {
	body = r
	if strings.EqualFold(header.Get("Transfer-Encoding"), "chunked") {
		body = httputil.NewChunkedReader(r)
	} else if length, err := strconv.ParseInt(header.Get("Content-Length"), 10, 64); err == nil && length >= 0 {
		body = &exactReader{io.LimitedReader{R: r, N: length}}
	}
	var err error
	switch strings.ToLower(header.Get("Content-Encoding")) {
	case "gzip", "x-gzip":
		body, err = gzip.NewReader(body)
	case "deflate":
		body, err = zlib.NewReader(body)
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
