package tomlfile

import (
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/base/diag"
)

func TestTableKeepsOrderAndLines(t *testing.T) {
	var problems diag.List
	top := Parse("f", []byte("z = 1\nlist = [\n{ a = 1 },\n{ a = 'x' },\n]\n[[e]]\n[[e]]\nid = 2\n[t.u]\nv = ['a',\n7]\n"), &problems)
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
		if Parse("f", []byte(c.text(c.limit)), &problems) == nil || Parse("f", []byte(c.text(c.limit+1)), &problems) != nil || !strings.Contains(problems.String(), want) {
			t.Errorf("got %s, want %s only past the limit", &problems, want)
		}
	}
}

func TestRequireRefusesABlankItem(t *testing.T) {
	var problems diag.List
	Parse("f.toml", []byte(`authors = ["A", " "]`), &problems).Require("authors")
	if got, want := problems.String(), "f.toml:1: authors has an empty item; fill it in or remove it\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
