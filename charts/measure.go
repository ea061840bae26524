package charts

import (
	"strings"
	"unicode"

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
	m := newMeter(r)
	m.addString(s)
	return m.width()
}

// fitsWithin reports whether s measures at most limit. It reads only as much of
// s as it needs to tell.
func fitsWithin(s string, r role, limit int) bool {
	m := newMeter(r)
	for _, c := range s {
		m.add(c)
		if m.pixels(m.total-m.tail) > limit {
			return false
		}
	}
	return m.width() <= limit
}

// A meter measures a line while text is added to its end.
type meter struct {
	size int
	bold bool

	// These are in hundredths of an em.
	total int
	tail  int // the part of total that a final Arabic letter loses if the next joins it
}

func newMeter(r role) meter { return meter{size: r.size(), bold: r.bold()} }

func (m *meter) width() int { return m.pixels(m.total) }

func (m *meter) pixels(hundredths int) int { return (hundredths*m.size + 99) / 100 }

func (m *meter) addString(s string) {
	for _, c := range s {
		m.add(c)
	}
}

func (m *meter) add(c rune) {
	w, tail := 0, 0
	switch {
	case c >= ' ' && c <= '~':
		w = m.weighted(int(asciiWidths[c-' ']))
	case arabicLetter(c):
		if c != 'ء' { // a lone hamza joins nothing
			m.total -= m.tail
		}
		joined, final := arabicAdvances(c)
		w = m.weighted(final)
		tail = w - m.weighted(joined)
	case invisible(c):
		if m.tail > 0 && unicode.Is(unicode.Mn, c) { // letters join across a vowel mark
			tail = m.tail
		}
	case wide(c): // these are as wide in bold
		w = advance(c)
	default:
		w = m.weighted(advance(c))
	}
	m.total, m.tail = m.total+w, tail
}

// weighted widens a character if the text is bold.
func (m *meter) weighted(w int) int {
	if m.bold {
		return w + w/16 + 5
	}
	return w
}

// advance returns, in hundredths of an em, the width of a visible character
// that is neither ASCII nor an Arabic letter.
func advance(c rune) int {
	switch {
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

// arabicAdvances returns the widths of a letter's two forms: the short one that
// joins the next letter, and the one with a tail that ends a word.
func arabicAdvances(c rune) (inner, last int) {
	inner, last = 70, 110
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
	return inner, last
}

func arabicLetter(c rune) bool {
	return c >= 0x0600 && c <= 0x08FF && unicode.Is(unicode.Arabic, c) && unicode.IsLetter(c)
}

// invisible reports whether c takes no room: an accent or a formatting control other than the soft hyphen.
func invisible(c rune) bool { return c >= 0x300 && unicode.In(c, unicode.Mn, unicode.Me, unicode.Cf) }

// wide reports whether c fills a square, as CJK characters do.
func wide(c rune) bool {
	kind := width.LookupRune(c).Kind()
	return kind == width.EastAsianWide || kind == width.EastAsianFullwidth
}
