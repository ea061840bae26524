package mistranslation

import (
	"cmp"
	"math/big"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/locale"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/text/passage"
	"github.com/imprint/imprint/internal/text/prose"
	"golang.org/x/text/unicode/norm"
)

// This file compares the numbers that are typed into two texts, by their values.

// A number is typed in digits, perhaps with words or characters that multiply it.
type number struct {
	written string
	bare    string   // its value without those words
	value   string   // as a fraction; empty if the digits are no one number, as in 1.2.3
	bound   string   // the range that it starts or ends, if the words around it make one; see boundOf
	others  []string // the values by which another language may rightly say the same; see otherValues
	parts   []number // if they may be several
}

var (
	// notNumbers matches web addresses, and the number of a month, which another language names.
	notNumbers = pattern.Lazy(`https?://[!-~]+|(\b\d{4})-\d\d-|(\b\d\d?)\.\d\d?\.(\d{4}\b)|\b\d\d? ?月`)
	digitRun   = pattern.Lazy(`\d+(?:[.,٫٬'’]\d+| \d{3}\b)*`)
	// hanRun starts with digits or not: 10万, 1億2000万, 三百.
	hanRun  = pattern.Lazy(`(?:(?:\d+(?:[.,]\d+)* ?)?[` + hanDigits + hanPowers + `])+(?:\d+(?:,\d+)*)?`)
	grouped = pattern.Lazy(`^[1-9]\d{0,2}(?:[.,٬'’ ]\d{2,3})*[.,٬'’ ]\d{3}$`)
)

// plainText is a passage's text in plain digits, without what only looks like a number.
func plainText(p prose.Passage) []string {
	if p.Kind == passage.Code || p.Kind == prose.Exhibit {
		return nil
	}
	text := p.Text
	for _, code := range p.Code {
		text = strings.Replace(text, code, ";", 1)
	}
	parts := strings.Split(text, "{{")
	for i, part := range parts[1:] {
		if _, after, isReference := strings.Cut(part, "}}"); isReference {
			parts[i+1] = after
		}
	}
	text = strings.Join(parts, ";")
	// A full-width comma parts clauses, and must not become one that parts digits.
	text = fold.Digits(norm.NFKC.String(strings.ReplaceAll(text, "，", ";")))
	if strings.ContainsAny(text, "0123456789") { // most text is spared the search
		text = notNumbers().ReplaceAllString(text, ";$1;$2;$3;")
	}
	return []string{text}
}

// numbersIn lists the numbers in a text that have digits, and the values of those that are spelled out.
func numbersIn(text, lang string) (numbers []number, spelled map[string]bool) {
	spelled = spelledIn(text, lang)
	if strings.ContainsAny(text, hanDigits+hanPowers) {
		text = hanRun().ReplaceAllStringFunc(text, func(run string) string {
			if value := hanValue(run, lang); strings.ContainsAny(run, "0123456789") {
				numbers = append(numbers, number{written: run, value: value})
			} else {
				spelled[value] = true
			}
			return ";"
		})
	}
	for _, at := range digitRun().FindAllStringIndex(text, -1) {
		n := readDigits(text[at[0]:at[1]], lang)
		if words, factor := multiplierAt(text[at[1]:], lang); factor != nil && n.value != "" {
			value, _ := new(big.Rat).SetString(n.value)
			n.written, n.bare, n.value = n.written+words, n.value, value.Mul(value, factor).RatString()
		}
		if n.value != "" && isNegative(text[:at[0]]) {
			n.written, n.value = "-"+n.written, "-"+n.value
		}
		n.bound = boundOf(text[:at[0]], n.value, text[at[1]:])
		n.others = otherValues(text[:at[0]], n.value, text[at[1]:], lang)
		numbers = append(numbers, n)
	}
	return numbers, spelled
}

// isNegative reports whether a text ends in a minus sign, and not in a hyphen or a range's dash.
func isNegative(before string) bool {
	rest, hasDash := strings.CutSuffix(before[max(0, len(before)-reach):], "-")
	last, _ := utf8.DecodeLastRuneInString(" " + rest)
	inRange := strings.TrimRight(strings.TrimRight(rest, " "), "0123456789") != strings.TrimRight(rest, " ")
	return hasDash && !inRange && (strings.ContainsRune(" (;", last) || locale.InUnspacedScript(last))
}

