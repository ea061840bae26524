package config

import (
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/project/paths"
)

func TestConfig(t *testing.T) {
	const clean = "format = 1\nbase_url = \"https://example.org/r\"\npublisher = \"P\"\ncontact = \"c@example.org\"\nlanguages = [\"en\",\n\"zh-Hant\"]\n"
	read := func(text string) (*Config, string) {
		var problems diag.List
		c := Read(fstest.MapFS{paths.ConfigFile: {Data: []byte(text)}}, &problems)
		return c, problems.String()
	}
	if c, problems := read(clean); c == nil || !reflect.DeepEqual(c, &Config{
		Format: 1, BaseURL: "https://example.org/r/", Publisher: "P", Contact: "c@example.org", Languages: []string{"en", "zh-Hant"}, file: c.file,
	}) {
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
		{"contact", "accent = 'red; }'\ncontact", "4: accent is not a colour"},
		{"contact", "website = 'javascript:x'\ncontact", "4: website is not a web address"},
		{"contact", "extras = ['pfd']\ncontact", `4: unknown extra "pfd"; did you mean "pdf"?`},
		{"zh-Hant", "../x", "6: unknown BCP 47 language tag"},
		{"zh-Hant", "en", "5: en is listed twice"},
	} {
		got, problems := read(strings.Replace(clean, c[0], c[1], 1))
		if got != nil || !strings.HasPrefix(problems, "imprint.toml:"+c[2]) || strings.Count(problems, "\n") != 1 {
			t.Errorf("with %s: got %+v and %q, want %s", c[1], got, problems, c[2])
		}
	}
}
