package passage

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff/lcs"
	"github.com/rivo/uniseg"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/locale"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// A Range is a part of a text, in bytes.
type Range struct{ Start, End int }

// A word is what is compared whole: a word as Unicode bounds it, a number with its percent sign, a {{reference}},
// a mark of punctuation, or one character of Chinese or Japanese. So no mark of a change splits the joined letters of
// an Arabic word.
type word struct {
	Range
	text string // in NFC, with plain spaces and widths, and a hyphen for a minus sign
}

// words divides a text, and leaves out its spaces.
func words(text string) (all []word) {
	for at := 0; at < len(text); {
		written := firstWord(text[at:])
		if bare := strings.TrimSpace(written); bare != "" {
			if strings.HasPrefix(bare, "{{") {
				bare = "{{" + fold.Spaces(strings.Trim(bare, "{}")) + "}}"
			}
			if bare == "−" {
				bare = "-"
			}
			all = append(all, word{Range{at, at + len(written)}, norm.NFC.String(width.Fold.String(bare))})
		}
		at += len(written)
	}
	return all
}

func firstWord(text string) string {
	const longestReference = 2000
	if strings.HasPrefix(text, "{{") {
		if end := strings.Index(text[:min(len(text), longestReference)], "}}"); end >= 0 {
			return text[:end+2]
		}
	}
	first, _ := utf8.DecodeRuneInString(text)
	if locale.IsHanOrKana(first) || first == 'ー' { // katakana would stay together
		character, _, _, _ := uniseg.FirstGraphemeClusterInString(text, -1)
		return character
	}
	found, _, _ := uniseg.FirstWordInString(text, -1)
	if last, _ := utf8.DecodeLastRuneInString(found); unicode.IsDigit(last) {
		if sign, size := utf8.DecodeRuneInString(text[len(found):]); strings.ContainsRune("%％٪", sign) {
			return text[:len(found)+size]
		}
	}
	return found
}

func texts(words []word) []string {
	all := make([]string, len(words))
	for i, w := range words {
		all[i] = w.text
	}
	return all
}

// SameWords reports whether two texts differ at most in their spaces, or in how the same characters are written.
func SameWords(a, b string) bool { return a == b || slices.Equal(texts(words(a)), texts(words(b))) }

// An Edit is some words of an old text, and those that took their place in a new one. Either may be empty.
type Edit struct{ Old, New Range }

// Edits compares two texts word by word.
func Edits(old, now string) (edits []Edit) {
	a, b := words(old), words(now)
	for _, d := range joinNeighbours(lcs.DiffLines(texts(a), texts(b))) {
		edits = append(edits, Edit{extent(a, d.Start, d.End), extent(b, d.ReplStart, d.ReplEnd)})
	}
	return edits
}

// joinNeighbours makes one of two long edits that only one word stands between. That word is the same by chance.
func joinNeighbours(diffs []lcs.Diff) (joined []lcs.Diff) {
	isLong := func(d lcs.Diff) bool { return max(d.End-d.Start, d.ReplEnd-d.ReplStart) > 1 }
	for _, d := range diffs {
		if n := len(joined) - 1; n >= 0 && d.Start-joined[n].End <= 1 && isLong(d) && isLong(joined[n]) {
			joined[n].End, joined[n].ReplEnd = d.End, d.ReplEnd
		} else {
			joined = append(joined, d)
		}
	}
	return joined
}

// extent is the range of some words. That of no words lies at the end of the word before.
func extent(words []word, first, end int) Range {
	switch {
	case first < end:
		return Range{words[first].Start, words[end-1].End}
	case first > 0:
		return Range{words[first-1].End, words[first-1].End}
	}
	return Range{}
}
