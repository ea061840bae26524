package xlsx

import (
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/imprint/imprint/internal/base/pattern"
)

// richText reads a text that may have several runs. It leaves out the reading aids of Japanese Excel.
func (w *walker) richText() string {
	var text strings.Builder
	for outside := w.depth - 1; w.descend(outside); {
		switch string(w.name()) {
		case "t":
			text.WriteString(w.text())
		case "rPh":
			w.skip()
		}
	}
	return unescape(text.String())
}

var escapes = pattern.Lazy(`(?:_x[0-9A-Fa-f]{4}_)+`)

// unescape restores the characters that XML cannot hold, which are written in UTF-16, like _x000D_.
func unescape(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escapes().ReplaceAllStringFunc(text, func(match string) string {
		var units []uint16
		for ; match != ""; match = match[len("_x0000_"):] {
			unit, _ := strconv.ParseUint(match[2:6], 16, 16)
			units = append(units, uint16(unit))
		}
		return string(utf16.Decode(units))
	})
}
