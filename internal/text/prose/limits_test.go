package prose

import (
	"fmt"
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/base/diag"
)

func footnotes(n int) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, "a[^%d]\n\n[^%[1]d]: b\n\n", i)
	}
	return b.String()
}

// Without the limits, each of these takes quadratic time or memory, or a deep stack.
func TestLimits(t *testing.T) {
	repeat := strings.Repeat
	for _, mark := range []string{"[", "[a](", "![", "*a_ ", "*", "`a``", "a <!--", `{{"`, `\( `, `\[ `, "$a ", "$$ ", "[@a] "} {
		if _, got := show("en", "ok\n\n"+repeat(mark, 100_000)+"a"); !strings.HasPrefix(got, "d/t.md:3: the paragraph has more than 500 marks") {
			t.Errorf("%s: %.200s", mark, got)
		}
	}
	for _, mark := range []string{">", "- ", "1. ", "[^a]: "} {
		expectProblems(t, repeat(mark, 100_000)+"a", "1: lists and quotations are nested")
	}
	expectProblems(t,
		repeat("a\n\n", maxLines), "1: the text has more than",
		repeat("[a]: b\n", maxParagraphLines+1), "1: the paragraph or table has more than",
		repeat("|a", 200)+"\n"+repeat("|-", 200)+"\n"+repeat("b\n", 200), "1: the tables have more than",
		footnotes(maxFootnotes+1), "4003: the text has more than 1000 footnotes",
		"[a]: "+repeat("b", 1<<20)+"\n\n"+repeat("[a] ", 20), "3: the links' addresses",
		repeat("![](big.png) ", 20), "1: the page's pictures",
		"---\ntitle: "+repeat("[", 100_000)+"\n---\n", "1: the front matter is longer",
	)
	var problems diag.List
	label := ParseInline(repeat("[", 100_000), diag.Pos{File: "l.toml", Line: 7})
	label.Text(testOptions("en", &problems).Context, true)
	if !strings.HasPrefix(problems.String(), "l.toml:7: the paragraph has more") {
		t.Errorf("a label: %s", &problems)
	}
}

func TestLongRealTextsPass(t *testing.T) {
	nested := ""
	for depth := range 8 {
		nested += strings.Repeat("  ", depth) + "- a\n"
	}
	table := "| a | b |\n|-|-|\n" + strings.Repeat("| **{{x}}** | [a](b) |\n", 1000)
	for _, text := range []string{nested, table, footnotes(200), strings.Repeat("**{{x}}** [a](b) ", 60),
		strings.Repeat(`\(x_{1}\) costs $5 `, 200), strings.Repeat(`C:\dir 1\. `, 2000), strings.Repeat(`\( \( `+"\n\n", 2000)} {
		if _, problems := show("en", text); problems != "" {
			t.Errorf("%.40q: %s", text, problems)
		}
	}
}
