package rich

import "testing"

func TestThreeForms(t *testing.T) {
	const odd, escaped = `<b>"R&D"`, "&lt;b&gt;&#34;R&amp;D&#34;"
	for _, c := range []struct {
		text               Text
		html, marked, bare string
	}{
		{Plain(odd), escaped, odd, odd},
		{Plain(odd).In("em").In("p", "title", odd), `<p title="` + escaped + `"><em>` + escaped + "</em></p>", odd, odd},
		{Plain("a").Link(odd), `<a href="` + escaped + `">a</a>`, "a", "a"},
		{Plain("a").Link(""), "a", "a", "a"},
		{Code(odd), `<code dir="ltr">` + escaped + "</code>", "\u2066" + odd + "\u2069", odd},
		{Image(odd, odd), `<img src="` + escaped + `" alt="` + escaped + `">`, odd, odd},
		{Join(Plain("ع"), Plain("1–2").LTR()).RTL(), `<bdi dir="rtl">ع<bdi dir="ltr">1–2</bdi></bdi>`, "\u2067ع\u20661–2\u2069\u2069", "ع1–2"},
		{JoinWith(Plain(" & "), Text{}, Plain("a"), Text{}, Plain("b")), "a &amp; b", "a & b", "a & b"},
		{Sentences(Plain("A."), Text{}, Plain("甲。").In("b"), Plain("乙。")), "A. <b>甲。</b>乙。", "A. 甲。乙。", "A. 甲。乙。"},
	} {
		if string(c.text.HTML) != c.html || c.text.Marked != c.marked || c.text.String() != c.bare {
			t.Errorf("got %s, %q, %q; want %s, %q, %q", c.text.HTML, c.text.Marked, c.text, c.html, c.marked, c.bare)
		}
	}
}
