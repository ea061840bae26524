// Package locale writes numbers, dates and messages in one language. All that it knows of a language follows from its
// BCP 47 tag. It reads no file and knows no report: package localefile supplies its messages. Start with New and
// Locale.T.
package locale

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/bep/golocales"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/rich"
	"golang.org/x/text/language"
	"golang.org/x/text/language/display"
)

// A Locale is a language with its interface text.
type Locale struct {
	Lang        string
	Script      string // ISO 15924, such as "Hans"
	RightToLeft bool
	Interface   *Messages

	symbols symbols
	dates   golocales.Translator
	plain   sync.Map // what T gave for each message without placeholders
}

var rightToLeftScripts = strings.Fields("Arab Aran Hebr Syrc Thaa Nkoo Adlm Rohg Mand Samr")

// New returns the locale of a valid tag, without interface text. Digits names
// a CLDR numbering system, such as "arab", or is empty for the usual one.
func New(lang, digits string) *Locale {
	tag := language.Make(lang)
	base, _ := tag.Base()
	script, _ := tag.Script()
	l := &Locale{Lang: lang, Script: script.String(), RightToLeft: Direction(lang) == "rtl"}
	if digits == "" && base.String() == "ar" && tag.TypeForKey("nu") == "" {
		digits = "latn"
	}
	l.dates = inCLDR(tag)
	l.symbols = sampleOf(tag, digits).symbols()
	return l
}

// inCLDR returns the data of a tag or of its nearest parent, or nil.
func inCLDR(tag language.Tag) (data golocales.Translator) {
	for parent := tag; data == nil && !parent.IsRoot(); parent = parent.Parent() {
		data = golocales.New(parent.String())
	}
	return data
}

// IsKnown reports whether CLDR says how a language writes dates and numbers.
func IsKnown(lang string) bool { return inCLDR(language.Make(lang)) != nil }

// Name is a language's name in that language.
func Name(lang string) string { return cmp.Or(display.Self.Name(language.Make(lang)), lang) }

// SameWriting reports whether two tags are one language in one script, as
// en and en-GB are and zh and zh-Hant are not.
func SameWriting(a, b string) bool {
	writing := func(lang string) string {
		tag := language.Make(lang)
		base, _ := tag.Base()
		script, _ := tag.Script()
		return base.String() + script.String()
	}
	return writing(a) == writing(b)
}

// ShareLetters reports whether two languages are written with some of the same letters, as Chinese and Japanese are.
func ShareLetters(a, b string) bool {
	letters := func(lang string) string {
		script, _ := language.Make(lang).Script()
		if name := script.String(); name != "Hant" && name != "Jpan" {
			return name
		}
		return "Hans"
	}
	return letters(a) == letters(b)
}

// Direction is a language's value for HTML's dir attribute.
func Direction(lang string) string {
	if script, _ := language.Make(lang).Script(); slices.Contains(rightToLeftScripts, script.String()) {
		return "rtl"
	}
	return "ltr"
}

// Dir is the Direction of the locale's language.
func (l *Locale) Dir() string { return Direction(l.Lang) }

// Unspaced reports whether the language puts no spaces between words.
func (l *Locale) Unspaced() bool {
	return l.Script == "Hans" || l.Script == "Hant" || l.Script == "Jpan"
}

// T returns an interface message. Its placeholders come as names and values;
// a value is a rich.Text or a string of literal text.
func (l *Locale) T(key string, placeholders ...any) (rich.Text, error) {
	if text, known := l.plain.Load(key); known && len(placeholders) == 0 {
		return text.(rich.Text), nil
	}
	values := map[string]rich.Text{}
	for i := 0; i+1 < len(placeholders); i += 2 {
		name, _ := placeholders[i].(string)
		switch value := placeholders[i+1].(type) {
		case rich.Text:
			values[name] = value
		case string:
			values[name] = l.Literal(value)
		}
	}
	text, err := l.Interface.format(l, key, "", values)
	if err == nil && len(placeholders) == 0 {
		l.plain.Store(key, text)
	}
	return text, err
}

// Count returns a message in the plural form that suits a decimal, which is
// shown as number in place of {{.Count}}.
func (l *Locale) Count(messages *Messages, key, decimal string, number rich.Text) (rich.Text, error) {
	return messages.format(l, key, decimal, map[string]rich.Text{"Count": number})
}

// CheckTag accepts a BCP 47 tag in its usual spelling, which names the
// language's files and URLs.
func CheckTag(lang string) error {
	tag, err := language.Raw.Parse(lang)
	if base, _, _ := tag.Raw(); err != nil || base.String() == "und" {
		return fmt.Errorf(
			"unknown BCP 47 language tag %s; write the language's code, not its name or its country's, such as de, uk, zh or pt-BR",
			diag.Quote(lang))
	}
	if tag.String() != lang {
		return diag.Unknown("spelling of a language tag", lang, []string{tag.String()})
	}
	return nil
}
