package urls

import (
	"strings"

	"github.com/imprint/imprint/internal/base/pattern"
)

// This file finds web addresses in running text.

var (
	scheme = pattern.Lazy(`https?://[\pL\pN]`)
	// Chinese, Japanese and Arabic may follow an address without a space, so their letters belong
	// to it only where a part of it starts. Their punctuation never does.
	address = pattern.Lazy(
		`^https?://(?:[/=#_][^\PL\p{Latin}][\pL\pM\pN]*|[\p{Latin}\p{Cyrillic}\p{Greek}0-9!#$%&'()+,./:;=?@_~-])+`,
	)
)

// Length measures the address at the start of a text, without the punctuation
// and brackets of the sentence around it. It is 0 if there is none.
func Length(text string) int {
	found := address().FindString(text)
	depth := 0
	for i, c := range found {
		switch c {
		case '(':
			depth++
		case ')':
			depth--
		}
		if depth < 0 {
			found = found[:i]
			break
		}
	}
	return len(strings.TrimRight(found, ".,:;!?'_~("))
}

// Cut cuts a text around its first web address, which is empty if it has none.
func Cut(text string) (before, found, after string) {
	for from := 0; strings.Contains(text[from:], "://"); {
		at := scheme().FindStringIndex(text[from:])
		if at == nil {
			break
		}
		start := from + at[0]
		end := start + Length(text[start:])
		if IsWeb(text[start:end]) {
			return text[:start], text[start:end], text[end:]
		}
		from = max(end, from+at[1])
	}
	return text, "", ""
}
