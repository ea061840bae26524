package changes

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/metrics"
)

// manyParagraphs writes paragraphs that all quote one cell, and have one verb.
func manyParagraphs(n int, verb string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, "In place%d the total %s {{a}} this year.\n\n", i, verb)
	}
	return text.String()
}

func TestRewordedParagraphsAreScoredAgainstFewOthers(t *testing.T) {
	for _, n := range []int{500, 2000} {
		c := comparison{wordsIn(t, 0, manyParagraphs(n, "was"), ""), wordsIn(t, 1, manyParagraphs(n, "is"), "")}
		scored, paired := 0, 0
		counting := func(before, after *piece) float64 { scored++; return byWords(0.5)(before, after) }
		pair(c.pieces(c.before), c.pieces(c.after), counting, func(before, after *piece) {
			if before.passage == after.passage {
				paired++
			}
		})
		if scored > 16*n || paired != n {
			t.Errorf("of %d paragraphs, %d found their own, after %d comparisons", n, paired, scored)
		}
	}
}

func TestAnInterruptionEndsAComparison(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	endless := func(string) ([]byte, error) {
		interrupt()
		<-t.Context().Done()
		return nil, nil
	}
	var problems diag.List
	m := &metrics.Metrics{Report: "r"}
	if found := OfWords(ctx, endless, endless, m, m, "en", &problems); found != nil || !problems.Failed() {
		t.Errorf("found %v, and an unfinished comparison must not pass for one without changes: %s", found, &problems)
	}
}

func BenchmarkOneWordChangedInEachParagraph(b *testing.B) {
	for _, n := range []int{500, 2000, 4000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			before, after := wordsIn(b, 0, manyParagraphs(n, "was"), ""), wordsIn(b, 1, manyParagraphs(n, "is"), "")
			for b.Loop() {
				compare(before, after)
				rewordings(before.words(nil, "en"), after.words(nil, "en"), "en")
			}
		})
	}
}
