package fold

import (
	"strings"
	"unicode/utf8"
)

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
