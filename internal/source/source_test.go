package source

import (
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/imprint/imprint/internal/diag"
)

func TestDecode(t *testing.T) {
	for _, text := range []string{"é\nb\n", "\ufeffé\r\nb\r\n", "é\rb\r", "\xff\xfe\xe9\x00\r\x00\n\x00b\x00\n\x00", "\xfe\xff\x00\xe9\x00\n\x00b\x00\n"} {
		if got, err := Decode("f", []byte(text)); string(got) != "é\nb\n" {
			t.Errorf("%q gives %q, %v", text, got, err)
		}
	}
	for text, want := range map[string]string{
		"a\r\n\xe9\n": "f:2: the text is not valid UTF-8", "\ufeffa\n\xe9\n": "f:2: the text is not valid UTF-8",
		"a\x00b\x00": "f:1: the text holds the control character U+0000",
	} {
		if _, err := Decode("f", []byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
}

func TestIsLocal(t *testing.T) {
	for name, want := range map[string]bool{
		"a.csv": true, "raw/数据 1.csv": true, "..a": true,
		"": false, ".": false, "../a": false, "a/../../b": false, "/a": false, `..\a`: false, "C:a": false, "a\nb": false,
	} {
		if IsLocal(name) != want {
			t.Errorf("IsLocal(%q) is not %v", name, want)
		}
	}
}

func TestReports(t *testing.T) {
	var problems diag.List
	got := Reports(fstest.MapFS{"data/a/report.toml": {}, "data/raw/x.csv": {}, "data/.old/report.toml": {}, "data/b c/report.toml": {}, "data/README": {}}, &problems)
	if !reflect.DeepEqual(got, []string{"a"}) || len(problems.All()) != 1 || !strings.HasPrefix(problems.String(), "data/b c: this name becomes part of a URL") {
		t.Errorf("got %q and %s", got, &problems)
	}
}

func TestConfig(t *testing.T) {
	const clean = "format = 1\nbase_url = \"https://example.org/r\"\npublisher = \"P\"\ncontact = \"c@example.org\"\nlanguages = [\"en\",\n\"zh-Hant\"]\n"
	read := func(text string) (*Config, string) {
		var problems diag.List
		c := ReadConfig(fstest.MapFS{ConfigFile: {Data: []byte(text)}}, &problems)
		return c, problems.String()
	}
	if c, problems := read(clean); !reflect.DeepEqual(c, &Config{1, "https://example.org/r/", "P", "c@example.org", []string{"en", "zh-Hant"}}) {
		t.Errorf("got %+v and %s", c, problems)
	}
	for _, c := range [][3]string{
		{"= 1", "= 2", "1: format 2 is not one that this Imprint reads"},
		{"= 1", "= 0", "1: there is no format 0"},
		{"= 1", `= "1"`, "1: format has the wrong type"},
		{"https://", "", "2: base_url is not a site's address"},
		{"/r", "/r?x", "2: base_url is not a site's address"},
		{`"P"`, "“P”", "3: not valid TOML"},
		{`"P"`, `" "`, "3: publisher is empty"},
		{"contact", "contacts = 1\ncontact", `4: unknown key "contacts"; did you mean "contact"?`},
		{"zh-Hant", "zh_hant", `6: unknown spelling of a language tag "zh_hant"; did you mean "zh-Hant"?`},
		{"zh-Hant", "../x", "6: unknown BCP 47 language tag"},
		{"zh-Hant", "en", "5: en is listed twice"},
	} {
		got, problems := read(strings.Replace(clean, c[0], c[1], 1))
		if got != nil || !strings.HasPrefix(problems, "imprint.toml:"+c[2]) || strings.Count(problems, "\n") != 1 {
			t.Errorf("with %s: got %+v and %q, want %s", c[1], got, problems, c[2])
		}
	}
}

func TestTableKeepsOrderAndLines(t *testing.T) {
	var problems diag.List
	top := ParseTOML("f", []byte("z = 1\nlist = [\n{ a = 1 },\n{ a = 'x' },\n]\n[[e]]\n[[e]]\nid = 2\n[t.u]\nv = ['a',\n7]\n"), &problems)
	top.Tables("list")[1].Int("a")
	top.Tables("e")[1].Done()
	inner := top.Table("t").Table("u")
	if got := strings.Join(append(top.Keys(), inner.Strings("v")...), " "); got != "z list e t a 7" || inner.ItemPos("v", 1).Line != 11 {
		t.Errorf("got %s, and the last item at %v", got, inner.ItemPos("v", 1))
	}
	const want = "f:4: a has the wrong type; write a whole number without quotes\nf:8: unknown key \"id\"; none is defined\n"
	if problems.String() != want {
		t.Errorf("got %s", &problems)
	}
}

func TestTOMLLimitsAreExact(t *testing.T) {
	for want, c := range map[string]struct {
		text  func(n int) string
		limit int
	}{
		"keys and list items": {func(n int) string { return "a = [" + strings.Repeat("1,", n-1) + "]" }, maxEntries},
		"nested deeper":       {func(n int) string { return strings.Repeat("a.", n-1) + "a = 1" }, maxNesting},
		"key is longer":       {func(n int) string { return strings.Repeat("a", n) + " = 1" }, maxKey},
	} {
		var problems diag.List
		if ParseTOML("f", []byte(c.text(c.limit)), &problems) == nil || ParseTOML("f", []byte(c.text(c.limit+1)), &problems) != nil || !strings.Contains(problems.String(), want) {
			t.Errorf("got %s, want %s only past the limit", &problems, want)
		}
	}
}

func TestRequireRefusesABlankItem(t *testing.T) {
	var problems diag.List
	ParseTOML("f.toml", []byte(`authors = ["A", " "]`), &problems).Require("authors")
	if got, want := problems.String(), "f.toml:1: authors has an empty item; fill it in or remove it\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
