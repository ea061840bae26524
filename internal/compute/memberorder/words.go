package memberorder

import (
	"slices"
	"strconv"
	"strings"

	"github.com/imprint/imprint/internal/base/calendar"
	"github.com/imprint/imprint/internal/base/pattern"
)

var (
	hanNumber = pattern.Lazy(`[〇一二三四五六七八九十]+`)
	eraYear   = pattern.Lazy(`^\p{Han}{2} ?(?:[0-9]+|元)`)
)

// ordinals are the words that number the quarters of a year, in the built-in languages that have no numerals for it.
var ordinals = [][]string{{"first", "الأول"}, {"second", "الثاني"}, {"third", "الثالث"}, {"fourth", "الرابع"}}

// asWords reads keys that spell their numbers, or count their years in eras, as it would with digits and Gregorian
// years in their place: 第一季度, الربع الأول and 令和元年度.
func asWords(keys []string) reading {
	spelled := rewritten(keys, withDigits)
	inYears := func(year func(era calendar.Era, n int) int) []string {
		return rewritten(spelled, func(key string) string { return withYear(key, year) })
	}
	gregorian := inYears(func(era calendar.Era, n int) int { return era.FirstYear + n - 1 })
	if slices.Equal(gregorian, keys) {
		return reading{}
	}
	if r := withNumbers(gregorian); r.places != nil && !sharesPlace(r.places) {
		return r
	}
	// 平成31年 and 令和元年 are parts of one year.
	r := asNumbered(inYears(func(era calendar.Era, n int) int { return 1000*era.FirstYear + n }))
	if sharesPlace(r.places) {
		return reading{}
	}
	return reading{places: r.places, uneven: true}
}

func sharesPlace(places []float64) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(places)))) < len(places)
}

func rewritten(keys []string, rewrite func(key string) string) []string {
	all := make([]string, len(keys))
	for i, key := range keys {
		all[i] = rewrite(key)
	}
	return all
}

// withYear replaces the era and year with which a key starts, if it does.
func withYear(key string, year func(era calendar.Era, n int) int) string {
	start := eraYear().FindString(key)
	if era, n := calendar.ReadEraYear(start); n > 0 {
		return strconv.Itoa(year(era, n)) + key[len(start):]
	}
	return key
}

// withDigits replaces ordinals and Han numerals.
func withDigits(key string) string {
	words := strings.Split(key, " ")
	for i, word := range words {
		if at := slices.IndexFunc(ordinals, func(same []string) bool { return slices.Contains(same, word) }); at >= 0 {
			words[i] = strconv.Itoa(at + 1)
		}
	}
	key = strings.ReplaceAll(strings.Join(words, " "), "四半期", "季") // a quarter, whose 四 is no number
	return hanNumber().ReplaceAllStringFunc(key, hanToDigits)
}

// hanToDigits writes 二〇二四 as 2024, 十 as 10 and 二十三 as 23.
func hanToDigits(numeral string) string {
	if strings.HasPrefix(numeral, "十") {
		numeral = "一" + numeral
	}
	if strings.HasSuffix(numeral, "十") {
		numeral += "〇"
	}
	return strings.Map(func(r rune) rune {
		if digit := slices.Index([]rune("〇一二三四五六七八九"), r); digit >= 0 {
			return '0' + rune(digit)
		}
		return -1
	}, numeral)
}
