package prose

import (
	"fmt"
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/base/diag"
)

func lint(markdown string) string {
	var problems diag.List
	Parse("t.md", []byte(markdown), &problems).Lint(testOptions("en", &problems).Context)
	var found []string
	for _, p := range problems.All() {
		found = append(found, fmt.Sprint(p.Line, " ", p.ID))
	}
	return strings.Join(found, "; ")
}

func TestMarkupThatDidNotTake(t *testing.T) {
	for markdown, want := range map[string]string{
		"one\nis {x}} so":                 "2 broken-reference:{x}}",
		"is {x} so":                       "1 broken-reference:{x}",
		"is {x n} and { {x} }":            "1 broken-reference:{ {x}; 1 broken-reference:{x n}",
		"占｛x｝的":                           "1 broken-reference:｛x｝",
		"is x}} so":                       "1 broken-reference:x}}",
		"is {typo}} so":                   "1 broken-reference:{typo}}",
		"{chart x}":                       "1 broken-reference:{chart x}",
		"---\ntitle: Of {x}\n---":         "2 broken-reference:{x}",
		"| a |\n|-|\n| {x} |":             "3 broken-reference:{x}",
		"a[^1] b[^2]\n\n[^1]: c":          "1 lost-markup:[^2]",
		"见[^注]":                           "1 lost-markup:[^注]",
		"![Map](site map.png)":            "1 lost-markup:![Map](site map.png)",
		"[a](https://example.org":         "1 lost-markup:[a](https://example.org",
		"[来源]（https://example.org/）":      "1 lost-markup:[来源]（https://example.org/）",
		"see [the data][source]":          "1 lost-markup:[the data][source]",
		"| a | b | c |\n|---|---|\n| 1 |": "2 lost-markup:|---|---|",
		"so **bold ** it":                 "1 lost-markup:**bold **",
		"is 2*3*4":                        "1 lost-markup:2*3*4",
		"![a](a.png){width=300}":          "1 foreign-markup:{width=300}",
		"## A {.unnumbered}":              "1 foreign-markup:{.unnumbered}",
		"::: {.callout-note}\nText\n:::":  "1 foreign-markup:::: {.callout-note}",
		"a\n\n:::tip\nText\n:::":          "3 foreign-markup::::tip",
		"??? Note":                        "1 foreign-markup:??? Note",
		"a ~~b~~":                         "1 foreign-markup:~~b~~",
		"> [!注意]":                         "1 foreign-markup:[!注意]",
		"a[^my note]":                     "1 lost-markup:[^my note]",
		"![Map] (a.png)":                  "1 lost-markup:[Map] (a.png)",
		"| a | b |\n|-|\n| 1 |":           "2 lost-markup:|-|",
		"a**2 + b**2":                     "1 lost-markup:a**2 + b**2",
		"α*β*γ":                           "1 lost-markup:α*β*γ",
		"<h2>A</h2>":                      "1 typed-markup:</h2>",
		"!!! note":                        "1 foreign-markup:!!! note",
		"> [!INFO]\n> Text":               "1 foreign-markup:[!INFO]",
		"as [@smith] and @fig-map show":   "1 foreign-markup:@fig-map; 1 foreign-markup:[@smith]",
		"{% include a.html %}":            "1 foreign-markup:{% include a.html %}",
		"is `r mean(x)` or `{python} n`":  "1 foreign-markup:r mean(x); 1 foreign-markup:{python} n",
		"CO<sub>2</sub>":                  "1 typed-markup:</sub>",
		`$\hat{x}_{a}$`:                   `1 typed-markup:$\hat{x}_{a}$`,
	} {
		if got := lint(markdown); got != want {
			t.Errorf("%q\n got %s\nwant %s", markdown, got, want)
		}
	}
}

func TestTextThatOnlyLooksLikeMarkup(t *testing.T) {
	for _, markdown := range []string{
		"{{x}} and {y} and the set {1, 2}", `\{x} and {{"{x}"}}`, "`{x}` and `[^2]`", "```\n::: {x}}\n```", `{"a": {"b": 1}}`,
		"a[^1]\n\n[^1]: b", "matches [^a-z]", "as in [1][2] and m[i][j]", "[sic] (really)", "r = 0.45** and 0.61**", "2 * 3 * 4", "an *important* word",
		"[注1][注2] [Smith 2020][Jones 2021] [1](p. 3) [rate] (/100k)", `\{x}}`, "这是*强调*的",
		"mail me@example.org or @handle", "a <domain> and a <b> tag", "10:30:::", "$5 and $6", "[![a](a.png)](b)", "> [!NOTE]\n> Text",
	} {
		if got := lint(markdown); got != "" {
			t.Errorf("%q: %s", markdown, got)
		}
	}
}

