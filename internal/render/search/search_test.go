package search

import (
	"fmt"
	"testing"
)

const page = `<header><a href="/">Press</a></header><main><div class="notices"><p>Frozen</p></div><h1>Title</h1>
<ul class="cards"><li><p>28.3%</p><p>Restrict</p></li></ul><p>An <b>open</b>ing.<sup><a class="footnote-ref">1</a></sup></p>
<h2 id="a">R&amp;D <code>x</code></h2><div class="exhibit"><svg><svg></svg><text>Drawn</text></svg>
<table><tr><th>North</th><td class="num">5</td></tr></table><ul class="inline links"><li><ul><li>CSV</li></ul>Link</li></ul></div>
<h3 id="b">空</h3><h2 id="c">Appendix</h2><div class="entry"><div>share</div>among</div><p>End</p></main><footer>Feed</footer>`

func TestSections(t *testing.T) {
	for whole, want := range map[bool]string{
		true:  `[{"" "" "Summary. 28.3% · Restrict · An opening."} {"a" "R&D x" "North"} {"b" "空" ""} {"c" "Appendix" "End"}]`,
		false: `[{"" "" "Summary."} {"a" "R&D x" ""} {"b" "空" ""} {"c" "Appendix" ""}]`,
	} {
		if got := fmt.Sprintf("%q", Sections([]byte(page), "Summary.", whole, false)); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestNumbersKeepTheirDirection(t *testing.T) {
	const page = `<main><p>بنسبة <a><bdi dir="ltr"><data>-28.3%</data></bdi></a> في <code dir="ltr">/a</code>.</p></main>`
	if got, want := Sections([]byte(page), "", true, true)[0].Text, "بنسبة \u2066-28.3%\u2069 في \u2066/a\u2069."; got != want {
		t.Errorf("got %+q, want %+q", got, want)
	}
}
