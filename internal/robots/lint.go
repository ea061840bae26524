package robots

import (
	"strings"
	"unicode"

	"github.com/imprint/imprint/internal/base/diag"
)

// Lint adds a warning for each line that probably does not do what its writer
// meant, and for each that works only through one of Google's leniencies.
func Lint(name string, body []byte, problems *diag.List) {
	c := linter{problems: problems, pos: diag.Pos{File: name, Line: 1}}
	if IsUTF16(body) {
		c.warn("the file is UTF-16, in which crawlers find no rules; save it as UTF-8")
		return
	}
	c.html = IsHTML(body)
	if c.html {
		c.warn("the file is an HTML page, such as an error or login page; serve robots.txt as plain text")
	}
	if start := string(body[:min(len(body), len(bom))]); start != bom && strings.HasPrefix(start, bom[:1]) {
		c.warn("the file starts with a broken byte order mark, which only lenient crawlers skip; delete it")
	}
	c.pos.Line = 0
	for l := range lines(body) {
		c.pos.Line = l.number
		c.check(l)
	}
	if len(body) > MaxBytes {
		c.pos.Line++
		c.warn("the file is longer than %d KiB, so this line and all after it are ignored; shorten the file",
			MaxBytes>>10)
	}
}

type linter struct {
	problems  *diag.List
	pos       diag.Pos
	html      bool // the file is an HTML page, which gets one warning and none per line
	inGroup   bool
	agentLine int  // the last User-agent line, or 0 once a rule has followed it
	gap       bool // a blank line or a record has followed agentLine
}

func (c *linter) warn(format string, args ...any) {
	c.problems.Flag(diag.RobotsLine.Of(), c.pos, format, args...)
}

func (c *linter) check(l line) {
	c.checkText(l)
	switch {
	case l.key == "":
		c.gap = c.gap || trim(l.raw) == ""
		c.checkIgnored(l)
		return
	case l.key == userAgent:
		c.checkAgent(l.value)
		if c.agentLine > 0 && c.gap {
			c.warn(
				`this line continues the group of line %d, since only Allow or Disallow ends a list of agents; to part them, add "Disallow:" after that line`,
				c.agentLine)
		}
		c.inGroup, c.agentLine, c.gap = true, l.number, false
	case l.key != sitemap && !c.inGroup:
		c.warn("%s comes before any User-agent line and is ignored; move it into a group", l.key)
	case l.isRule():
		c.agentLine = 0
		c.checkPattern(l)
	default:
		c.gap = true
	}
	if !strings.Contains(l.text, ":") {
		c.warn("the line has no colon, which only lenient crawlers accept; write %s", diag.Quote(l.key+": "+l.value))
	}
	if !sameASCII(l.key, l.written) {
		c.warn("only lenient crawlers read the key %s as %s; write that, then a colon", diag.Quote(l.written), l.key)
	}
}

func (c *linter) checkText(l line) {
	if strings.HasPrefix(l.raw, "# BEGIN Cloudflare Managed content") {
		c.warn(
			`Cloudflare adds this block, and an "Allow: /" in it cancels the site's own "Disallow: /" for the same agents; if that is unwanted, turn off its managed robots.txt`)
	}
	text, _, _ := strings.Cut(l.raw, "#")
	if len(text) > maxLine && l.key != "" {
		c.warn("the line is cut after %d bytes; shorten it", maxLine)
	}
	if strings.Contains(text, "\x00") {
		c.warn("the line holds a NUL byte and is read only up to it; delete the byte")
	}
}

func (c *linter) checkIgnored(l line) {
	switch {
	case l.text == "" || c.html:
	case strings.HasPrefix(l.text, bom):
		c.warn("a byte order mark inside the file spoils this line; delete the mark")
	case strings.Contains(l.text, "："):
		c.warn(`the line is ignored, since its colon is the full-width "："; write ":"`)
	case l.written == "" || !strings.Contains(l.text, ":"):
		c.warn(`the line %s is ignored; write "Key: value", or start a comment with #`, diag.Quote(l.text))
	default:
		c.warn("the key %s is not in RFC 9309 and is ignored here; for a rule, write User-agent, Allow or Disallow",
			diag.Quote(l.written))
	}
}

func (c *linter) checkAgent(value string) {
	token := Token(value)
	rest := value[len(token):]
	quoted, quotedToken := diag.Quote(value), diag.Quote(token)
	switch {
	case value == "*" || token != "" && rest == "":
	case isWildcard(value):
		c.warn("lenient crawlers read %s as * and ignore the rest; write * alone on its line", quoted)
	case token == "":
		c.warn("the agent %s names no crawler; write a token of ASCII letters, - and _, or * alone", quoted)
	case strings.EqualFold(token, "Mozilla") || strings.Contains(rest, "("):
		c.warn("this is a full User-Agent header, and names only %s; write the crawler's token alone", quotedToken)
	case strings.ContainsAny(rest, ",;|，、"):
		c.warn("the list %s names only %s; give each agent a User-agent line of its own", quoted, quotedToken)
	case strings.IndexFunc(rest, isHyphen) == 0:
		c.warn("%s holds the dash %U, and so names only %s; write the ASCII hyphen -",
			quoted, []rune(rest)[0], quotedToken)
	case '0' <= rest[0] && rest[0] <= '9':
		c.warn("a digit ends a token, so %s is read as %s; ask the crawler's operator how it matches its name",
			quoted, quotedToken)
	default:
		c.warn("lenient crawlers read %s as %s and ignore the rest; write one token alone", quoted, quotedToken)
	}
}

func isHyphen(r rune) bool { return r != '-' && unicode.Is(unicode.Dash, r) || r == '\u00ad' }

func (c *linter) checkPattern(l line) {
	quoted := diag.Quote(l.value)
	folder, index := indexFolder(l.value)
	switch {
	case l.value == "":
	case l.value[0] != '/' && l.value[0] != '*':
		c.warn("the pattern %s never matches; write a path that starts with /", quoted)
	case strings.ContainsAny(l.value, " \t"):
		c.warn(
			"the pattern %s holds a space, which no URL does; give each path its own line, and write a space as %%20",
			quoted)
	case index && l.key == allow:
		c.warn("Google also reads this as %s; add that line if all crawlers should", diag.Quote("Allow: "+folder+"$"))
	}
}
