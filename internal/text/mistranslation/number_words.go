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
	`(trillions?|billionen|bill(?:ón|ones)|trilh(?:ão|ões)|трлн|조)|` +
	`(billions?|bn|mill?[ij]ard\pL*|mrd|mil millones|mil milhões|bilh(?:ão|ões)|مليار\pL*|ملايير|млрд|миллиард\pL*)|` +
	`(억)|(crores?|करोड़?)|` +
	`(mill?ion\pL*|miljoen|mio|mill(?:ón|ones)|milh(?:ão|ões)|مليون\pL*|ملايين|млн|миллион\pL*)|(lakhs?|लाख)|(만)|` +
	`(thousand|k|mille|mila|mil|tausend|ألف[\pL\pM]*|آلاف|тыс\pL*))\pM*(?:[^\p{Latin}]|$)`)

// multiplierAt reads a word such as "million" at the start of a text. The factor is nil if there is none.
func multiplierAt(text, lang string) (words string, factor *big.Rat) {
	match := multiplier().FindStringSubmatchIndex(text[:min(len(text), reach)])
	for i, power := range []int64{1e12, 1e9, 1e8, 1e7, 1e6, 1e5, 1e4, 1e3} {
		if end := 2*i + 3; match != nil && match[end] >= 0 {
			words = text[:match[end]]
			if baseOf(lang) != "en" && strings.Contains(strings.ToLower(words), "billion") { // of the long scale
				power = 1e12
			}
			return words, big.NewRat(power, 1)
		}
	}
	return "", nil
}

// reach is how far, in bytes, a word may be from the number that it belongs to.
const reach = 40

var (
	afternoon = pattern.Lazy(`(?i)^(?::\d\d)? ?p\.?m\b`)
	yearDash  = pattern.Lazy(`(\d\d)\d\d[-–/]$`)
	rangeEnd  = pattern.Lazy(`^(?: ?[-–~] ?| \pL{1,3} )\d+(?:[.,]\d+)*`)
)

// otherValues lists what a number also stands for: 17 for 5 pm, 90 for the 1990s, 2020 for 2019–20, and two million
// for the 2 in "2 to 3 million".
func otherValues(before, value, after, lang string) []string {
	before, after = before[max(0, len(before)-reach):], after[:min(len(after), reach)]
	n, err := strconv.Atoi(value)
	_, factor := multiplierAt(strings.TrimPrefix(after, rangeEnd().FindString(after)), lang)
	switch century := yearDash().FindStringSubmatch(before); {
	case value == "":
	case factor != nil && rangeEnd().MatchString(after):
		start, _ := new(big.Rat).SetString(value)
		return []string{start.Mul(start, factor).RatString()}
	case err != nil:
	case afternoon().MatchString(after):
		return []string{strconv.Itoa(n + 12)}
	case n > 1000 && strings.HasPrefix(after, "s"):
		return []string{strconv.Itoa(n % 100)}
	case century != nil && n < 100:
		return []string{fmt.Sprintf("%s%02d", century[1], n)}
	}
	return nil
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
var spelledValues = strings.Fields("0 1 2 3 4 5 6 7 8 9 10 11 12 100 1000 1000000 200 2000")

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
		"أحد اثنا/اثني مئة/مائة ألف مليون مئتي/مئتان/مائتي ألفي/ألفان",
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

var romanNumeral = pattern.Lazy(`^(X{0,3})(IX|IV|V?I{0,3})(?:e|ème)?$`)

// spelledIn returns the values that a text spells out, or writes as a century is. Arabic and German join other words
// to a number's, and Arabic has a noun's ending for two of a thing.
func spelledIn(text, lang string) map[string]bool {
	values, lower := map[string]bool{}, strings.ToLower(text)
	isNoLetter := func(r rune) bool { return !unicode.IsLetter(r) }
	words, shortestStem := strings.FieldsFunc(lower, isNoLetter), map[string]int{"ar": 3, "de": 4}[baseOf(lang)]
	for i, forms := range strings.Fields(spellings[baseOf(lang)]) {
		for form := range strings.SplitSeq(forms, "/") {
			isStem := shortestStem > 0 && utf8.RuneCountInString(form) >= shortestStem
			if slices.Contains(words, form) || isStem && strings.Contains(lower, form) {
				values[spelledValues[i]] = true
			}
		}
	}
	for word := range strings.FieldsFuncSeq(text, isNoLetter) {
		if baseOf(lang) == "ar" && (strings.HasSuffix(word, "ان") || strings.HasSuffix(word, "ين")) {
			values["2"] = true
		}
		if match := romanNumeral().FindStringSubmatch(word); match != nil && len(word) > 1 {
			ones := slices.Index([]string{"", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"}, match[2])
			values[strconv.Itoa(10*len(match[1])+ones)] = true
		}
	}
	return values
}
