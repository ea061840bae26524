package crawl

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"io"
	"strconv"
	"strings"
	"time"
	"unique"

	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/robots"
)

// The values of the state column.
const (
	parsed        = "parsed"
	html          = "html"
	absent        = "absent"
	refused       = "refused"
	serverError   = "server_error"
	redirectLimit = "redirect_limit"
	unreachable   = "unreachable"
)

// maxBody is how far a body is measured and hashed. It bounds the work on one
// that unpacks to gigabytes.
const maxBody = 64 << 20

// A capture is all that is kept of one response. A redirect can lead anywhere,
// so each body is judged both as a robots.txt and as an llms.txt.
type capture struct {
	state  string    // the domain's state, if its chain of redirects ends here
	note   string    // what the state leaves unsaid
	status int       // 0 without an HTTP response
	date   time.Time // zero if it is not recorded
	next   *address  // where a redirect leads
	body   *body     // nil unless the response was a success
}

type body struct {
	size      int64 // more than maxBody if the end was not reached
	sha256    [sha256.Size]byte
	truncated bool
	validLLMs bool
	banner    bool // the body is a valid llms.txt with text above its heading
	// verdicts holds the tokens' cells, joined by tabs, if the state is parsed.
	// The text is interned, since most sites share one of a few.
	verdicts unique.Handle[string]
}

// failed reports whether asking again might have given an answer.
func (c *capture) failed() bool {
	return c.next == nil && (c.state == unreachable || c.state == serverError)
}

// delivery is what is known of a body besides its bytes.
type delivery struct {
	declaredHTML bool
	capped       bool // the collector stopped at a size limit of its own
	broken       bool // the transfer stopped for any other reason
}

// judgeBody reads the body of a successful response. An error in reading it
// counts as a broken transfer.
func (s *Survey) judgeBody(r io.Reader, d delivery) capture {
	hash := sha256.New()
	r = io.TeeReader(r, hash)
	text, err := io.ReadAll(io.LimitReader(r, robots.MaxBytes+1))
	size := int64(len(text))
	long := size > robots.MaxBytes
	if long {
		rest, _ := io.CopyN(io.Discard, r, maxBody+1-size) // an error here is past the bytes that count
		size += rest
	}
	cut := !long && (err != nil || d.capped || d.broken)
	c := capture{state: parsed, body: &body{size: size, truncated: long || cut}}
	hash.Sum(c.body.sha256[:0])
	switch {
	case cut && !d.capped:
		c.state, c.note = unreachable, "the body is incomplete"
		return c
	case cut:
		text, c.note = robots.WholeLines(text), "the collector kept less than 500 KiB"
	}
	file := robots.Parse(text)
	c.body.validLLMs, c.body.banner = judgeLLMs(text, file)
	foreign := robots.IsForeign(text)
	switch {
	case robots.IsUTF16(text):
		c.note = "UTF-16 gives no rules"
	case robots.IsHTML(text) || foreign && d.declaredHTML:
		c.state = html
		if file.HasRules() {
			c.note = "the page holds rules"
		}
		return c
	case foreign:
		c.note = cmp.Or(c.note, "no line is robots.txt syntax")
	}
	c.body.verdicts = unique.Make(s.verdicts(file))
	return c
}

func (s *Survey) verdicts(file *robots.File) string {
	cells := make([]string, 0, len(s.tokens)*cellsPerToken)
	for _, token := range s.tokens {
		v := file.Check(token, "/")
		verdict, line := "blocked", strconv.Itoa(v.Line)
		if v.Line == 0 {
			verdict, line = "no_rule", ""
		} else if v.Allowed {
			verdict = "allowed"
		}
		cells = append(cells, verdict, v.Group, v.Rule, line)
	}
	return strings.Join(cells, "\t")
}

// heading matches text that opens with a Markdown H1, in either of its forms. Above that
// may stand a banner, such as plug-ins write: a few lines, without a tag but for comments.
var heading = pattern.Lazy(`^\x{FEFF}?((?:\s*(?:<!--|[^\s<#])[^\r\n]*[\r\n]){0,3}?)` +
	`(?:[ \t]*[\r\n])* {0,3}(?:#[ \t]+\S|[^\s<#][^\r\n]*\r?\n {0,3}=+[ \t]*(?:[\r\n]|$))`)

// judgeLLMs reports whether text is a valid llms.txt, and whether it has a banner. File is the same text, parsed as a
// robots.txt. A comment at the top of a robots.txt looks like the heading, so a text with rules must also have a
// Markdown link or summary.
func judgeLLMs(text []byte, file *robots.File) (valid, banner bool) {
	if file.HasRules() && !bytes.Contains(text, []byte("](")) && !bytes.Contains(text, []byte("\n> ")) {
		return false, false
	}
	match := heading().FindSubmatch(text)
	return match != nil, match != nil && len(match[1]) > 0
}

// llmsCell returns the value of the llms_txt column. A body that equals the domain's robots.txt is invalid: that
// server gives one answer to every request.
func llmsCell(llms, robotsTxt capture) string {
	switch {
	case llms.state == absent:
		return absent
	case llms.state != parsed && llms.state != html:
		return ""
	case !llms.body.validLLMs, robotsTxt.body != nil && robotsTxt.body.sha256 == llms.body.sha256:
		return "invalid"
	}
	return "valid"
}
