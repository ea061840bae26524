// Package fold decides when two texts from a user's files are the same. Start with Key, by which " Café" equals
// "CAFÉ". Loose finds texts that differ but were probably meant to be the same.
package fold

import (
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Blank holds the characters that are trimmed from cells and headers.
const Blank = " \t\r\n\u00a0\u3000"

// Trim removes Blank from both ends.
func Trim(text string) string {
	if text == "" || int8(text[0]) > ' ' && int8(text[len(text)-1]) > ' ' { // visible ASCII at both ends
		return text
	}
	return strings.Trim(text, Blank)
}

// Spaces puts a text on one line: each run of white space becomes one space, and none is left at the ends.
func Spaces(text string) string { return strings.Join(strings.Fields(text), " ") }

// Key returns the form in which names, cells and member keys are compared:
// trimmed, in NFC and fully case-folded.
func Key(text string) string { return Case(Trim(text)) }

// Case is Key without the trimming.
func Case(text string) string {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return norm.NFC.String(strings.Map(foldCherokee, cases.Fold().String(norm.NFC.String(text))))
		}
	}
	return strings.ToLower(text)
}

// foldCherokee mends cases.Fold, which swaps the two cases of this script.
// Unicode and Python fold both to the upper.
func foldCherokee(r rune) rune {
	if unicode.Is(unicode.Cherokee, r) {
		return unicode.ToUpper(r)
	}
	return r
}

// Equal reports whether a and b have the same Key.
func Equal(a, b string) bool { return a == b || Key(a) == Key(b) }

// Index returns the place of the first of texts that is Equal to text, or -1.
func Index(texts []string, text string) int {
	key := Key(text)
	return slices.IndexFunc(texts, func(other string) bool { return other == text || Key(other) == key })
}

// Contains reports whether one of texts is Equal to text. It folds none of
// them if one has the same spelling.
func Contains(texts []string, text string) bool {
	return slices.Contains(texts, text) || Index(texts, text) >= 0
}

// A Set holds texts by their Key, each in the first spelling that was added.
type Set map[string]string

// NewSet returns a set of texts.
func NewSet(texts ...string) Set {
	s := make(Set, len(texts))
	s.Add(texts...)
	return s
}

func (s Set) Add(texts ...string) {
	for _, text := range texts {
		key := Key(text)
		if _, seen := s[key]; !seen {
			s[key] = text
		}
	}
}

// Has reports whether one of the texts is Equal to text.
func (s Set) Has(text string) bool { _, ok := s[Key(text)]; return ok }

// Spelling returns the spelling in which the set holds a text.
func (s Set) Spelling(text string) (string, bool) { spelling, ok := s[Key(text)]; return spelling, ok }

// Texts lists the texts, in no order.
func (s Set) Texts() []string { return slices.Collect(maps.Values(s)) }

// Digits writes full-width, Arabic-Indic and Persian digits in ASCII, and so the
// minus sign U+2212 and the full-width signs and marks of numbers and dates.
func Digits(text string) string {
	if utf8.RuneCountInString(text) == len(text) {
		return text
	}
	return strings.Map(func(r rune) rune {
		switch {
		case '＋' <= r && r <= '：':
			return r - '＋' + '+'
		case '٠' <= r && r <= '٩':
			return r - '٠' + '0'
		case '۰' <= r && r <= '۹':
			return r - '۰' + '0'
		case r == '−':
			return '-'
		}
		return r
	}, text)
}
