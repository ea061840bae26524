package locale

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/nicksnyder/go-i18n/v2/i18n"
)

// pluralOperand keeps the digits that decide a plural form and fit go-i18n's integers.
func pluralOperand(decimal string) string {
	whole, fraction, hasFraction := strings.Cut(strings.TrimPrefix(decimal, "-"), ".")
	if len(whole) > 9 {
		whole = "1" + whole[len(whole)-9:]
	}
	if hasFraction {
		return whole + "." + fraction[:min(len(fraction), 9)]
	}
	return whole
}

// spellsOut reports whether the message has words for exactly this number, as
// in one = "a single domain".
func (m Message) spellsOut(decimal string) bool {
	whole, fraction, _ := strings.Cut(decimal, ".")
	text := m.Forms[map[string]string{"0": "zero", "1": "one", "2": "two"}[whole]]
	return strings.Trim(fraction, "0") == "" && text != "" && !slices.Contains(Placeholders(text), "{{.Count}}")
}

// formNames returns a localizer whose one message has each form's name as its
// text. go-i18n keeps its plural rules private, and this is how they are asked.
func formNames(lang string) *i18n.Localizer {
	names := Message{Key: "form", Forms: map[string]string{}}
	for _, form := range Forms {
		names.Forms[form] = form
	}
	return NewMessages(lang, []Message{names}).localizer
}

// pluralForm names the form for a count, which is a decimal or nil.
func pluralForm(names *i18n.Localizer, count any) string {
	form, _ := names.Localize(&i18n.LocalizeConfig{MessageID: "form", PluralCount: count})
	return form
}

var knownExamples sync.Map // what PluralExamples gave for each language

// PluralExamples lists some numbers for each form that a language uses. The
// caller must not change them.
func PluralExamples(lang string) map[string][]string {
	if examples, known := knownExamples.Load(lang); known {
		return examples.(map[string][]string)
	}
	var counts []string
	for n := range 23 {
		counts = append(counts, strconv.Itoa(n))
	}
	counts = append(counts, strings.Fields("100 101 102 1000 1000000 2000000 0.5 1.0 1.1 1.5 2.5")...)
	names, examples := formNames(lang), map[string][]string{}
	for _, count := range counts {
		form := pluralForm(names, count)
		examples[form] = append(examples[form], count)
	}
	knownExamples.Store(lang, examples)
	return examples
}

// PluralForms lists the forms that a language uses.
func PluralForms(lang string) []string {
	examples := PluralExamples(lang)
	unused := func(form string) bool { return form != "other" && examples[form] == nil }
	return slices.DeleteFunc(slices.Clone(Forms), unused)
}

// MissingForms lists the plural forms that the language needs and the message lacks.
func (m Message) MissingForms(lang string) []string {
	if !m.Plural {
		return nil
	}
	given := func(form string) bool { return strings.TrimSpace(m.Forms[form]) != "" }
	return slices.DeleteFunc(PluralForms(lang), given)
}
