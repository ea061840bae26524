package prose

import (
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/pattern"
)

// This file finds the plain numbers that are precise enough to come from the data.

// A TypedNumber has at least three significant digits, and is no year, date, version, range or part of a name.
type TypedNumber struct {
	Text       string
	Pos        diag.Pos
	Readings   []string // as decimals; 1.264 may be two numbers
	IsMultiple bool     // "times" follows it
}

var (
	// numberRun takes in all that joins numbers to a date, a time, a range or a version.
	numberRun = pattern.Lazy(`https?://[!-~]+|\p{Nd}+(?:[.,，．٫٬'’:/\x{a0}\x{202f}–~～-]\p{Nd}+| \p{Nd}{3}\b)*`)
	// namingWords end where a number names something, or is a rate's base.
	namingWords = pattern.Lazy(`(?:\b[A-Z]{2,}[ -]?|(?i:\b(?:version|release|edition|section|article|chapter|table|figure|page|no|nr|pp?|per|code|status|error|port)\.? ?)|` +
		`[A-Za-z]-?|[#§_]\s?|[第每毎] ?|(?:版本|バージョン|الإصدار|لكل|رقم) ?)$`)
	multiple   = pattern.Lazy(`^(?i:\s?(?:×|x\b|倍|-?fold\b|times\b|fois\b|veces\b|vezes\b|-?mal\b|مرة|مرات|ضعف|أضعاف))`)
	wordAfter  = pattern.Lazy(`^(?:[A-Za-z_]|\s?` + percent + `)`)
	grouped    = pattern.Lazy(`^[1-9][0-9]{0,2}(?:[.,][0-9]{3})+$`)
	plainMarks = strings.NewReplacer("٫", ".", "٬", "", "'", "", "’", "", "\u00a0", "", "\u202f", "", " ", "")
)

// TypedNumbers lists them in the order of the text.
func (f *Fragment) TypedNumbers() (numbers []TypedNumber) {
	f.eachTypedText(func(text string, posAt func(offset int) diag.Pos) {
		for _, match := range numberRun().FindAllStringIndex(text, -1) {
			const reach = 24 // bytes, for the longest of namingWords
			typed, before, after := text[match[0]:match[1]], text[max(0, match[0]-reach):match[0]], text[match[1]:]
			readings := readingsOf(fold.Digits(typed))
			isMultiple := multiple().MatchString(after)
			if readings != nil && !namingWords().MatchString(before) && (isMultiple || !wordAfter().MatchString(after)) {
				numbers = append(numbers, TypedNumber{typed, posAt(match[0]), readings, isMultiple})
			}
		}
	})
	return numbers
}

// readingsOf reads a number with a point and with a comma as its decimal mark, and keeps what has three significant digits.
func readingsOf(typed string) (readings []string) {
	if len(typed) == 4 && decimal.Digits(typed) && "1500" <= typed && typed <= "2200" { // a year
		return nil
	}
	typed = plainMarks.Replace(typed)
	if grouped().MatchString(typed) && len(strings.Trim(strings.NewReplacer(".", "", ",", "").Replace(typed), "0")) < 3 { // 100,000
		return nil
	}
	for _, marks := range [][2]string{{".", ","}, {",", "."}} {
		whole, fraction, hasFraction := strings.Cut(typed, marks[0])
		if grouped().MatchString(whole) {
			whole = strings.ReplaceAll(whole, marks[1], "")
		}
		reading, digits := whole, strings.TrimRight(whole, "0")
		if hasFraction {
			reading, digits = whole+"."+fraction, whole+fraction
		}
		if decimal.Digits(whole+fraction) && len(strings.TrimLeft(digits, "0")) >= 3 && !slices.Contains(readings, reading) {
			readings = append(readings, reading)
		}
	}
	return readings
}
