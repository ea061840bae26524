package localefile

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/imprint/imprint/internal/base/diag"
)

func file(name, text string) fstest.MapFS { return fstest.MapFS{name: {Data: []byte(text)}} }

func TestRead(t *testing.T) {
	const text = `scope = "All"
later = ""
[members]
kind = { other = "Other", id = "ID", "2.5" = "Half" }
[units.rows]
one = "a row"
few = " "
other = "rows"
`
	const want = `1 scope false map[other:All]
4 members.kind.other false map[other:Other]
4 members.kind.id false map[other:ID]
4 members.kind."2.5" false map[other:Half]
5 units.rows true map[one:a row other:rows]
`
	for _, saved := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")} {
		var problems diag.List
		var got string
		for _, e := range Read(file("l.toml", saved), "l.toml", &problems) {
			got += fmt.Sprintln(e.Pos.Line, e.Key, e.Plural, e.Forms)
		}
		if got != want || !problems.Clean() {
			t.Errorf("got\n%s%s", got, &problems)
		}
	}
}

func TestMistakes(t *testing.T) {
	for text, want := range map[string]string{
		"a = 'x'\nA = 'y'":      "l.toml:2: A is the same key as a",
		"a = 1":                 "l.toml:1: a has the wrong type",
		"[units.a]\nmnay = 'x'": `l.toml:2: unknown key "mnay"; did you mean "many"?`,
		"\na = “x”":             "l.toml:2: not valid TOML",
	} {
		var problems diag.List
		Read(file("l.toml", text), "l.toml", &problems)
		if !strings.HasPrefix(problems.String(), want) {
			t.Errorf("%q: got %s", text, &problems)
		}
	}
}

func TestInterface(t *testing.T) {
	for _, c := range []struct{ lang, own, key, want, problem string }{
		{"zh", "", "errata.title", "勘误", ""},
		{"zh-CN", "", "errata.title", "勘误", ""},
		{"zh", "errata.title = '更正'", "errata.title", "更正", ""},
		{"zh", "errata.title = '更正'", "data.bundle", "数据包", ""},
		{"zh-TW", "", "errata.title", "勘誤", ""},
		{"pt-PT", "", "home.reports", "Relatórios", ""},
		{"it", "", "errata.title", "<mark>Errata</mark>", ""},
		{"zh", "errata.titl = '更正'", "errata.title", "勘误", `locales/zh.toml:1: warning: unknown key "errata.titl"; did you mean "errata.title"? [unused-interface-text]` + "\n"},
		{"ar", "digits = 'arb'", "errata.title", "التصويبات", `locales/ar.toml:1: unknown kind of digits "arb"; did you mean "arab"?` + "\n"},
	} {
		var problems diag.List
		fsys := file("locales/"+c.lang+".toml", c.own)
		l := ReadInterface(fsys, c.lang, &problems).Locale(c.lang, &problems)
		if got, err := l.T(c.key); string(got.HTML) != c.want || err != nil || problems.String() != c.problem {
			t.Errorf("%v: got %s, %v, %s", c, got.HTML, err, &problems)
		}
	}
}

func TestDigitsSetting(t *testing.T) {
	var problems diag.List
	l := ReadInterface(file("locales/ar.toml", "digits = 'arab'"), "ar", &problems).Locale("ar", &problems)
	if got := l.Number("891").String(); got != "٨٩١" || !problems.Clean() {
		t.Errorf("got %s %s", got, &problems)
	}
}
