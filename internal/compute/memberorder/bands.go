package memberorder

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/imprint/imprint/internal/base/calendar"
	"github.com/imprint/imprint/internal/base/pattern"
)

var (
	// amount is a number and the word after it, unless that only leads to another.
	amount = pattern.Lazy(
		`([0-9]+(?:[, ][0-9]{3})*(?:\.[0-9]+)?)\+? ?(?:(?:to|or|and)\b|[至到]|إلى|([千万萬億亿]|[a-z]+|個月|个月|ヶ月|か月|小时|時間|\pL))?`)
	isBand = pattern.Lazy(
		`[0-9][^0-9]{0,10}(?:[-–—~～〜]|to|至|到|إلى)[^0-9]{0,4}[0-9]|[0-9]\D{0,3}\+|[>≥]|\b(?:more|over|above|older)\b|以上|أكثر|فوق|^[0-9]+(?: ?[-–.=:)] |$)`)
	isAmount = pattern.Lazy(`^[0-9]+ ?\pL+$`) // such as 0歳, or a decade: 20s, 20代
	isLowest = pattern.Lazy(`[<≤]|\b(?:under|below|less|fewer|younger|up to)\b|以下|未満|未满|不到|أقل`)
	isStep   = pattern.Lazy(`^[0-9]+(?: ?[-–.=:)] \D*)?$`) // "1 - Poor"
)

// The units that bands may mix: words that multiply a number, and lengths of time in minutes.
var (
	magnitudes = map[string]float64{
		"k": 1e3, "千": 1e3, "万": 1e4, "萬": 1e4, "m": 1e6, "million": 1e6, "億": 1e8, "亿": 1e8,
		"bn": 1e9, "billion": 1e9,
	}
	durations = map[string]float64{
		"min": 1, "minute": 1, "分": 1, "hour": hour, "小时": hour, "時間": hour, "day": day, "天": day, "日": day,
		"week": 7 * day, "周": 7 * day, "週": 7 * day,
		"month": month, "个月": month, "個月": month, "ヶ月": month, "か月": month,
		"year": year, "年": year, "岁": year, "歲": year, "歳": year, "才": year, "代": year,
	}
)

const (
	hour  = 60
	day   = 24 * hour
	year  = 365.25 * day
	month = year / 12
)

// sizeOf returns 0 for a unit that is neither.
func sizeOf(unit string) float64 { return cmp.Or(magnitudes[unit], durations[unit]) }

// bandPlacer places a band by its first number. "Under 18" comes before "18–24", and "over 3" after "3".
// If the texts mix units that it cannot relate, it places none.
func bandPlacer(texts []string) placer {
	var units []string
	for _, text := range texts {
		if _, unit, ok := readBand(calendar.Plain(text)); ok && unit != "" && !slices.Contains(units, unit) {
			units = append(units, unit)
		}
	}
	areAllIn := func(sizes map[string]float64) bool {
		return every(units, func(unit string) bool { return sizes[unit] > 0 })
	}
	unrelated := len(units) > 1 && !areAllIn(magnitudes) && !areAllIn(durations)
	if len(units) > 1 && !areAllIn(durations) && every(rewritten(texts, calendar.Plain), isAmount().MatchString) {
		unrelated = true // among bare amounts such as 5k and 800m, an m need not be a million
	}
	return func(key string) (float64, bool) {
		at, unit, ok := readBand(key)
		if unit == "" && len(units) == 1 && magnitudes[units[0]] == 0 { // "18–24" beside "65 years and over"
			unit = units[0]
		}
		return at * cmp.Or(sizeOf(unit), 1), ok && !unrelated
	}
}

// readBand returns a band's first number, a little off if the band lies beside it, and that number's unit.
func readBand(key string) (at float64, unit string, ok bool) {
	amounts := amount().FindAllStringSubmatch(key, 2)
	lowest := len(amounts) == 1 && isLowest().MatchString(key)
	if amounts == nil || !lowest && !isBand().MatchString(key) && !isAmount().MatchString(key) {
		return 0, "", false
	}
	number := func(digits string) float64 {
		n, _ := strconv.ParseFloat(strings.NewReplacer(",", "", " ", "").Replace(digits), 64)
		return n
	}
	first, last := amounts[0], amounts[len(amounts)-1]
	at, unit = number(first[1]), first[2]
	if unit == "" && at <= number(last[1]) { // 10–20k, but not 500–2k
		unit = last[2]
	}
	switch {
	case lowest:
		at -= 1e-3
	case isBand().MatchString(key) && !isStep().MatchString(key):
		at += 1e-3
	}
	return at, strings.TrimSuffix(unit, "s"), true
}
