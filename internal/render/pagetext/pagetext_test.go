package pagetext

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/text/passage"
)

const page = `<html><head><title>No</title></head><body><header>No</header><main id="content">
<div class="notices"><div><p>No</p></div></div>
<div class="opening"><p class="badge">No</p><h1>A <data value="1">title</data></h1><p class="summary">In brief.</p></div>
<div class="changes"><p>No</p></div>
<p>It is <a class="n" href="#figure-a"><bdi dir="ltr" onclick="x">28.3%</bdi></a>,<sup class="claim"><a href="#c">✓</a></sup>
see <a href="../../../../en/guides/g/">this</a> &lt;b&gt; at <a href="https://a.org/">https://a.org/</a>.</p>
<h2 id="downloads">The author's own</h2>
<ul><li><p>One<br>line</p><p>More</p></li><li>Two<ul><li>Inner</li></ul></li></ul>
<div class="exhibit"><svg><text>No</text></svg><table><tr><td>No</td></tr></table></div>
<div class="example"><pre><code><span>a
</span><span>b
</span></code></pre><div class="scroll"><table><tr><td>No</td></tr></table></div></div>
<div class="written"><table><caption>No</caption><tr>
<td>A</td>
<td><img src="x" alt="B"></td>
</tr></table></div>
<div class="footnotes"><hr><ol><li><p>Note.&#160;<a class="footnote-backref" href="#x">↩</a></p></li></ol></div>
<h2 id="errata">No</h2><div class="erratum" id="erratum-e"><h3>No</h3><p>Why.</p><p class="note">No</p></div>
<h2 id="downloads-2">No</h2><p>No</p><h2 id="cite">No</h2><h2 id="appendix">No</h2><h3>No</h3><p>No</p>
</main><footer>No</footer>`

func TestRead(t *testing.T) {
	var got []string
	for _, p := range Read([]byte(page), "") {
		got = append(got, fmt.Sprint(p.Kind, " ", p.Section, ": ", p.String()))
	}
	want := []string{
		"title title: A title", "summary summary: In brief.",
		"paragraph introduction: It is 28.3%, see this <b> at https://a.org/. </en/guides/g/>",
		"heading #downloads: The author's own", "item #downloads: One line", "paragraph #downloads: More",
		"item #downloads: Two", "item #downloads: Inner", "code #downloads: a\nb", "row #downloads: A | B",
		"footnote footnotes: Note.", "paragraph #erratum-e: Why.",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

func TestMarksNestInTheMarkup(t *testing.T) {
	p := Read([]byte(`<p>a <strong>b <bdi dir="ltr" onclick="x">c</bdi></strong> &lt;d&gt; e</p>`), "")[0]
	got := p.HTML("ins", []passage.Range{{Start: 0, End: 0}, {Start: 2, End: 9}, {Start: 10, End: 11}})
	const want = `a <strong><ins>b </ins><bdi dir="ltr"><ins>c</ins></bdi></strong><ins> &lt;d&gt;</ins> <ins>e</ins>`
	if got != want {
		t.Errorf("got %s", got)
	}
}
