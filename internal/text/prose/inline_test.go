package prose

import (
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/base/diag"
)

func TestBoldBesidePunctuation(t *testing.T) {
	expectHTML(t, "zh",
		"其中**29.3%**的域名", "其中<strong>29.3%</strong>的域名",
		"**只测声明：**没有", "<strong>只测声明：</strong>没有",
		"有**{{x}}**的", "有<strong>29.3%</strong>的",
		"**甲**和**乙**", "<strong>甲</strong>和<strong>乙</strong>",
		"**注意：**robots.txt", "<strong>注意：</strong>robots.txt",
		"用**`/`**表示", `用<strong><code dir="ltr">/</code></strong>表示`,
		"**粗*斜*体**", "<strong>粗<em>斜</em>体</strong>",
		"*斜**粗**体*", "<em>斜<strong>粗</strong>体</em>",
		"甲 * 乙 * 丙", "甲 * 乙 * 丙",
	)
	expectHTML(t, "ja", "これは**「制限」**です", "これは<strong>「制限」</strong>です")
	expectHTML(t, "ar", "و**{{x}}**", `و<strong><bdi dir="ltr">29.3%</bdi></strong>`, "و**«نص»**و", "و<strong>«نص»</strong>و")
	expectHTML(t, "en", "a**{{x}}**b", "a<strong>29.3%</strong>b", "2 * 3 * 4 and snake_case_name", "2 * 3 * 4 and snake_case_name")
}

func TestWrappedLines(t *testing.T) {
	expectHTML(t, "zh",
		"第一行，\n第二行", "第一行，第二行",
		"占\n{{x}}\n的", "占29.3%的",
		"**粗体**\n之后", "<strong>粗体</strong>之后",
		"使用 Common\nCrawl 的", "使用 Common Crawl 的",
		"所谓“限制”\n“声明”", "所谓“限制”“声明”",
	)
	expectHTML(t, "ja", "これは\nテスト\nです", "これはテストです")
	expectHTML(t, "ko", "한국어\n문장", "한국어 문장")
	expectHTML(t, "en",
		"one\ntwo", "one two",
		"see\n`code`\nhere", `see <code dir="ltr">code</code> here`,
		"is\n{{x}}\n{{x}}", "is 29.3% 29.3%",
		"the word\n中文\n中文", "the word 中文中文",
		"is {{x\nfull}} so", "is 29.3% so",
		"hard  \nbreak", "hard<br>break",
	)
}

func TestTextStaysText(t *testing.T) {
	expectHTML(t, "en",
		"1~100 与 101~500, ~~a~~", "1~100 与 101~500, ~~a~~",
		"<script>alert(1)</script>", "&lt;script&gt;alert(1)&lt;/script&gt;",
		"a <domain> &amp; R&D &lt;b&gt; \\*", "a &lt;domain&gt; &amp; R&amp;D &lt;b&gt; *",
		"{{odd}}", "&lt;b&gt;*R&amp;D*&lt;/b&gt;",
		`{{"<i>*a*</i> {{"}}`, "&lt;i&gt;*a*&lt;/i&gt; {{",
		"`{{x}} <b>`", `<code dir="ltr">{{x}} &lt;b&gt;</code>`,
		"```\n{{chart x}} <b>\n```", `<pre dir="ltr" tabindex="0"><code>{{chart x}} &lt;b&gt;`+"\n</code></pre>",
		"    Disallow: /", `<pre dir="ltr" tabindex="0"><code>Disallow: /`+"\n</code></pre>",
		"a <!-- note --> b", "a  b",
		"<!-- note\n\nmore -->\n\nb", "b",
		"<!-- note --> b", " b",
		"<!-- never closed\n\nb", "<p>&lt;!-- never closed</p>\n<p>b</p>",
		`## A {style="color:red"}`, `<h2 id="a-style-color-red">A {style=&#34;color:red&#34;}</h2>`,
		"## The set {a=1}", `<h2 id="the-set-a-1">The set {a=1}</h2>`,
		"a[^lost] b", "a[^lost] b",
	)
}

func TestLinks(t *testing.T) {
	expectHTML(t, "en",
		"[a](/en/guides/)", `<a href="../en/guides/">a</a>`,
		`[a](https://example.org/?a=1&b="2")`, `<a href="https://example.org/?a=1&amp;b=%222%22">a</a>`,
		"<me@example.org>", `<a href="mailto:me@example.org">me@example.org</a>`,
		"{{linked}} [{{linked}}](b)", `<a class="n" href="#figure-linked">7</a> <a href="b">7</a>`,
		`![a "b"](a%20b.png)`, `<img src="data:image/png;base64,cG5n" alt="a &#34;b&#34;">`,
	)
	expectProblems(t,
		"[a](JavaScript:alert(1))", `1: "JavaScript:alert(1)" cannot be a link's address`,
		"[a](java&#115;cript:x)", `1: "javascript:x" cannot be`,
		"a\n<javascript:x>", `2: "javascript:x" cannot be`,
		"[a](/v{{report.version}}/)", "1: ",
		"![a](https://example.org/a.png)", "1: a picture must be",
		"![a](../a.png)", "1: a picture must be",
	)
}

