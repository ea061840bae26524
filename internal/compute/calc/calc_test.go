package calc

import (
	"errors"
	"math/big"
	"testing"

	"github.com/imprint/imprint/internal/metrics"
)

// The language is tested through package engine. This source has the odd shapes: a null, a zero, no members.
func source() Source {
	cells := func(n int) (all []Cell) {
		for i := range n {
			all = append(all, Cell{Value: big.NewRat(int64(i), 3), Low: big.NewRat(-1, 1), High: big.NewRat(9, 1)})
		}
		return append(all, Cell{})
	}
	years, places := []string{"1", "2", "3"}, []string{"a", "b"}
	grids := map[string]*Grid{
		"one": {Cells: cells(2)[1:2], Bounded: true},
		"f":   {Groups: []string{"years"}, Members: [][]string{years}, Cells: cells(2)},
		"g":   {Groups: []string{"places", "years"}, Members: [][]string{places, years}, Cells: cells(5), Bounded: true},
		"h":   {Groups: []string{"years", "places"}, Members: [][]string{years[:1], nil}},
	}
	find := func(name string) (*Grid, error) {
		if grids[name] == nil {
			return nil, errors.New("unknown")
		}
		return grids[name], nil
	}
	return Source{Figure: find, Released: func(text string, _ bool) (*Grid, error) { return find(text) }, Report: new(metrics.Metrics), Follow: func(string, string, []string) error { return nil }, Facts: map[string]metrics.Fact{"n": {Type: "number", Value: "2"}, "t": {Type: "text", Value: "a"}}}
}

func FuzzEvaluate(f *testing.F) {
	for _, seed := range []string{
		`g / total(g, "places") * facts.n`, `f - previous(f, "years")`, `running(h, "places") + g`, `at(g, years="1", places="b")`, `-abs(g["a"]["2"])`,
		`all(f > 0) or not any(low(g) <= high(one))`, `highest(g["a"]) != lowest(f) and min(h) == max(g)`, `released("one") / figure("f")`, `highest(total(g, "years")) == facts.t`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, expression string) {
		if o, err := Claim(expression, source()); err == nil && len(o.Cells) != 1 {
			t.Fatalf("a claim has %d cells", len(o.Cells))
		}
		o, err := Number(expression, source())
		if err != nil {
			return
		}
		want := 1
		for _, keys := range o.Members {
			want *= len(keys)
		}
		if len(o.Cells) != want || len(o.Groups) != len(o.Members) {
			t.Fatalf("%d cells for the members %q of %q", len(o.Cells), o.Members, o.Groups)
		}
	})
}

func TestVoidingCopiesOnlyToChange(t *testing.T) {
	g, _ := source().Figure("g")
	if g.voiding(0, func(_, _ string) bool { return false }) != g {
		t.Error("the grid was copied")
	}
	voided := g.voiding(0, func(_, key string) bool { return key == "a" })
	if voided.values() != 2 || g.values() != 5 || !voided.Bounded {
		t.Errorf("%v became %v", g, voided)
	}
}
