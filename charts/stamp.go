package charts

import (
	"strings"
	"unicode/utf8"
)

const stampSeparator = " · "

// clauseEnds are the separator and the Latin, Arabic and CJK commas.
var clauseEnds = [...]string{stampSeparator, ", ", "، ", "，", "、"}

// stamp writes the stamp under the plot.
func (d *drawing) stamp() {
	lines := stampLines(clean(d.Stamp), d.width)
	carryIsolates(lines)
	for _, line := range lines {
		d.paragraph(line, quietText, 0)
	}
}

// stampLines breaks a stamp between clauses, which keeps a date whole. A
// separator at the end of a line is dropped. A clause that is wider than limit
// gets a line of its own, for the caller to wrap.
func stampLines(s string, limit int) []string {
	bare := func(line string) string { return strings.TrimSuffix(line, stampSeparator) }
	var lines []string
	for s != "" {
		n := clauseLength(s)
		for n < len(s) {
			longer := n + clauseLength(s[n:])
			if measure(strings.Trim(bare(s[:longer]), " "), quietText) > limit {
				break
			}
			n = longer
		}
		lines, s = append(lines, bare(s[:n])), s[n:]
	}
	return lines
}

// clauseLength returns the bytes in the first clause of s, with its ending. A
// comma between digits, as in "October 28, 2026", does not end a clause.
func clauseLength(s string) int {
	digit := func(c byte) bool { return '0' <= c && c <= '9' }
	for n := 0; n < len(s); {
		_, size := utf8.DecodeRuneInString(s[n:])
		if rest := s[n:]; len(rest) >= 4 && digit(rest[0]) && rest[1:3] == ", " && digit(rest[3]) {
			size = 4
		}
		n += size
		for _, ending := range clauseEnds {
			if strings.HasPrefix(s[n:], ending) {
				return n + len(ending)
			}
		}
	}
	return len(s)
}
