package htmltomd

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/JohannesKaufmann/dom"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"golang.org/x/net/html"
)

func TestFrom(t *testing.T) {
	for page, want := range map[string]string{
		`<p>Of <a class="n" href="#figure-a"><data value="3">3</data></a><sup class="claim"><a href="#claim-b">✓</a></sup>, see <a href="../v1.0/#x">this</a>.</p>`:                       "Of 3, see [this](https://example.org/r/v1.0/#x).\n",
		`<p class="title">Rings</p><div><svg><text>1</text></svg></div><p hidden>No</p><p class="note on-paper">No</p><p><img src="data:x" alt="A wren"></p>`:                             "**Rings**\n\nA wren\n",
		`<p>Of <data>10</data><sup id="fnref:1"><a href="#fn:1" class="footnote-ref">1</a></sup></p><ol><li><p>Note&#160;<a href="#fnref:1" class="footnote-backref">↩</a></p></li></ol>`: "Of 10\\[^1\\]\n\n1. Note\n",
		`<p><span><data>10</data></span>. Ten</p><p>約<strong>50%</strong>です。<strong>50%</strong>。</p>`:                                                                                    "10\\. Ten\n\n約<strong>50%</strong>です。**50%**。\n",
		`<table><caption>C</caption><thead><tr><th rowspan="2">Town</th><th colspan="2">Age</th><th rowspan="2">All</th></tr><tr><th>Young</th><th>Old</th></tr></thead>` +
			`<tbody><tr><th>a|b <small>note</small></th><td>1</td><td></td><td>3</td></tr></tbody></table>`: "| Town | Age · Young | Age · Old | All |\n|---|---|---|---|\n| a\\|b — note | 1 |  | 3 |\n",
	} {
		if got, err := From(page, "https://example.org/r/v1.1/"); err != nil || string(got) != want {
			t.Errorf("%s:\ngot  %q, %v\nwant %q", page, got, err, want)
		}
	}
}

func TestTextStaysText(t *testing.T) {
	random, pieces := rand.New(rand.NewPCG(1, 2)), append(strings.Split("*_`[]()<>#+-=|~!\\&.:a1 域", ""), "&lt;", "&#35;", "1.", "---", "<b>", "](x)", "```")
	reader := goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough))
	for range 2000 {
		var text, marked string
		for range 1 + random.IntN(6) {
			piece := pieces[random.IntN(len(pieces))]
			text, marked = text+piece, marked+strings.Replace([]string{"@", "@", "<data>@</data>"}[random.IntN(3)], "@", html.EscapeString(piece), 1)
		}
		places := []string{"<p>@</p>", "<h2>@</h2>", "<ul><li>@</li></ul>", "<p><code>@</code></p>", `<p><a href="/">@</a></p>`, "<p><b>@</b></p>",
			"<table><thead><tr><th></th></tr></thead><tr><td>@</td></tr></table>", "<table><thead><tr><th></th></tr></thead><tr><td><code>@</code></td></tr></table>"}
		place := places[random.IntN(len(places))]
		written, err := From(strings.Replace(place, "@", marked, 1), "https://example.org/")
		var page bytes.Buffer
		if err != nil || reader.Convert(written, &page) != nil {
			t.Fatal(text, err)
		}
		document, _ := html.Parse(&page)
		if got := strings.Fields(dom.CollectText(document)); strings.Join(got, " ") != strings.Join(strings.Fields(text), " ") {
			t.Errorf("%q in %s is written %q, which reads %q", text, place, written, got)
		}
	}
}
