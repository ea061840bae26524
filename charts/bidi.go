package charts

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/imprint/imprint/internal/base/rich"
	"golang.org/x/text/unicode/bidi"
)

const leftToRightMark = "\u200e"

// opensIsolate includes the first-strong isolate, U+2068, which package rich does not write but data may hold.
func opensIsolate(c rune) bool { return c >= '\u2066' && c <= '\u2068' }

// orient makes a label read in its own direction, also in a drawing of the opposite direction.
func orient(s string, rightToLeft bool) string {
	hasRight, startsRight := directions(s)
	switch {
	case s == "":
		return s
	case rightToLeft && hasRight:
		return bindSigns(s)
	case rightToLeft && !isolated(s):
		return rich.LeftToRight + s + rich.EndIsolate
	case !rightToLeft && startsRight:
		return rich.RightToLeft + bindSigns(s) + rich.EndIsolate
	}
	return s
}

// directions reports whether any letter of s is written right to left, and
// whether the first one is.
func directions(s string) (hasRight, startsRight bool) {
	seenLeft := false
	for _, c := range s {
		switch p, _ := bidi.LookupRune(c); p.Class() {
		case bidi.R, bidi.AL:
			return true, !seenLeft
		case bidi.L:
			seenLeft = true
		}
	}
	return false, false
}

// isolated reports whether s is a single left-to-right isolate.
func isolated(s string) bool {
	return strings.HasPrefix(s, rich.LeftToRight) && strings.Index(s, rich.EndIsolate) == len(s)-len(rich.EndIsolate)
}

// bindSigns keeps the signs of "C++" and "C#" after their letter. Left alone,
// they would take the direction of the Arabic around them.
func bindSigns(s string) string {
	var b strings.Builder
	afterLatin := false
	for i, c := range s {
		b.WriteRune(c)
		if c != '+' && c != '#' {
			afterLatin = c < utf8.RuneSelf && unicode.IsLetter(c)
		} else if next, _ := utf8.DecodeRuneInString(s[i+1:]); afterLatin && next != '+' && next != '#' {
			b.WriteString(leftToRightMark)
		}
	}
	return b.String()
}

// carryIsolates closes each isolate at the end of a line and opens it again on
// the next, since every line is a paragraph of its own to the browser. Each line
// therefore grows by the depth to which isolates are nested there.
func carryIsolates(lines []string) {
	var open []rune
	for i, line := range lines {
		carried := string(open)
		for _, c := range line {
			if opensIsolate(c) {
				open = append(open, c)
			} else if string(c) == rich.EndIsolate && len(open) > 0 {
				open = open[:len(open)-1]
			}
		}
		lines[i] = carried + line + strings.Repeat(rich.EndIsolate, len(open))
	}
}
