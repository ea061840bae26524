package robots

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/imprint/imprint/internal/base/pattern"
)

// matches reports whether a pattern matches the start of path, or all of it if
// the pattern ends in $. Taking the leftmost place for each piece between two
// stars is always right, so it never backtracks.
func matches(pattern, path string) bool {
	pattern, anchored := strings.CutSuffix(pattern, "$")
	piece, pattern, star := strings.Cut(pattern, "*")
	path, ok := strings.CutPrefix(path, piece)
	for ok && star {
		piece, pattern, star = strings.Cut(pattern, "*")
		if anchored && !star {
			return strings.HasSuffix(path, piece)
		}
		_, path, ok = strings.Cut(path, piece)
	}
	return ok && (!anchored || path == "")
}

// indexFolder returns "/docs/" for a pattern such as "/docs/index.html".
func indexFolder(pattern string) (folder string, ok bool) {
	i := strings.LastIndexByte(pattern, '/') + 1
	return pattern[:i], i > 0 && strings.HasPrefix(pattern[i:], "index.htm")
}

// pathOf returns the path and query of a URL. It does not use net/url, which
// refuses or rewrites some of the URLs that a crawler has to judge.
func pathOf(url string) string {
	url, _, _ = strings.Cut(url, "#")
	if scheme, rest, ok := strings.Cut(url, "://"); ok && !strings.ContainsAny(scheme, "/?;") {
		url = rest
	}
	switch i := strings.IndexAny(url, "/?;"); {
	case i < 0:
		return "/"
	case url[i] == '/':
		return upperEscapes(url[i:])
	default:
		return "/" + upperEscapes(url[i:])
	}
}

// Escape percent-encodes the bytes outside ASCII and writes all escapes in
// upper case, as is done to every pattern. Pass a URL that a person typed
// through it before Check.
func Escape(text string) string {
	return upperEscapes(encode(text, func(r rune) bool { return r >= utf8.RuneSelf }))
}

// printable makes text from a file safe for a terminal, a page or a dataset.
func printable(text string) string {
	return encode(text, func(r rune) bool { return r == utf8.RuneError || !unicode.IsPrint(r) })
}

// encode percent-encodes the bytes of the chosen characters. A byte that is
// not valid UTF-8 is offered as utf8.RuneError.
func encode(text string, chosen func(rune) bool) string {
	if !strings.ContainsFunc(text, chosen) {
		return text
	}
	var b strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if chosen(r) {
			for i := range size {
				fmt.Fprintf(&b, "%%%02X", text[i])
			}
		} else {
			b.WriteRune(r)
		}
		text = text[size:]
	}
	return b.String()
}

var percentEscape = pattern.Lazy(`%[0-9A-Fa-f]{2}`)

func upperEscapes(text string) string {
	if !strings.Contains(text, "%") {
		return text
	}
	return percentEscape().ReplaceAllStringFunc(text, strings.ToUpper)
}
