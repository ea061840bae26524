package tomlfile

import (
	"cmp"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
)

func TestSet(t *testing.T) {
	for _, c := range [][3]string{
		{"a = 'x' # why\n", "a", "a = \"new\" # why\n"},
		{"[t]\nA = \"\"\"\nx\"\"\"\n", "t.a", "[t]\nA = \"new\"\n"},
		{"t.a = { other = 'x' }\n", "t.a", "t.a = { other = \"new\" }\n"},
		{"", "a", "a = \"new\"\n"},
		{"[t]\n", "a", "a = \"new\"\n[t]\n"},
		{"[t] # why\n[u]\n", "t.a", "[t] # why\na = \"new\"\n[u]\n"},
		{"[t]\nb = 'x' # why\n\n[u]\n", "t.a", "[t]\nb = 'x' # why\na = \"new\"\n\n[u]\n"},
		{"t.b = 'x'", "t.u.a", "t.b = 'x'\nt.u.a = \"new\""},
		{"[t]\nu = { b = 'x' }\n", "t.u.a", "[t]\nu = { b = 'x', a = \"new\" }\n"},
		{"t = { u = { b = 'x' } }\n", "t.v.a", "t = { u = { b = 'x' }, v.a = \"new\" }\n"},
		{"t = { }\n", "t.a", "t = { a = \"new\" }\n"},
		{"t = 'x'\n", "t.a", "t = { a = \"new\" }\n"},
		{"[t.u]\nb = 'x'\n", "t.v.a", "[t.u]\nb = 'x'\n\n[t.v]\na = \"new\"\n"},
	} {
		if got := Set([]byte(c[0]), []Assignment{{strings.Split(c[1], "."), "new"}}); string(got) != c[2] {
			t.Errorf("%s in %q: got %q, want %q", c[1], c[0], got, c[2])
		}
	}
}

// However a file writes its tables, any choice of keys can be set at once, and the others keep their values.
func TestSetInEveryStyle(t *testing.T) {
	const value = "\"'\\\n# [x]"
	keys := strings.Fields("s t.a t.b m.g.x m.g.y m.h.x m.h.y")
	for _, text := range []string{
		"", "s = 'old'", "[t]\na = 'old'\n[m.g]\nx = 'old'", "t.a = 'old'\nm.g.x = 'old'\n", "[m]\ng.x = 'old'\n[t]",
		"t = { a = 'old' }\nm = { g = { x = 'old' } }", "[m]\ng = { x = 'old', }\nh = {}\n", "m = { g.x = 'old' }", "m = {}",
	} {
		for choice := range 1 << len(keys) {
			var assignments []Assignment
			for i, key := range keys {
				if choice>>i&1 == 1 {
					assignments = append(assignments, Assignment{strings.Split(key, "."), value})
				}
			}
			var before, after map[string]any
			edited := Set([]byte(text), assignments)
			if err := cmp.Or(toml.Unmarshal([]byte(text), &before), toml.Unmarshal(edited, &after)); err != nil {
				t.Fatalf("%v in\n%s", err, edited)
			}
			for i, key := range keys {
				if want := cmp.Or(map[int]any{1: value}[choice>>i&1], lookUp(before, key)); lookUp(after, key) != want {
					t.Fatalf("%s is not %q in\n%s", key, want, edited)
				}
			}
		}
	}
}

func lookUp(value any, keys string) any {
	for key := range strings.SplitSeq(keys, ".") {
		table, _ := value.(map[string]any)
		value = table[key]
	}
	return value
}
