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
	state  string    // of a chain that ends here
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
	banner    bool // text stands above the heading of that llms.txt
	// verdicts holds the tokens' cells, joined by tabs, if the state is parsed.
	// Most sites share a few such texts.
	verdicts unique.Handle[string]
}

// failed reports whether asking again might have given an answer.
func (c *capture) failed() bool {
	return c.next == nil && (c.state == unreachable || c.state == serverError)
}

// A judge reduces responses to captures. It reuses one buffer, so each
// goroutine needs its own.
type judge struct {
	tokens []string
	head   bytes.Buffer
}

// delivery is what is known of a body besides its bytes.
type delivery struct {
	declaredHTML bool
	capped       bool // the collector stopped at a size limit of its own
	broken       bool // the transfer stopped for any other reason
}

// judgeBody reads the body of a successful response. An error in reading it
// counts as a broken transfer.
func (j *judge) judgeBody(r io.Reader, d delivery) capture {
	j.head.Reset()
	hash := sha256.New()
	r = io.TeeReader(r, hash)
	size, err := j.head.ReadFrom(io.LimitReader(r, robots.MaxBytes+1))
	text, long := j.head.Bytes(), size > robots.MaxBytes
	if long {
		rest, _ := io.CopyN(io.Discard, r, maxBody+1-size) // all that counts has arrived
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
	c.body.verdicts = unique.Make(j.verdicts(file))
	return c
}

func (j *judge) verdicts(file *robots.File) string {
	cells := make([]string, 0, len(j.tokens)*len(tokenSuffixes))
	for _, token := range j.tokens {
		switch v := file.Check(token, "/"); {
		case v.Line == 0:
			cells = append(cells, "no_rule", v.Group, "", "")
		case v.Allowed:
			cells = append(cells, "allowed", v.Group, v.Rule, strconv.Itoa(v.Line))
		default:
			cells = append(cells, "blocked", v.Group, v.Rule, strconv.Itoa(v.Line))
		}
	}
	return strings.Join(cells, "\t")
}
