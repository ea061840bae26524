package localefile

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/locale"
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
		{"ar", "digits = 'arabic'", "errata.title", "التصويبات", `locales/ar.toml:1: unknown kind of digits "arabic"; did you mean "arab"?` + "\n"},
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

// format1 returns the English interface text as format 1 had it.
func format1(t *testing.T) Entries {
	var problems diag.List
	entries := Read(os.DirFS("testdata"), "format1.toml", &problems)
	if len(entries) == 0 || !problems.Clean() {
		t.Fatalf("got %d entries and %s", len(entries), &problems)
	}
	return entries
}

func TestOnlyTheKeysOfFormat1AreOld(t *testing.T) {
	var got, want []string
	for table, names := range format1Keys {
		for name := range strings.FieldsSeq(names) {
			got = append(got, table+"."+name)
		}
	}
	for _, e := range format1(t) {
		want = append(want, e.Key)
	}
	slices.Sort(got)
	slices.Sort(want)
	if !slices.Equal(got, want) {
		t.Errorf("format1Keys has\n%q, but format 1 had\n%q", got, want)
	}
}

func TestALaterKeyIsNew(t *testing.T) {
	for _, key := range []string{"later", "later.title", "page.later", "units.later", "page.skip.later", "home.skip", "page"} {
		if !IsNew(key) {
			t.Errorf("%s does not count as new", key)
		}
	}
}

// English that stands in for a key of format 1 is marked as a gap. For any later key it is not, so a
// site's own interface text that was complete in format 1 stays complete.
func TestOnlyAKeyOfFormat1LeavesAGap(t *testing.T) {
	old := format1(t).Index()
	l := Interface{}.Locale("it", new(diag.List))
	for _, e := range English() {
		var values []any
		for _, placeholder := range locale.Placeholders(e.Text()) {
			values = append(values, strings.Trim(placeholder, "{.}"), "x")
		}
		text, err := l.T(e.Key, values...)
		_, want := old[e.Path.Key()]
		if marked := strings.HasPrefix(string(text.HTML), "<mark>"); err != nil || marked != want {
			t.Errorf("%s: got %s, %v; want marked = %v", e.Key, text.HTML, err, want)
		}
	}
}
