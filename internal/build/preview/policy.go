package preview

import (
	"bytes"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/render/page"
	"golang.org/x/net/html"
)

// widenPolicy returns a page whose Content-Security-Policy lets in the preview's own script, style and events. All else
// that the policy blocks stays blocked, so the preview shows what readers will get.
func widenPolicy(page []byte) []byte {
	var out []byte
	tokens := html.NewTokenizer(bytes.NewReader(page))
	for tokens.Next() != html.ErrorToken {
		raw := page[:len(tokens.Raw())]
		token := tokens.Token()
		if token.Type == html.StartTagToken && token.Data == "body" {
			break
		}
		page = page[len(raw):]
		content := slices.IndexFunc(token.Attr, func(a html.Attribute) bool { return a.Key == "content" })
		if token.Data == "meta" && content >= 0 && slices.ContainsFunc(token.Attr, isPolicy) {
			token.Attr[content].Val = widen(token.Attr[content].Val)
			raw = []byte(token.String())
		}
		out = append(out, raw...)
	}
	return append(out, page...)
}

func isPolicy(a html.Attribute) bool {
	return a.Key == "http-equiv" && strings.EqualFold(a.Val, "Content-Security-Policy")
}

func widen(policy string) string {
	directives := strings.Split(policy, ";")
	directives = allow(directives, "script-src", page.HashSource(script))
	directives = allow(directives, "style-src", page.HashSource(style))
	directives = allow(directives, "connect-src", "'self'")
	return strings.Join(directives, ";")
}

// allow adds a source to a directive, which starts as default-src if it is absent.
func allow(directives []string, name, source string) []string {
	for _, governing := range []string{name, "default-src"} {
		for i, directive := range directives {
			words := strings.Fields(directive)
			if len(words) == 0 || !strings.EqualFold(words[0], governing) {
				continue
			}
			if isHash(source) && slices.Contains(words, "'unsafe-inline'") && !slices.ContainsFunc(words, isHash) {
				return directives // inline code is allowed already, and a hash would cancel that
			}
			sources := slices.DeleteFunc(words[1:], func(word string) bool { return word == "'none'" })
			widened := " " + name + " " + strings.Join(append(sources, source), " ")
			if governing != name {
				return append(directives, widened)
			}
			directives[i] = widened
			return directives
		}
	}
	return directives
}

func isHash(source string) bool { return strings.HasPrefix(source, "'sha") }
