package locale

import "unicode"

// IsHanOrKana reports whether r is a character of Chinese or Japanese. Punctuation is not.
func IsHanOrKana(r rune) bool { return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) }

// InUnspacedScript reports whether r is of a script that puts no spaces between words: Chinese, Japanese or Thai.
func InUnspacedScript(r rune) bool { return IsHanOrKana(r) || unicode.Is(unicode.Thai, r) }
