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

func TestRewritePassesEveryKindOfValue(t *testing.T) {
	const text = "a = [1_000, -2.5, true, 2026-02-01, 10:00:00, { b = 0x1F }] # c\nd = 7"
	const want = `a = ["x1_000", "x-2.5", "xtrue", "x2026-02-01", "x10:00:00", { b = "x0x1F" }]` + "\nd = 7"
	got := Rewrite([]byte(text), func(keys []string, value string) string {
		return map[string]string{"a": "x"}[keys[0]] + value
	})
	if string(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
