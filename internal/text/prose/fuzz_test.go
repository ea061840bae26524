package prose

import (
	"slices"
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/source"
	"golang.org/x/net/html"
)

var (
	ownElements   = strings.Fields("p h2 h3 h4 h5 h6 ul ol li blockquote hr br pre code em strong a img bdi sup div figure table caption thead tbody tr th td")
	ownAttributes = strings.Fields("id class href dir src alt role title scope start tabindex")
)

// FuzzProse checks that any text is read without a panic, that its problems lie
// on its lines, and that none of it becomes markup.
func FuzzProse(f *testing.F) {
	for _, seed := range []string{
		"> a![@b; @c,\n> p. 1；@d] [@e](f) [](#g)\n\n{{chart a_*}}", sample, "其中**29.3%**的\n域名 **「{{x}}」**です", "و**{{x}}**–{{x}} 101–500 `a`", `{{"<b>"}} {{r:x."a b"@1.0 n u}} {{x` + "\nn}}",
		"> 1. {{chart x}}\n>    a <!-- b -->\n\n<!--\n-->", "```robots agents=A paths=/\n<b>\n```", "![a](a%20b.png) [b][c] <http://d>\n\n[c]: /e 'f'", "A {#b}\n===\n\tc",
	} {
		f.Add(seed, false)
		f.Add(seed, true)
	}
	f.Fuzz(func(t *testing.T, file string, arabic bool) {
		text, err := source.Decode("d/t.md", []byte(file))
		if err != nil {
			return
		}
		var problems diag.List
		o := testOptions(map[bool]string{false: "zh", true: "ar"}[arabic], &problems)
		d := Parse("d/t.md", text, &problems)
		d.ClaimIDs(o.IDs, true, &problems)
		for _, f := range []*Fragment{d.Title, d.Summary, d.Body} {
			f.CheckSyntax(&problems)
		}
		d.CheckTyped(&problems)
		d.Sections()
		WithoutComments(text)
		r, label := d.Render(o), ParseInline(string(text), diag.Pos{File: "d/t.md", Line: 1}).Text(o.Context, true)
		for _, p := range problems.All() {
			// YAML counts other characters as line ends too.
			if p.File == "d/t.md" && !strings.ContainsAny(file, "\u0085\u2028\u2029") && (p.Line < 1 || p.Line > source.LineAt(text, len(text))) {
				t.Errorf("a problem outside the file: %v", p)
			}
		}
		checkMarkup(t, string(r.Title.HTML+r.Summary.HTML+r.Lead+r.Sections+label.HTML))
	})
}

func checkMarkup(t *testing.T, page string) {
	var open []string
	for tokens := html.NewTokenizer(strings.NewReader(page)); tokens.Next() != html.ErrorToken; {
		token := tokens.Token()
		switch {
		case token.Type == html.TextToken:
		case !slices.Contains(ownElements, token.Data):
			t.Fatalf("%s in %s", token, page)
		case token.Type == html.EndTagToken:
			if len(open) == 0 || open[len(open)-1] != token.Data {
				t.Fatalf("%s closes nothing in %s", token, page)
			}
			open = open[:len(open)-1]
		case token.Data != "br" && token.Data != "hr" && token.Data != "img":
			open = append(open, token.Data)
		}
		for _, a := range token.Attr {
			if !slices.Contains(ownAttributes, a.Key) || a.Key == "href" && strings.HasPrefix(strings.ToLower(strings.TrimSpace(a.Val)), "javascript:") {
				t.Fatalf("%s in %s", token, page)
			}
		}
	}
	if len(open) > 0 {
		t.Fatalf("%v are never closed in %s", open, page)
	}
}
