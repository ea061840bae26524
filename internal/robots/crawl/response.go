package crawl

import (
	"bufio"
	"net/http"
	"net/url"
	"strconv"
	"strings"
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
	case status/100 == 2 && isChallenge(header):
		c.state, c.note = refused, "a firewall answered with a challenge"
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

// isChallenge reports whether the firewall of AWS, Cloudflare or SiteGround answered in the site's place.
func isChallenge(header http.Header) bool {
	return header.Get("X-Amzn-Waf-Action")+header.Get("Cf-Mitigated")+header.Get("Sg-Captcha") != ""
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
