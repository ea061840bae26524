package charts

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// asciiWidths holds, from the space on and in hundredths of an em, the widest
// advance among DejaVu Sans, Noto Sans and Liberation Sans. DejaVu Sans is
// about as wide as system fonts get.
var asciiWidths = [...]uint8{
	32, 41, 48, 84, 64, 96, 78, 28, 40, 40, 56, 84, 32, 37, 32, 40,
	64, 64, 64, 64, 64, 64, 64, 64, 64, 64, 34, 34, 84, 84, 84, 56,
	102, 73, 69, 73, 78, 67, 62, 78, 76, 34, 54, 73, 62, 91, 76, 79,
	67, 79, 73, 67, 62, 74, 73, 99, 73, 73, 69, 40, 40, 40, 84, 56,
	61, 62, 64, 55, 64, 62, 36, 64, 64, 28, 28, 58, 29, 98, 64, 62,
	64, 64, 42, 53, 40, 64, 60, 82, 60, 60, 53, 64, 56, 64, 84,
}

// measure estimates the width of one line in pixels, erring on the wide side.
func measure(s string, r role) int {
	total, bold := 0, r.bold()
	for i, c := range s {
		w := advance(c, s[i:])
		if bold && w > 0 && !wide(c) {
			w += w/16 + 5
		}
		total += w
	}
	return int(math.Ceil(float64(total*r.size()) / 100))
}

// advance is the width of c, the first character of s, in hundredths of an em.
func advance(c rune, s string) int {
	switch {
	case c >= ' ' && c <= '~':
		return int(asciiWidths[c-' '])
	case invisible(c):
		return 0
	case arabicLetter(c):
		_, size := utf8.DecodeRuneInString(s)
		next, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(s[size:], func(c rune) bool { return unicode.Is(unicode.Mn, c) }))
		return arabicAdvance(c, arabicLetter(next) && next != 'ء')
	case c >= 0x1F000 && c <= 0x1FAFF, c == '‰': // emoji are wider than an em
		return 135
	case wide(c):
		return 102
	case c == '\u00a0', c == '\u202f':
		return 32
	case c == '–', unicode.Is(unicode.Nd, c), c >= '،' && c <= '٬':
		return 66
	case strings.ContainsRune("æœжфшщыюљњмω", c):
		return 103
	case unicode.IsLower(c):
		return 68
	case unicode.In(c, unicode.Tamil, unicode.Malayalam, unicode.Myanmar, unicode.Sinhala):
		return 135
	case unicode.In(c, unicode.Hebrew, unicode.Thai, unicode.Devanagari):
		return 78
	}
	// Capitals, and symbols that a CJK font may draw a full em wide.
	return 110
}

// arabicAdvance tells the short form of a letter that joins the next one from
// the form with a tail that ends a word.
func arabicAdvance(c rune, joined bool) int {
	inner, last := 70, 110
	switch c {
	case 'ا', 'أ', 'إ', 'آ':
		inner, last = 31, 31
	case 'ء', 'د', 'ذ', 'ر', 'ز', 'و', 'ؤ', 'ة':
		inner, last = 56, 56
	case 'ب', 'ت', 'ث':
		inner = 42
	case 'ن', 'ي', 'ئ', 'ل':
		inner, last = 42, 84
	case 'ف', 'ق', 'ك':
		inner = 60
	case 'ج', 'ح', 'خ', 'ع', 'غ', 'م', 'ه':
		inner, last = 68, 68
	case 'ط', 'ظ', 'ى':
		inner, last = 95, 95
	case 'س', 'ش', 'ص', 'ض':
		inner, last = 95, 136
	}
	if joined {
		return inner
	}
	return last
}

func arabicLetter(c rune) bool {
	return c >= 0x0600 && c <= 0x08FF && unicode.Is(unicode.Arabic, c) && unicode.IsLetter(c)
}

// invisible reports whether c takes no room: an accent or a formatting control.
func invisible(c rune) bool {
	return c >= 0x300 && unicode.In(c, unicode.Mn, unicode.Me, unicode.Cf)
}

// wide reports whether c fills a square, as CJK characters do.
func wide(c rune) bool {
	if c < 0x1100 {
		return false
	}
	kind := width.LookupRune(c).Kind()
	return kind == width.EastAsianWide || kind == width.EastAsianFullwidth
}
