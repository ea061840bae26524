package locale

import (
	"strings"

	"github.com/imprint/imprint/internal/rich"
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

// Aside follows a text with another in round brackets.
func (l *Locale) Aside(text, aside rich.Text) rich.Text {
	return rich.Join(text, rich.Plain(l.Bracket(" (")), aside, rich.Plain(l.Bracket(")")))
}
