package fold

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Loose is coarser than Key. It also ignores width, spaces, invisible
// characters, accents, the shape of quotes and dashes, and punctuation that
// changes no meaning. Texts that differ by Key but not by Loose are probably one
// value typed in two ways. Signs in and around numbers, and the dots and hyphens
// of an address, are kept.
func Loose(text string) string {
	runes := plainRunes(strings.ToLower(text))
	word := !slices.ContainsFunc(runes, func(r rune) bool { return unicode.IsDigit(r) || r == '@' || r == '/' })
	at := func(i int) rune {
		if i < 0 || i >= len(runes) {
			return ' '
		}
		return runes[i]
	}
	// A dot is idle at the end of a word, and after an initial.
	idleDot := func(i int) bool {
		return at(i+1) == ' ' || word && !unicode.IsLetter(at(i-2)) && !unicode.IsLetter(at(i+2))
	}
	for i, r := range runes {
		word = word && (r != '.' || idleDot(i))
	}
	var b strings.Builder
	for i, r := range runes {
		switch {
		case r == ' ', r == '.' && idleDot(i), strings.ContainsRune(`,'"`, r) && !unicode.IsDigit(at(i-1)):
		case r == '-' && word && unicode.IsLetter(at(i-1)) && unicode.IsLetter(at(i+1)):
		default:
			b.WriteRune(r)
		}
	}
	if loose := strings.TrimRight(b.String(), `!;:,'"`); loose != "" {
		return Key(loose)
	}
	return Key(string(runes))
}

// plainForms maps characters to the plain ones that stand for them.
var plainForms = map[rune]rune{
	'‘': '\'', '’': '\'', 'ʼ': '\'', 'ʻ': '\'', '`': '\'', '´': '\'', '′': '\'',
	'“': '"', '”': '"', '„': '"', '«': '"', '»': '"', '「': '"', '」': '"',
	'−': '-', '~': '-', '。': '.', '،': ',', '、': ',', 'ø': 'o', 'ł': 'l', 'đ': 'd', 'ı': 'i', 'ё': 'е',
	'أ': 'ا', 'إ': 'ا', 'آ': 'ا', 'ى': 'ي', 'ی': 'ي', 'ک': 'ك', 'ة': 'ه',
}

// plainRunes gives each character its plain form. Marks go from Latin, Greek,
// Arabic and Hebrew letters; in other scripts they make other words.
func plainRunes(text string) []rune {
	plain := func(r rune) rune {
		switch form, ok := plainForms[r]; {
		case ok:
			return form
		case unicode.IsSpace(r):
			return ' '
		case r < utf8.RuneSelf:
			return r
		case unicode.Is(unicode.Pd, r):
			return '-'
		case unicode.Is(unicode.Cf, r) || r == 'ـ':
			return -1
		}
		return r
	}
	var runes []rune
	for _, r := range strings.Map(plain, norm.NFKD.String(strings.Map(plain, norm.NFC.String(text)))) {
		isMark := r >= utf8.RuneSelf && unicode.Is(unicode.Mn, r) && len(runes) > 0
		if !isMark || !unicode.In(runes[len(runes)-1], unicode.Latin, unicode.Greek, unicode.Arabic, unicode.Hebrew) {
			runes = append(runes, r)
		}
	}
	return runes
}
