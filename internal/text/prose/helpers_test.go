package prose

import (
	"fmt"
	"html/template"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/locale"
	"github.com/imprint/imprint/internal/base/rich"
)

// testOptions know the figure x, which is 29.3%, and odd, whose text looks like markup.
func testOptions(lang string, problems *diag.List) Options {
	l := locale.New(lang, "")
	l.Interface = locale.NewMessages(lang, []locale.Message{{Key: "page.footnote_back", Forms: map[string]string{"other": `Back "up"`}}, {Key: "callout.note", Forms: map[string]string{"other": "Note"}}})
	values := map[string]string{"x": "29.3%", "odd": "<b>*R&D*</b>"}
	return Options{
		Context: Context{Locale: l, Root: "../", Problems: problems, Quote: func(ref Ref) (Value, error) {
			if value, ok := values[ref.Address[0]]; ok {
				return Value{Text: l.Isolate(value)}, nil
			}
			if ref.Address[0] == "linked" {
				return Value{Text: rich.Plain("7"), Href: "#figure-linked"}, nil
			}
			return Value{}, diag.Unknown("figure", ref.Address[0], []string{"x", "odd", "linked"})
		}},
		IDs:       IDs{},
		Files:     fstest.MapFS{"d/a b.png": {Data: []byte("png")}, "d/big.png": {Data: make([]byte, 1<<20)}},
		Directive: func(d Directive) (template.HTML, error) { return rich.Plain(d.String()).In("figure").HTML, nil },
		Example: func(e Example) (template.HTML, error) {
			return rich.Plain(fmt.Sprint(e.Agents, e.Paths, e.File)).In("figure").HTML, nil
		},
		Table: func(caption rich.Text, rows template.HTML) template.HTML {
			return rich.Join(caption.In("caption"), rich.Text{HTML: rows}).In("table").HTML
		},
	}
}

// show reads and renders a file as a site would, and returns its problems as text.
func show(lang, file string) (Rendered, string) {
	var problems diag.List
	d := Read(fstest.MapFS{"d/t.md": {Data: []byte(file)}}, "d/t.md", &problems)
	if d == nil {
		return Rendered{}, problems.String()
	}
	o := testOptions(lang, &problems)
	d.ClaimIDs(o.IDs, false, &problems)
	return d.Render(o), problems.String()
}

func body(r Rendered) string { return strings.TrimSpace(string(r.Lead + r.Sections)) }

// expectHTML takes pairs of Markdown and HTML; a lone paragraph is given without its <p>.
func expectHTML(t *testing.T, lang string, pairs ...string) {
	t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		r, problems := show(lang, pairs[i])
		if got := body(r); got != pairs[i+1] && got != "<p>"+pairs[i+1]+"</p>" || problems != "" {
			t.Errorf("%s: %q\n got %s\nwant %s\n%s", lang, pairs[i], got, pairs[i+1], problems)
		}
	}
}

// expectProblems takes pairs of Markdown and the start of its only problem, after the file's name.
func expectProblems(t *testing.T, pairs ...string) {
	t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		if _, got := show("en", pairs[i]); !strings.HasPrefix(got, "d/t.md:"+pairs[i+1]) || strings.Count(got, "\n") != 1 {
			t.Errorf("%.80q\n got %.300s\nwant %s", pairs[i], got, pairs[i+1])
		}
	}
}
