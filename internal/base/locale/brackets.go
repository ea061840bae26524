package locale

import (
	"strings"

	"github.com/imprint/imprint/internal/base/rich"
)

var fullWidth = strings.NewReplacer("(", "（", ")", "）", "[", "［", "]", "］", " ", "")

// Bracket gives a bracket, with the space before it if it has one, in the language's own width.
func (l *Locale) Bracket(bracket string) string {
	if l.Unspaced() {
		return fullWidth.Replace(bracket)
	}
	return bracket
}

// Bracketed puts a written text in round brackets.
func (l *Locale) Bracketed(written string) string { return l.Bracket("(") + written + l.Bracket(")") }

// Spaced joins texts with spaces, except beside a full-width bracket, which has its own.
func Spaced(texts ...rich.Text) rich.Text {
	var parts []rich.Text
	for i, text := range texts {
		if i > 0 && !strings.HasSuffix(texts[i-1].String(), "）") && !strings.HasPrefix(text.String(), "（") {
			parts = append(parts, rich.Plain(" "))
		}
		parts = append(parts, text)
	}
	return rich.Join(parts...)
}

// Aside follows a text with another in round brackets.
func (l *Locale) Aside(text, aside rich.Text) rich.Text {
	return rich.Join(text, rich.Plain(l.Bracket(" (")), aside, rich.Plain(l.Bracket(")")))
}
