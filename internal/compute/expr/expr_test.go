package expr

import (
	"slices"
	"testing"
)

func TestLookalikes(t *testing.T) {
	got := Lookalikes(`2*q1-2 + 2024 - 2024.0 > a - b + 12 and column("x-y") == 'it\'s 1999' # 1998`)
	if want := []string{"q1-2", "2024"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestParseGivesEachNodeItsPartsAndDepth(t *testing.T) {
	tree, err := Parse(`at(f, years="1990") if not each.a else -(x["k"] + 1)`)
	if err != nil {
		t.Fatal(err)
	}
	var kinds []Kind
	for node := range tree.All() {
		kinds = append(kinds, node.Kind)
	}
	want := []Kind{Choice, Unary, Dot, Name, Name, Call, Name, Name, Binary, Name, Text, Unary, Brackets, Binary, Index, Name, Text, Number}
	if !slices.Equal(kinds, want) || tree.Depth != 6 || tree.Nesting != 1 {
		t.Errorf("got %v, %d deep in %d brackets", kinds, tree.Depth, tree.Nesting)
	}
	if name, args := tree.Parts[1].Call(); name != "at" || args[1].String() != `years = "1990"` {
		t.Errorf("the call is of %s, with %v", name, args)
	}
	if owner, name := tree.Parts[0].Parts[0].Qualified(); owner != "each" || name != "a" {
		t.Errorf("got %s.%s", owner, name)
	}
}