// readDigits reads digits and their marks. Only for the likes of 1,500 must the language say what its mark means.
func readDigits(digits, lang string) number {
	n := number{written: digits}
	isMark := func(r rune) bool { return r < '0' || r > '9' }
	groups, marks := strings.FieldsFunc(digits, isMark), strings.FieldsFunc(digits, unicode.IsDigit)
	whole, fraction := digits, ""
	if last := len(marks) - 1; last >= 0 && strings.Contains(".,٫", marks[last]) {
		differs := last > 0 && marks[last] != marks[0]
		isDecimalMark := func() bool { return locale.New(lang, "latn").DecimalMark() == marks[0] }
		if differs || last == 0 && (!grouped().MatchString(digits) || isDecimalMark()) {
			whole, fraction = strings.TrimSuffix(digits, marks[last]+groups[last+1]), "."+groups[last+1]
		}
	}
	const longest = 100
	if (decimal.Digits(whole) || grouped().MatchString(whole)) && len(digits) <= longest {
		value, _ := new(big.Rat).SetString(strings.Join(strings.FieldsFunc(whole, isMark), "") + cmp.Or(fraction, ".0"))
		n.value = value.RatString()
	}
	if len(groups) > 1 && (n.value == "" || strings.Contains(digits, " ")) {
		for _, group := range groups {
			n.parts = append(n.parts, readDigits(group, lang))
		}
	}
	return n
}

// numbers names each number of the source that the translation lacks. The translation may spell a number out, repeat
// it less often, and have further ones.
func (c Check) numbers(source, translation []prose.Passage) []string {
	text := strings.Join(gather(source, plainText), ";")
	if !strings.ContainsAny(text, "0123456789") {
		return nil
	}
	wanted, saidInWords := numbersIn(text, c.SourceLang)
	given, spelled := numbersIn(strings.Join(gather(translation, plainText), ";"), c.Lang)
	pool := newPool(given)
	var lacks, doubtful []string
	for _, n := range wanted {
		names := append([]string{n.written, n.value, n.bound}, n.others...)
		if !hasNumberWords(c.Lang) { // its word for "million" may not be known
			names = append(names, n.bare)
		}
		isLacking := func(part number) bool { return !pool.has(part.value) }
		switch {
		case pool.take(names...):
		case n.parts != nil && !slices.ContainsFunc(n.parts, isLacking):
			for _, part := range n.parts {
				pool.take(part.value)
			}
		case pool.has(names...) || n.value != "" && spelled[n.value]:
			doubtful = append(doubtful, n.written)
		default:
			lacks = append(lacks, n.written)
		}
	}
	for value := range saidInWords {
		pool.take(value)
	}
	// A repetition may have been dropped, and a word may be the number; but not if other digits stand in their place.
	adds := pool.left()
	if len(adds) > len(lacks) {
		lacks = append(lacks, doubtful...)
	}
	return wordLacking("number", lacks, adds)
}

// A pool holds a translation's numbers, each of which can answer one of the source's.
type pool struct {
	numbers []number
	taken   []bool
	byName  map[string][]int // by spelling, value and bound, those that may not be taken yet
}

func newPool(numbers []number) pool {
	p := pool{numbers: numbers, taken: make([]bool, len(numbers)), byName: map[string][]int{}}
	add := func(n number, at int) {
		for _, name := range append([]string{n.written, n.value, n.bound}, n.others...) {
			p.byName[name] = append(p.byName[name], at)
		}
	}
	for i, n := range numbers {
		add(n, i)
		for _, part := range n.parts {
			add(part, i)
		}
	}
	return p
}

func (p pool) has(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return name != "" && p.byName[name] != nil })
}

func (p pool) take(names ...string) bool {
	for _, name := range names {
		for name != "" && len(p.byName[name]) > 0 {
			at := p.byName[name][0]
			p.byName[name] = p.byName[name][1:]
			if !p.taken[at] {
				p.taken[at] = true
				return true
			}
		}
	}
	return false
}

// left lists the numbers that answer none.
func (p pool) left() (written []string) {
	for i, n := range p.numbers {
		if !p.taken[i] {
			written = append(written, n.written)
		}
	}
	return written
}
