package source

import (
	"cmp"
	"slices"
)

// An Edit puts a text in place of the bytes from Start up to End.
type Edit struct {
	Start, End int
	Text       string
}

// Edited returns a text with some edits, which do not overlap.
func Edited(text []byte, edits []Edit) []byte {
	slices.SortFunc(edits, func(a, b Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	edited, done := make([]byte, 0, len(text)), 0
	for _, edit := range edits {
		edited, done = append(append(edited, text[done:edit.Start]...), edit.Text...), edit.End
	}
	return append(edited, text[done:]...)
}
