package charts

import (
	"strings"
	"unicode"
)

// CJK typography keeps these marks with the character before or after them.
const (
	neverStartLine = "、。，．：；！？）］｝〕〉》」』】’”・ー々％ぁぃぅぇぉっゃゅょァィゥェォッャュョ,.:;!?)]%"
	neverEndLine   = "（［｛〔〈《「『【‘“(["
)

// wrap breaks s into lines no wider than limit, and reports whether it had to
// split a word.
func wrap(s string, r role, limit int) (lines []string, split bool) {
	from, to := 0, 0 // the current line is s[from:to]
	var line meter
	for _, word := range words(s) {
		bare := strings.TrimRight(word, " ")
		if from < to {
			line.addString(bare)
			if line.width() <= limit {
				line.addString(word[len(bare):])
				to += len(word)
				continue
			}
			lines, from = append(lines, strings.TrimRight(s[from:to], " ")), to
		}
		// The word begins a line, and is split if it is too long for one.
		to += len(word)
		for rest := bare; ; {
			n := fittingPrefix(rest, r, limit)
			if n == len(rest) {
				break
			}
			lines, split = append(lines, rest[:n]), true
			rest, from = rest[n:], from+n
		}
		line = newMeter(r)
		line.addString(s[from:to])
	}
	if from < to {
		lines = append(lines, strings.TrimRight(s[from:to], " "))
	}
	return lines, split
}

// balance evens out the lines of a short label, so that the last one is not a
// lone character. It never adds a line or splits a word.
func balance(s string, r role, lines []string, limit int) []string {
	if len(lines) > 3 {
		return lines
	}
	for narrower := measure(s, r) / len(lines); narrower < limit; narrower += r.size() {
		if even, split := wrap(s, r, narrower); len(even) == len(lines) && !split {
			return even
		}
	}
	return lines
}

// words cuts s wherever a line may end: after a space and beside a CJK
// character. An isolate's controls stay with the text that they enclose.
func words(s string) (all []string) {
	from, opening := 0, -1
	var previous rune // the last visible character
	for i, c := range s {
		if opensIsolate(c) && opening < 0 {
			opening = i
		}
		if invisible(c) {
			continue
		}
		if previous != 0 && mayBreak(previous, c) {
			cut := i
			if opening >= 0 {
				cut = opening
			}
			all = append(all, s[from:cut])
			from = cut
		}
		previous, opening = c, -1
	}
	return append(all, s[from:])
}

func mayBreak(before, after rune) bool {
	switch {
	case after == ' ':
		return false
	case before == ' ':
		return true
	case !wide(before) && !wide(after):
		return false
	case unicode.Is(unicode.Hangul, before): // Korean has spaces between words
		return false
	}
	return !strings.ContainsRune(neverStartLine, after) && !strings.ContainsRune(neverEndLine, before)
}

// fittingPrefix returns how many bytes of word to keep on a line of its own:
// at least one character, and up to a hyphen or slash if one comes late enough.
func fittingPrefix(word string, r role, limit int) int {
	if fitsWithin(word, r, limit) {
		return len(word)
	}
	fits, natural := 0, 0 // the last cut that fits, and the last after a hyphen or slash
	prefix := newMeter(r)
	var previous rune // the last visible character
	for i, c := range word {
		if !invisible(c) {
			if fits > 0 && prefix.width() > limit {
				break
			}
			if previous != 0 {
				fits = i
			}
			if strings.ContainsRune("-–/_", previous) {
				natural = i
			}
			previous = c
		}
		prefix.add(c)
	}
	switch {
	case fits == 0:
		return len(word)
	case natural > fits/3:
		return natural
	}
	return fits
}
