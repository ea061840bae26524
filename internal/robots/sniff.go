package robots

import (
	"bytes"
	"strings"

	"github.com/imprint/imprint/internal/base/pattern"
)

var htmlComment = pattern.Lazy(`<!--.*?(?:-->\s*|$)`)

// IsHTML reports whether a file is a web page: a line starts with a tag before
// any line that a robots.txt would hold. A comment in HTML's form is no tag.
func IsHTML(body []byte) bool {
	for l := range lines(body) {
		if l.key != "" || strings.HasPrefix(htmlComment().ReplaceAllString(l.text, ""), "<") {
			return l.key == ""
		}
	}
	return false
}

// IsForeign reports whether a file has text outside comments, but not one line
// that a robots.txt would hold.
func IsForeign(body []byte) bool {
	foreign := false
	for l := range lines(body) {
		if l.key != "" {
			return false
		}
		foreign = foreign || l.text != ""
	}
	return foreign
}

// IsUTF16 reports whether a file starts like UTF-16, with or without a BOM.
func IsUTF16(body []byte) bool {
	if bytes.HasPrefix(body, []byte("\xff\xfe")) || bytes.HasPrefix(body, []byte("\xfe\xff")) {
		return true
	}
	zero := func(i int) bool { return body[i] == 0 } // as every other byte is, if the text is ASCII
	return len(body) >= 4 && zero(0) == zero(2) && zero(1) == zero(3) && zero(0) != zero(1)
}

// HasRules reports whether a file has a User-agent line with an Allow or
// Disallow line after it.
func (f *File) HasRules() bool { return len(f.groups) > 0 && f.groups[0].closed }
