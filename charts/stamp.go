package charts

import (
	"regexp"
	"strings"
)

const stampSeparator = " · "

// A clause ends with a separator or a comma, but not that of "October 28, 2026".
var clause = regexp.MustCompile(`(?:\d, \d|.)+?(?: · |, |، |[，、]|$)`)

// stamp sets the stamp. Its lines end between clauses where they can, which
// keeps a date whole. A line's end does the work of a separator.
func (d *drawing) stamp() {
	var lines []string
	bare := func(line string) string { return strings.TrimSuffix(line, stampSeparator) }
	for _, next := range clause.FindAllString(clean(d.Stamp), -1) {
		if last := len(lines) - 1; last >= 0 && len(d.block(bare(lines[last]+next), quietText, d.width).lines) == 1 {
			lines[last] += next
		} else {
			lines = append(lines, next)
		}
	}
	for i, line := range lines {
		lines[i] = bare(line)
	}
	carryIsolates(lines)
	for _, line := range lines {
		d.paragraph(line, quietText, 0)
	}
}
