package mistranslation

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/imprint/imprint/internal/base/pattern"
)

// This file knows the words for numbers in the built-in languages.

const hanDigits, hanPowers = "〇零一二两兩三四五六七八九", "十百千万萬亿億兆"

var hanValues = map[rune]int64{
	'一': 1, '二': 2, '两': 2, '兩': 2, '三': 3, '四': 4, '五': 5, '六': 6, '七': 7, '八': 8, '九': 9,
	'十': 10, '百': 100, '千': 1e3, '万': 1e4, '萬': 1e4, '亿': 1e8, '億': 1e8, '兆': 1e12,
}

var hanPart = pattern.Lazy(`\d+(?:[.,]\d+)*|\S`)

// hanValue reads a number in Chinese or Japanese, such as 1億2000万 or 二〇二六, as a fraction.
func hanValue(run, lang string) string {
	const longest = 100
	if len(run) > longest {
		return ""
	}
	// Each power multiplies the smaller terms before it: 2千 + 5百, and then all of that by 万.
	type term struct {
		value *big.Rat
		power int64
	}
	var terms []term
	for _, part := range hanPart().FindAllString(run, -1) {
		first, _ := utf8.DecodeRuneInString(part)
		worth, value, last := hanValues[first], new(big.Rat), len(terms)-1
		switch {
		case worth >= 10:
			for ; last >= 0 && terms[last].power < worth; last-- {
				value.Add(value, terms[last].value)
			}
			if value.Sign() == 0 {
				value.SetInt64(1)
			}
			terms = append(terms[:last+1], term{value.Mul(value, big.NewRat(worth, 1)), worth})
		case first < utf8.RuneSelf:
			value.SetString(cmp.Or(readDigits(part, lang).value, "0"))
			terms = append(terms, term{value, 1})
		case last >= 0 && terms[last].power == 1: // digit after digit, as in a year
			terms[last].value.Add(value.Mul(terms[last].value, big.NewRat(10, 1)), big.NewRat(worth, 1))
		default:
			terms = append(terms, term{value.SetInt64(worth), 1})
		}
	}
	sum := new(big.Rat)
	for _, t := range terms {
		sum.Add(sum, t.value)
	}
	return sum.RatString()
}

var multiplier = pattern.Lazy(`(?i)^[ -]?(?:` +
	`(billions?|bn|milliards?|milliarden?|mrd|mil millones|mil milhões|bilh(?:ão|ões)|مليار\pL*|ملايير)|` +
	`(millions?|millionen|mio|mill(?:ón|ones)|milh(?:ão|ões)|مليون\pL*|ملايين)|` +
	`(thousand|k|mille|mil|tausend|ألف[\pL\pM]*|آلاف))\pM*(?:\PL|$)`)

// multiplierAt reads a word such as "million" at the start of a text. The factor is nil if there is none.
func multiplierAt(text string) (words string, factor *big.Rat) {
	const reach = 40
	match := multiplier().FindStringSubmatchIndex(text[:min(len(text), reach)])
	for i, power := range []int64{1e9, 1e6, 1e3} {
		if end := 2*i + 3; match != nil && match[end] >= 0 {
			return text[:match[end]], big.NewRat(power, 1)
		}
	}
	return "", nil
}

// The words before or after a number that make it the bound of a range: one that leaves it out, or takes it in.
var (
	above = pattern.Lazy(`(?i)(?:after|above|over|beyond|more than|older than|über|mehr als|plus de|más de|mais de|` +
		`أكثر من|بعد|超过|超過)(?: \pL+)? ?$`)
	below = pattern.Lazy(`(?i)(?:before|below|under|(?:less|fewer|younger) than|unter|moins de|menos de|` +
		`أقل من|不足|不到)(?: \pL+)? ?$`)
	inclusive = pattern.Lazy(`^ ?(?:\pL{0,2}以[上下降内]|\pL?起|(?:\pL+ )?(?:or|and|oder|ou|et|o|y|e) ` +
		`(?:more|over|older|above|less|fewer|under|younger|mehr|älter|weniger|plus|moins|más|mais|menos)|فأكثر|فأقل)`)
)

// boundOf names the whole number at which a range starts or ends, so that "over 17" equals "18 or older". It is empty
// for a number that bounds none.
func boundOf(before, value, after string) string {
	const reach = 40
	before, after = before[max(0, len(before)-reach):], after[:min(len(after), reach)]
	switch n, err := strconv.Atoi(value); {
	case err != nil:
	case inclusive().MatchString(after):
		return fmt.Sprint("bound ", n)
	case above().MatchString(before):
		return fmt.Sprint("bound ", n+1)
	case below().MatchString(before):
		return fmt.Sprint("bound ", n-1)
	}
	return ""
}

// spelledValues are the numbers that style guides spell out.
var spelledValues = strings.Fields("0 1 2 3 4 5 6 7 8 9 10 11 12 100 1000 1000000")

// spellings has, for each language, the forms of each of the spelledValues, with slashes between them.
var spellings = map[string]string{
	"en": "zero one/first/once two/second/twice/both three/third four/fourth five/fifth six seven eight nine ten " +
		"eleven twelve hundred thousand million",
	"de": "null ein/eine/einem/einen/einer/eins/erste/ersten zwei/zweite/zweiten/beide drei/dritte/dritten vier fünf " +
		"sechs sieben acht neun zehn elf zwölf hundert tausend million",
	"es": "cero un/una/uno/primer/primera/primero dos/segunda/segundo tres/tercer/tercera cuatro cinco seis siete " +
		"ocho nueve diez once doce cien mil millón",
	"fr": "zéro un/une/premier/première deux/deuxième/second trois/troisième quatre cinq six sept huit neuf dix onze " +
		"douze cent mille million",
	"pt": "zero um/uma/primeira/primeiro dois/duas/segunda/segundo três/terceira/terceiro quatro cinco seis sete " +
		"oito nove dez onze doze cem mil milhão",
	"ar": "صفر واحد/أول اثن/ثاني ثلاث/ثالث أربع/رابع خمس/خامس ستة/ست/سادس سبع/سابع ثمان/ثامن تسع/تاسع عشر/عاشر " +
		"أحد اثنا/اثني مئة/مائة ألف مليون",
	"ja": "", "zh": "",
}

func baseOf(lang string) string {
	base, _, _ := strings.Cut(lang, "-")
	return base
}

func hasNumberWords(lang string) bool {
	_, known := spellings[baseOf(lang)]
	return known
}

// spelledIn lists the values that a text spells out. Arabic joins other words to a number's, and has a noun's ending
// for two of a thing.
func spelledIn(text, lang string) (values []string) {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
	isArabic := baseOf(lang) == "ar"
	for i, forms := range strings.Fields(spellings[baseOf(lang)]) {
		for form := range strings.SplitSeq(forms, "/") {
			const shortestStem = len("خمس")
			if slices.Contains(words, form) || isArabic && len(form) >= shortestStem && strings.Contains(text, form) {
				values = append(values, spelledValues[i])
			}
		}
	}
	isDual := func(word string) bool { return strings.HasSuffix(word, "ان") || strings.HasSuffix(word, "ين") }
	if isArabic && slices.ContainsFunc(words, isDual) {
		values = append(values, "2")
	}
	return values
}