func TestOrderInArabic(t *testing.T) {
	for _, run := range []string{"101–500", "2026-11-09", "1001+", "-2.5", "Disallow: /", "C++", "RFC 9309", "/robots.txt"} {
		expectHTML(t, "ar", "كلمة "+run+" كلمة", `كلمة <bdi dir="ltr">`+run+"</bdi> كلمة")
	}
	expectHTML(t, "ar",
		"كلمة `Disallow: /`", `كلمة <code dir="ltr">Disallow: /</code>`,
		"من {{x}}–{{x}}", `من <bdi dir="ltr"><bdi dir="ltr">29.3%</bdi>–<bdi dir="ltr">29.3%</bdi></bdi>`,
		"{{x}} {{x}}", `<bdi dir="ltr">29.3%</bdi> <bdi dir="ltr">29.3%</bdi>`,
	)
}

func TestReferenceSyntax(t *testing.T) {
	for written, want := range map[string]string{
		"{{ x }}": "{{x}}", "{{x n domains}}": "{{x n}}", "{{x@v1.10 full}}": "{{x@1.10 full}}", "{{r-1:x.是}}": "{{r-1:x.是}}",
		`{{x."News & {media}"}}`: `{{x."News & {media}"}}`, "{{x.'a b' of}}": `{{x."a b" of}}`, "{{x\u3000n}}": "{{x n}}",
	} {
		if got := ParseInline(written, diag.Pos{}).Label("").Quotes(); strings.Join(got, "") != want {
			t.Errorf("%s reads as %v, want %s", written, got, want)
		}
	}
	expectProblems(t,
		"---\ntitle: T\n---\n\none\ntwo {{lnked}}", `6: unknown figure "lnked"; did you mean "linked"?`,
		"---\ntitle: T\nsummary: {{od}} of them\n---", `3: unknown figure "od"`,
		"| a |\n|-|\n| b |\n| {{y}} |", `4: unknown figure "y"`,
		"a[^1]\n\n[^1]: {{y}}", `3: unknown figure "y"`,
		"a {{x", "1: {{ is never closed",
		"{{}}", "1: the reference is not an address",
		"{{x fracton domains}}", `1: unknown form "fracton"; did you mean "fraction"?`,
		"{{x@one}}", "1: ",
		"see {{chart x}}", "1: chart cannot stand inside a paragraph",
		"a\n\n{{chart x y}}", "3: a chart shows one figure",
		"{{table x, y}}", "1: table needs the names",
		"{{< figure src=a.png >}}", "1: this is a shortcode",
		"{{“100%”}}", "1: the reference has curly quotes",
		"有｛｛x｝｝的", "1: the braces are full-width",
		"a\n\n##\u00a0Method {#method}", "3: this is no heading",
		"a\n#\u3000方法", "2: this is no heading",
		"##方法", "1: this is no heading",
	)
}

func TestTypedNumbers(t *testing.T) {
	typed := func(markdown string) string {
		var problems diag.List
		Parse("t.md", []byte(markdown), &problems).CheckTyped(&problems)
		return problems.String()
	}
	for _, figure := range []string{"29.3%", "２９．３％", "٢٩٫٣٪", "261/891", "261 / 891", "1,261/1,891", "29,3\u00a0%", "%29", "29 percent", "三分之一", "百分之二十九", "3分の1", "29 في المئة", "½", "29 procent", "29 per cento", "29 אחוז", "2019/21", "2019/2020"} {
		if got, want := typed("one\ntwo "+figure+" three"), "t.md:2: "+diag.Quote(figure)+" is typed"; !strings.HasPrefix(got, want) || !strings.Contains(got, "{{NAME}}") {
			t.Errorf("%s: got %q", figure, got)
		}
	}
	for _, markdown := range []string{
		"**29.3**%", "29.3\n%", "29.3&#37;", `29.3\%`, "29.3<!-- -->%", "## 5% {#a}", "- 5%", "| a |\n|-|\n| 5% |", "[5%](a)", "a[^1]\n\n[^1]: 5%",
		"---\ntitle: 5% do\n---", "---\nsummary: 1/3 do\n---", "见https://example.org/，5%的",
	} {
		if typed(markdown) == "" {
			t.Errorf("%q passes", markdown)
		}
	}
	for _, markdown := range []string{
		`{{"100%"}}`, "`50%`", "```\n1/2\n```", "{{x n}}/{{x of}}", "2026/11/09", "https://example.org/1/2%20a", "[a](/1/2)", "<https://example.org/1/2>",
		"HTTP/2, and/or RFC 9309", "<!-- 5% -->", "2 percentage points", "十分之重要", "in 2019/20", "2 процентных пункта",
	} {
		if got := typed(markdown); got != "" {
			t.Errorf("%q: %s", markdown, got)
		}
	}
}
