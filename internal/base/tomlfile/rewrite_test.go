package tomlfile

import (
	"strings"
	"testing"
)

func TestRewrite(t *testing.T) {
	nameKeys := func(keys []string, value string) string {
		return strings.ReplaceAll(value, "KEYS", strings.Join(keys, "/"))
	}
	for text, want := range map[string]string{
		"# a\nb = 1 # c\n#":                        "\nb = 1\n",
		"[t] # a\n'#' = \"#\" # b":                 "[t]\n'#' = \"#\"",
		"a = [ # b\n  1, # 'c'\n  '#', # d\n]":     "a = [\n  1,\n  '#',\n]",
		"a = \"\"\"\n# b\n\"\"\" # c":              "a = \"\"\"\n# b\n\"\"\"",
		`a = "\"#" # b`:                            `a = "\"#"`,
		"[[t.u]]\nv.w = { x = ['KEYS', 'y'] } # z": "[[t.u]]\nv.w = { x = [\"t/u/v/w/x\", 'y'] }",
	} {
		if got := string(Rewrite([]byte(text), nameKeys)); got != want {
			t.Errorf("%q becomes %q, want %q", text, got, want)
		}
	}
}