func TestFormulasAreKeptWhole(t *testing.T) {
	for _, formula := range []string{`$a*b*c$`, `$\hat{p}_{a} - \hat{p}_{b}$`, `$2*3*4$`, `$a**2 + b**2$`, `$\{a\}$`, `$$a*b \\ c*d$$`, `\(x^*_1 + y^*_2\)`, `\[\frac{a}{b}\]`} {
		expectHTML(t, "en", "so "+formula+", *then*", "so "+formula+", <em>then</em>")
	}
	expectHTML(t, "en",
		"$$\na*b*c\n$$", "$$ a*b*c $$",
		"$5 and $6", "$5 and $6",
		"$5 *or* $6, *and* 7$ *or* 8$", "$5 <em>or</em> $6, <em>and</em> 7$ <em>or</em> 8$",
		"**$5**/**$6**", "<strong>$5</strong>/<strong>$6</strong>",
		"${{x}} *or* US${{x}}", "$29.3% <em>or</em> US$29.3%",
		`\[n=5\] \(n=5\) \[^2\]`, "[n=5] (n=5) [^2]",
		"($k) *or* (k$)", "($k) <em>or</em> (k$)",
		"$a_1 `b` c$", `$a_1 <code dir="ltr">b</code> c$`,
		"## A<br>B", `<h2 id="a-br-b">A<br>B</h2>`,
		"## $a*b*c$", `<h2 id="abc">$a*b*c$</h2>`,
		`\[1\] and \(a\) cost \$5`, "[1] and (a) cost $5",
	)
	expectHTML(t, "zh", "用$a结尾，*不是*以$开头", "用$a结尾，<em>不是</em>以$开头")
	expectHTML(t, "ar", "هو $a*b*c$", `هو <bdi dir="ltr">$a*b*c$</bdi>`)
}

func TestLineBreaksAndCallouts(t *testing.T) {
	const start = "<blockquote class=\"callout callout-note\" role=\"note\">\n<p class=\"callout-title\"><strong>Note</strong></p>\n"
	expectHTML(t, "en",
		"one<br>two<BR/>three<br />`<br>`", `one<br>two<br>three<br><code dir="ltr">&lt;br&gt;</code>`,
		"<br onclick=x>", "&lt;br onclick=x&gt;",
		"> [!NOTE]\n> It is {{x}}.", start+"<p>It is 29.3%.</p>\n</blockquote>",
		"> [!note]  \n> *So*.", start+"<p><em>So</em>.</p>\n</blockquote>",
		"> [!NOTE]\n>\n> So.", start+"\n<p>So.</p>\n</blockquote>",
		"> So.", "<blockquote>\n<p>So.</p>\n</blockquote>",
	)
	if r, _ := show("en", "| a |\n|-|\n| one<br>two |"); !strings.Contains(body(r), "<td>one<br>two</td>") {
		t.Error(body(r))
	}
}

func TestAddressesInTheText(t *testing.T) {
	for _, c := range [][3]string{
		{"来源：", "https://example.com/a", "，详见"}, {"见", "https://example.com/a", "详见"}, {"（", "http://example.com/", "）。"},
		{"see ", "https://example.com/a?b=1", "."}, {"(see ", "https://example.com/a_(b)", "), so"}, {"", "https://example.com/_a_/b", ""},
		{"“", "https://example.com/a", "”"},
	} {
		expectHTML(t, "zh", c[0]+c[1]+c[2], c[0]+`<a href="`+c[1]+`">`+c[1]+"</a>"+c[2])
	}
	expectHTML(t, "zh",
		"https://example.com/wiki/北京，详见", `<a href="https://example.com/wiki/%E5%8C%97%E4%BA%AC">https://example.com/wiki/北京</a>，详见`,
		"**https://example.com/a**です", `<strong><a href="https://example.com/a">https://example.com/a</a></strong>です`,
		"[https://example.com/a](/b)", `<a href="../b">https://example.com/a</a>`,
		"`https://example.com/` https://", `<code dir="ltr">https://example.com/</code> https://`,
	)
	expectHTML(t, "ar", "انظر https://example.com/a، ثم", `انظر <a href="https://example.com/a"><bdi dir="ltr">https://example.com/a</bdi></a>، ثم`)
}
