package locale

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/nicksnyder/go-i18n/v2/i18n/template"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/base/rich"
	"golang.org/x/text/language"
)

// Forms are CLDR's plural forms, in their usual order.
var Forms = []string{"zero", "one", "two", "few", "many", "other"}

// A Message is a text with {{.Name}} placeholders, in one form or several.
type Message struct {
	Key        string
	Pos        diag.Pos
	Forms      map[string]string // a plain message has only "other"
	Plural     bool
	Borrowed   bool // it stands in for a missing translation, and is shown marked
	Unfinished bool // it is shown marked too, but has this language's plural forms
}

// Messages holds one language's messages, and lets go-i18n choose their forms.
// It has a bundle of its own, so nothing falls back to another language unseen.
type Messages struct {
	Unmarked bool // Borrowed messages are not marked, since the pages are for readers

	lang      string
	byKey     map[string]Message
	localizer *i18n.Localizer
	used      sync.Map // the keys of the messages that were filled in
}

// NewMessages loads messages for a language.
func NewMessages(lang string, messages []Message) *Messages {
	tag := language.Make(lang)
	bundle := i18n.NewBundle(tag)
	m := &Messages{lang: lang, byKey: map[string]Message{}}
	var all []*i18n.Message
	for _, message := range messages {
		f := message.Forms
		m.byKey[message.Key] = message
		all = append(all, &i18n.Message{
			ID:   message.Key,
			Zero: f["zero"], One: f["one"], Two: f["two"], Few: f["few"], Many: f["many"], Other: f["other"],
		})
	}
	if bundle.AddMessages(tag, all...) != nil {
		// CLDR has no plural rule for the language: give it one form, as Japanese has.
		tag = language.Japanese
		bundle = i18n.NewBundle(tag)
		bundle.MustAddMessages(tag, all...)
	}
	m.localizer = i18n.NewLocalizer(bundle, tag.String())
	return m
}

// Keys lists the messages.
func (m *Messages) Keys() []string { return slices.Collect(maps.Keys(m.byKey)) }

// Used lists the messages that have been filled in, by their keys.
func (m *Messages) Used() (used []Message) {
	for key := range m.used.Range {
		used = append(used, m.byKey[key.(string)])
	}
	slices.SortFunc(used, func(a, b Message) int { return cmp.Compare(a.Key, b.Key) })
	return used
}

// Has reports whether there is a message with the key.
func (m *Messages) Has(key string) bool { _, ok := m.byKey[key]; return ok }

// slot surrounds a placeholder's name while go-i18n fills a message, so that
// values with markup can be put in afterwards. No source file may hold it.
const slot = "\x1f"

func (m *Messages) format(l *Locale, key, decimal string, values map[string]rich.Text) (rich.Text, error) {
	message, ok := m.byKey[key]
	if !ok {
		return rich.Text{}, diag.Unknown("message", key, m.Keys())
	}
	if _, noted := m.used.Load(key); !noted {
		m.used.Store(key, true)
	}
	var count any
	if decimal != "" && message.Plural && !message.Borrowed {
		count = pluralOperand(decimal)
	}
	slots := map[string]string{}
	for name := range values {
		slots[name] = slot + name + slot
	}
	filled, err := m.localizer.Localize(&i18n.LocalizeConfig{
		MessageID: key, PluralCount: count, TemplateData: slots,
		TemplateParser: &template.TextParser{Option: "missingkey=error"},
	})
	if err != nil {
		if missing := message.MissingForms(m.lang); slices.Contains(missing, pluralForm(formNames(m.lang), count)) {
			return rich.Text{}, diag.At(message.Pos, "%s lacks the plural forms %s, which %s needs; add them",
				key, diag.QuoteSome(missing), m.lang)
		}
		return rich.Text{}, diag.At(message.Pos,
			"%s cannot be filled in (%v); its placeholders are [%s], each written like {{.Count}}",
			key, err, diag.QuoteSome(slices.Sorted(maps.Keys(values))))
	}
	if count != nil && !strings.Contains(filled, slots["Count"]) && !message.spellsOut(decimal) {
		return m.format(l, key, "", values) // "one point" must not stand for -1, or for Hebrew's 0.5
	}
	var parts []rich.Text
	for i, part := range strings.Split(filled, slot) {
		if i%2 == 0 {
			parts = append(parts, l.Words(rich.After(parts, part)))
		} else {
			parts = append(parts, values[part])
		}
	}
	if message.Borrowed && !m.Unmarked || message.Unfinished {
		return l.Unfinished(rich.Join(parts...)), nil
	}
	return rich.Join(parts...), nil
}

var placeholder = pattern.Lazy(`\{\{-?\s*\.(\w+)\s*-?\}\}`)

// Placeholders lists the placeholders in one form's text, sorted.
func Placeholders(text string) []string {
	var names []string
	for _, match := range placeholder().FindAllStringSubmatch(text, -1) {
		names = append(names, "{{."+match[1]+"}}")
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// WithoutPlaceholders puts an ellipsis in the place of each placeholder.
func WithoutPlaceholders(text string) string { return placeholder().ReplaceAllString(text, "…") }
