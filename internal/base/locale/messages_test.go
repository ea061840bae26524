package locale

import (
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/rich"
)

func counted(lang string, forms map[string]string, decimal string) string {
	messages := NewMessages(lang, []Message{{Key: "u", Pos: diag.Pos{File: "l.toml", Line: 3}, Forms: forms, Plural: true}})
	text, err := New(lang, "").Count(messages, "u", decimal, rich.Plain(decimal))
	if err != nil {
		return err.Error()
	}
	return text.String()
}

func TestPluralForms(t *testing.T) {
	forms := map[string]string{}
	for _, form := range Forms {
		forms[form] = "{{.Count}}:" + form
	}
	for lang, cases := range map[string]string{
		"ar": "0:zero 1:one 2:two 106:few 891:many 1000:other 1.5:other 100000000000000000000106:few",
		"en": "0:other 1:one -1:one 1.0:other 1.5:other 1000000001:other",
		"fr": "0:one 1.5:one 2:other 1000000:many", "zh": "1:other", "ja": "1:other", "ru": "21:one", "pt-BR": "0:one", "pt-PT": "0:other", "tlh": "1:other",
	} {
		for want := range strings.FieldsSeq(cases) {
			if decimal, _, _ := strings.Cut(want, ":"); counted(lang, forms, decimal) != want {
				t.Errorf("%s: got %s, want %s", lang, counted(lang, forms, decimal), want)
			}
		}
	}
	delete(forms, "few")
	if got := counted("ar", forms, "106"); !strings.HasPrefix(got, `l.toml:3: u lacks the plural forms "few"`) {
		t.Errorf("a missing form gives %s", got)
	}
}

func TestSpelledOutNumberStandsOnlyForItself(t *testing.T) {
	forms := map[string]string{"one": "a single one", "other": "{{.Count}} of them"}
	for _, c := range [][3]string{
		{"en", "1", "a single one"}, {"ar", "1.0", "a single one"},
		{"en", "-1", "-1 of them"}, {"he", "0.5", "0.5 of them"}, {"fr", "0", "0 of them"}, {"fr", "1.5", "1.5 of them"}, {"ru", "21", "21 of them"},
	} {
		if got := counted(c[0], forms, c[1]); got != c[2] {
			t.Errorf("%v: got %s", c, got)
		}
	}
}

func TestMessages(t *testing.T) {
	l := New("en", "")
	plain := func(key, text string) Message { return Message{Key: key, Forms: map[string]string{"other": text}} }
	borrowed := plain("borrowed", "Text")
	borrowed.Borrowed = true
	l.Interface = NewMessages("en", []Message{plain("pair", "<{{.A}} & {{.B}}>"), plain("same", `{{"Text"}}`), plain("broken", "{{.A"), borrowed})
	for key, want := range map[string]string{"pair": "&lt;{{.B}}&lt;i&gt; &amp; <em>b</em>&gt;", "same": "Text", "borrowed": "<mark>Text</mark>"} {
		if got, err := l.T(key, "A", "{{.B}}<i>", "B", rich.Plain("b").In("em")); string(got.HTML) != want || err != nil {
			t.Errorf("%s: got %s, %v", key, got.HTML, err)
		}
	}
	for key, want := range map[string]string{"pair": "pair cannot be filled in", "broken": "broken cannot be filled in", "piar": `did you mean "pair"?`} {
		if _, err := l.T(key, "A", "a"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", key, err)
		}
	}
}
