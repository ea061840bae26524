package prose

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/base/diag"
	"golang.org/x/text/encoding/unicode"
)

const sample = `---
title: {{x}} of R&D
summary: "Say \"{{x}}\": *yes*"
---
An opening[^n].

{{highlights x odd}}

## {{x n}} domains {#count}

| Name | Share |
|---|--:|
| [a](#faq) | {{x}} |

- one
- two {{odd}}

## Questions {#faq}

### Why {{x}}? {#why}

Because.

- And more.

## End {#end}

[^n]: A note.
`

func TestDocument(t *testing.T) {
	r, problems := show("en", sample)
	if problems != "" {
		t.Fatal(problems)
	}
	for _, c := range [][2]string{
		{r.Title.String(), "29.3% of R&D"},
		{string(r.Summary.HTML), "Say &#34;29.3%&#34;: <em>yes</em>"},
		{fmt.Sprint(r.Headings), "[{count 2 29.3% domains} {faq 2 Questions} {why 3 Why 29.3%?} {end 2 End}]"},
		{fmt.Sprint(r.Questions), "[{why Why 29.3%? Because. And more.}]"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
	for _, want := range []string{
		"</p>\n<figure>{{highlights x odd}}</figure>\n" + `<h2 id="count">29.3% domains</h2>`,
		"<table><caption>29.3% domains</caption><thead>", `<th class="num" scope="col">Share</th>`, `<td class="num">29.3%</td>`,
		`<a href="#fn:1"`, `<li id="fn:1">`, `title="Back &quot;up&quot;"`, "</tbody>\n</table>",
	} {
		if !strings.Contains(body(r), want) {
			t.Errorf("no %s in\n%s", want, body(r))
		}
	}
	if !strings.HasPrefix(string(r.Sections), "<h2") {
		t.Errorf("the sections start with %.20s", r.Sections)
	}
}

func TestFileAsSaved(t *testing.T) {
	want, _ := show("en", sample)
	crlf := strings.ReplaceAll(sample, "\n", "\r\n")
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	for name, file := range map[string]string{"BOM": "\ufeff" + sample, "CRLF": crlf, "UTF-16": utf16, "no last line end": strings.TrimSpace(sample)} {
		if got, problems := show("en", file); !reflect.DeepEqual(got, want) || problems != "" {
			t.Errorf("%s gives another page: %s", name, problems)
		}
	}
}

func TestHeadings(t *testing.T) {
	expectHTML(t, "ar", "## المنهجية", `<h2 id="المنهجية">المنهجية</h2>`)
	expectHTML(t, "zh", "## 方法{#method}", `<h2 id="method">方法</h2>`, "## 方法 {#方法}", `<h2 id="方法">方法</h2>`)
	expectHTML(t, "en",
		"## A\n## A\n## B {#a-2}\n## ?", `<h2 id="a">A</h2>`+"\n"+`<h2 id="a-3">A</h2>`+"\n"+`<h2 id="a-2">B</h2>`+"\n"+`<h2 id="section">?</h2>`,
		"A {#b}\n---", `<h2 id="b">A</h2>`,
		"# A\n## B", `<h2 id="a">A</h2>`+"\n"+`<h3 id="b">B</h3>`,
		"## Share {{x}}", `<h2 id="share-29-3">Share 29.3%</h2>`,
		"## Share {{x}} {#s}", `<h2 id="s">Share 29.3%</h2>`,
	)
	expectProblems(t, "## A {#a}\n\n## B {#a}", "3: the id a is already used", `## A {#a .b}`, `1: "a .b" cannot be an id`)
	var problems diag.List
	Parse("t.md", []byte("text\n\n## A"), &problems).ClaimIDs(IDs{}, true, &problems)
	if !strings.HasPrefix(problems.String(), "t.md:3: the heading has no id") {
		t.Errorf("got %q", &problems)
	}
}

func TestFrontMatter(t *testing.T) {
	for line, want := range map[string]string{
		"title: 2026": "2026", "title: No": "No", "title: 1. Results": "1. Results", `title: '{{"5%"}} off'`: "5% off", `title: "{{\"5%\"}} off"`: "5% off",
		"title: >\n  Two\n  lines": "Two lines", "title: A # note": "A",
	} {
		if r, problems := show("en", "---\n"+line+"\n---\n"); r.Title.String() != want || problems != "" {
			t.Errorf("%s gives %q %s", line, r.Title, problems)
		}
	}
	expectProblems(t,
		"---\ntitle: A\nsumary: B\n---\n", `3: unknown key "sumary"; did you mean "summary"?`,
		"---\ntitle: A\nsummary: B: C\n---\n", "3: the front matter is not valid YAML",
		"---\ntitle：中文\n---\n", "2: the front matter is not valid YAML",
		"---\ntitle: The #1 site\n---\n", "2: YAML does not read all of the title",
		"---\ntitle: [a]\n---\n", "2: YAML does not read all of the title",
		"---\ntitle: A\n\nText.\n", "1: the front matter is never closed",
	)
}

func TestRobotsBlock(t *testing.T) {
	expectHTML(t, "en",
		"```robots agents=A,B paths=/,/x?a=1\nDisallow: /\n```", "<figure>[A B] [/ /x?a=1]Disallow: /\n</figure>",
		"```robots\nDisallow: /\n```", `<pre dir="ltr" tabindex="0"><code>Disallow: /`+"\n</code></pre>",
	)
	expectProblems(t, "a\n\n```robots agents=A\n```", "3: a robots block needs both lists", "```robots agent=A paths=/\n```", `1: unknown setting "agent"`)
}

func TestNoTextIsLost(t *testing.T) {
	expectProblems(t, "a[^1]\n\n[^1]: One.\n[^2]: Two.", `4: nothing refers to the footnote "2"`, "a[^1]\n\n[^1]: One.\n[^1]: Two.", `4: the footnote "1" is defined twice`)
	expectProblems(t, "| a | b |\n|-|-|\n| 1 |\n| 1 | |\n1 | 2 \n| 1 | 2 | {{x}} |", "6: the row has more cells")
}

func TestSectionsAndMarks(t *testing.T) {
	var problems diag.List
	d := Parse("t.md", []byte(sample), &problems)
	o := testOptions("en", &problems)
	var got []string
	for _, s := range d.Sections() {
		for _, b := range s.Passages {
			got, o.GapLines = append(got, fmt.Sprint(s.Key, ":", b.Line, b.Quotes())), append(o.GapLines, b.Line)
		}
	}
	want := "title:2 [{{x}}] summary:3 [{{x}}] introduction:5 [] introduction:7 [{{highlights x odd}}] #count:9 [{{x n}}] #count:11 [] #count:13 [{{x}}] " +
		"#count:15 [] #count:16 [{{odd}}] #faq:18 [] #why:20 [{{x}}] #why:22 [] #why:24 [] #end:26 [] footnotes:28 []"
	if strings.Join(got, " ") != want {
		t.Errorf("got  %s\nwant %s", strings.Join(got, " "), want)
	}
	// Each block of the body can be marked by its line: ten, and the table's four cells.
	if html := body(d.Render(o)); strings.Count(html, "<mark>") != 14 {
		t.Error(html)
	}
}
