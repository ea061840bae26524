package locale

import (
	"slices"
	"strings"
	"unicode"

	"github.com/bep/golocales"
	"github.com/imprint/imprint/internal/base/rich"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/number"
)

// Isolates do the work of CLDR's direction marks, and the same in every place.
var directionMarks = strings.NewReplacer("\u200e", "", "\u200f", "", "\u061c", "")

// symbols is how a language writes numbers. x/text formats only floats, so its
// output for a sample is taken apart, and applied to exact decimals.
type symbols struct {
	digits                      *strings.Replacer
	decimal, group              string
	lastGroup, otherGroups      int // digits between separators
	percentBefore, percentAfter string
}

// learnSymbols takes the digits and the sizes of groups from x/text. The CLDR data in x/text is old and lacks many
// languages, so the separators and the percent sign come from newer, which may be nil and knows only Latin digits.
func learnSymbols(tag language.Tag, system string, newer golocales.Translator) symbols {
	if numbered, err := tag.SetTypeForKey("nu", system); system != "" && err == nil {
		tag = numbered
	}
	printer := message.NewPrinter(tag)
	sample := directionMarks.Replace(printer.Sprint(number.Decimal(1234567890.5)))
	groups := strings.FieldsFunc(sample, func(r rune) bool { return !unicode.IsDigit(r) })
	marks, percentage := strings.FieldsFunc(sample, unicode.IsDigit), printer.Sprint(number.Percent(0.12))
	if newer != nil && sample[0] == '1' {
		marks = strings.FieldsFunc(directionMarks.Replace(newer.FormatNumber(1234567890.5, 1)), unicode.IsDigit)
		percentage = newer.FormatPercent(12, 0)
	}
	var pairs []string
	for i, digit := range []rune(strings.Join(groups, ""))[:10] {
		pairs = append(pairs, "1234567890"[i:i+1], string(digit))
	}
	s := symbols{digits: strings.NewReplacer(pairs...), decimal: marks[len(marks)-1]}
	if len(groups) > 3 && len(marks) > 1 {
		s.group = marks[0]
		s.lastGroup, s.otherGroups = len([]rune(groups[len(groups)-2])), len([]rune(groups[len(groups)-3]))
	}
	s.percentBefore, s.percentAfter, _ = strings.Cut(directionMarks.Replace(percentage), s.digits.Replace("12"))
	return s
}

// Decimal writes a decimal such as "-1234.5", with or without separators
// between its digits. Pass the result, alone or composed, to Isolate.
func (l *Locale) Decimal(decimal string, grouped bool) string {
	s := l.symbols
	unsigned := strings.TrimPrefix(decimal, "-")
	whole, fraction, hasFraction := strings.Cut(unsigned, ".")
	var groups []string
	for size := s.lastGroup; grouped && size > 0 && len(whole) > size; size = s.otherGroups {
		groups, whole = append(groups, whole[len(whole)-size:]), whole[:len(whole)-size]
	}
	groups = append(groups, whole)
	slices.Reverse(groups)
	text := decimal[:len(decimal)-len(unsigned)] + strings.Join(groups, s.group)
	if hasFraction {
		text += s.decimal + fraction
	}
	return s.digits.Replace(text)
}

// Percent adds the percent sign to a written number or range.
func (l *Locale) Percent(written string) string {
	return l.symbols.percentBefore + written + l.symbols.percentAfter
}

// Number writes a decimal as a run of its own.
func (l *Locale) Number(decimal string) rich.Text { return l.Isolate(l.Decimal(decimal, true)) }

// Digits writes a text such as a version in the language's digits.
func (l *Locale) Digits(text string) rich.Text { return l.Isolate(l.symbols.digits.Replace(text)) }

// DecimalMark is what the language puts before a number's fraction.
func (l *Locale) DecimalMark() string { return l.symbols.decimal }
