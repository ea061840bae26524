package crawl

import (
	"bytes"

	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/robots"
)

// heading matches text that opens with a Markdown H1, in either of its forms. Above that
// may stand a banner, such as plug-ins write: a few lines, without a tag but for comments.
var heading = pattern.Lazy(`^\x{FEFF}?((?:\s*(?:<!--|[^\s<#])[^\r\n]*[\r\n]){0,3}?)(?:[ \t]*[\r\n])* {0,3}(?:#[ \t]+\S|[^\s<#][^\r\n]*\r?\n {0,3}=+[ \t]*(?:[\r\n]|$))`)

// judgeLLMs reports whether text, which was parsed into file, is an llms.txt, and has a banner.
// A comment at the top of a robots.txt looks like the heading, so a text with
// rules must also have a Markdown link or summary.
func judgeLLMs(text []byte, file *robots.File) (valid, banner bool) {
	if file.HasRules() && !bytes.Contains(text, []byte("](")) && !bytes.Contains(text, []byte("\n> ")) {
		return false, false
	}
	match := heading().FindSubmatch(text)
	return match != nil, match != nil && len(match[1]) > 0
}

// llmsCell words the end of the chain for /llms.txt. The robots.txt of the same
// domain exposes a server that gives one answer to every request.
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
