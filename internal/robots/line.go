package robots

import (
	"bytes"
	"iter"
	"strings"
)

// MaxBytes is how much of a file counts: the 500 KiB that RFC 9309 demands and
// Google reads.
const MaxBytes = 500 << 10

// maxLine is where Google's parser cuts a line.
const maxLine = 16663

const bom = "\xef\xbb\xbf"

// The keys that are understood, in their usual spelling.
const (
	userAgent     = "User-agent"
	allow         = "Allow"
	disallow      = "Disallow"
	sitemap       = "Sitemap"
	crawlDelay    = "Crawl-delay"
	contentSignal = "Content-Signal"
	contentUsage  = "Content-Usage"
)

// spellings gives the key for each way in which a written key may start.
var spellings = []struct{ prefix, key string }{
	{"disallow", disallow}, {"allow", allow}, {"user-agent", userAgent}, {"sitemap", sitemap},
	{"crawl-delay", crawlDelay}, {"content-signal", contentSignal}, {"content-usage", contentUsage},
	{"useragent", userAgent}, {"user agent", userAgent}, {"site-map", sitemap}, {"dissallow", disallow},
	{"dissalow", disallow}, {"disalow", disallow}, {"diasllow", disallow}, {"disallaw", disallow},
}

// A line is one line of a file, taken apart.
type line struct {
	number  int
	raw     string // as in the file, without its line end
	text    string // without its comment and surrounding space
	written string // the key as it is spelled; empty if the line has none
	key     string // one of the keys above, or empty
	value   string
}

func (l line) isRule() bool { return l.key == allow || l.key == disallow }

func (l line) record() Record { return Record{Key: l.key, Value: printable(l.value), Line: l.number} }

// WholeLines drops a last line that has no line end. Use it on a file that was
// cut short, where "Disallow: /private" may have become "Disallow: /".
func WholeLines(body []byte) []byte { return body[:bytes.LastIndexAny(body, "\r\n")+1] }

// lines yields the lines within MaxBytes, after any part of a byte order mark. CR, LF and CRLF each end a line.
func lines(body []byte) iter.Seq[line] {
	if len(body) > MaxBytes {
		body = WholeLines(body[:MaxBytes+1])
	}
	for i := 0; i < len(bom) && len(body) > 0 && body[0] == bom[i]; i++ {
		body = body[1:]
	}
	return func(yield func(line) bool) {
		number := 0
		for text := range strings.Lines(string(body)) {
			text = strings.TrimSuffix(strings.TrimSuffix(text, "\n"), "\r")
			for raw := range strings.SplitSeq(text, "\r") {
				number++
				if !yield(parseLine(number, raw)) {
					return
				}
			}
		}
	}
}

func parseLine(number int, raw string) line {
	text, _, _ := strings.Cut(raw[:min(len(raw), maxLine)], "#")
	text, _, _ = strings.Cut(text, "\x00")
	l := line{number: number, raw: raw, text: trim(text)}
	key, value, ok := strings.Cut(l.text, ":")
	if !ok {
		// Without a colon, only a line of exactly two words is read.
		i := strings.IndexAny(l.text, " \t")
		if i < 0 || strings.ContainsAny(trim(l.text[i:]), " \t") {
			return l
		}
		key, value = l.text[:i], l.text[i:]
	}
	l.written, l.value = trim(key), trim(value)
	for _, s := range spellings {
		if len(l.written) >= len(s.prefix) && sameASCII(s.prefix, l.written[:len(s.prefix)]) {
			l.key = s.key
			break
		}
	}
	return l
}

// trim runs three times a line, where strings.Trim would build its set of spaces each time.
func trim(text string) string {
	for text != "" && isSpace(text[0]) {
		text = text[1:]
	}
	for text != "" && isSpace(text[len(text)-1]) {
		text = text[:len(text)-1]
	}
	return text
}

// isSpace knows only ASCII: to a crawler, U+00A0 is part of the text.
func isSpace(c byte) bool { return c == ' ' || '\t' <= c && c <= '\r' }
