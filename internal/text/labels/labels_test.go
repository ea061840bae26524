package labels

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/locale"
	"github.com/imprint/imprint/internal/compute/measure"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/localefile"
	"github.com/imprint/imprint/internal/store/history"
	"github.com/imprint/imprint/internal/text/numbers"
	"github.com/imprint/imprint/internal/text/prose"
)

// release has one figure, total, with the given value.
func release(minor int, total string) *metrics.Metrics {
	figure := &metrics.Figure{Measure: "size", Cells: []metrics.Cell{{Value: &total}}}
	measure.Describe(figure)
	return &metrics.Metrics{
		Version: metrics.Version{Major: 1, Minor: minor},
		Order:   []string{"total"},
		Figures: map[string]*metrics.Figure{"total": figure},
		Define:  map[string]string{"hit": "x == 1"},
		Groups:  map[string]*metrics.Group{"kind": {Members: []metrics.Member{{Key: "Other"}, {Key: "id"}}}},
		Errata:  []metrics.Erratum{{ID: "old", Version: metrics.Version{Major: 1, Minor: 1}}, {ID: "new", Version: metrics.Version{Major: 1, Minor: 2}}},
	}
}

func resolve(text string, borrowed bool) (*Labels, string) {
	var problems diag.List
	entries := localefile.Read(fstest.MapFS{"l.toml": {Data: []byte(text)}}, "l.toml", &problems)
	if borrowed {
		entries = entries.Borrowed()
	}
	m := release(2, "12")
	earlier := history.Releases{{Major: 1}: {}, {Major: 1, Minor: 1}: {Metrics: release(1, "11")}}
	Check(entries, m, []string{"Age", "iso.region"}, earlier, true, &problems)
	l := new(Labels)
	l.Resolve(prose.FilesIn(nil), entries, numbers.Writer{Locale: locale.New("en", ""), Units: Units("en", entries)}, m, earlier, prose.Context{Locale: locale.New("en", ""), Root: "../", Problems: &problems})
	return l, problems.String()
}

const sample = `scope = "</svg><script> R&D *all*"
figures.total = { title = "[Of](/a) {{total rows}}", note = "[See](/a)" }
members = { kind = { other = "1. Not a list", id = "# Nor a heading" }, hit = { yes = "Hit" } }
errata = { old = "{{total}}, not {{total@1.0}}", new = "{{total}}, not {{total@1.1}}" }
units.rows = { one = "{{.Count}} row", other = "{{.Count}} rows" }
`

func TestResolve(t *testing.T) {
	l, problems := resolve(sample, false)
	if problems != "" {
		t.Fatal(problems)
	}
	for path, want := range map[string]string{
		"scope":               "&lt;/svg&gt;&lt;script&gt; R&amp;D <em>all</em>",
		"figures total title": `Of <data value="12">12 rows</data>`,
		"figures total note":  `<a href="../a">See</a>`,
		"members kind Other":  "1. Not a list",
		"members kind id":     "# Nor a heading",
		"members hit no":      "",
		"errata old":          `<data value="11">11</data>, not —`,
		"errata new":          `<a class="n" href="#figure-total"><data value="12">12</data></a>, not <data value="11">11</data>`,
	} {
		if got := l.Get(strings.Fields(path)...).HTML; string(got) != want {
			t.Errorf("%s: got %s, want %s", path, got, want)
		}
	}
}

func TestBorrowedLabelsAreMarked(t *testing.T) {
	if l, problems := resolve(sample, true); l.Get("members", "hit", "yes").HTML != "<mark>Hit</mark>" || problems != "" {
		t.Errorf("got %s %s", l.Get("members", "hit", "yes").HTML, problems)
	}
}

func TestMistakes(t *testing.T) {
	for text, want := range map[string]string{
		`scpoe = "a"`:                  `unknown key "scpoe"; did you mean "scope"?`,
		`figures.totl.title = "a"`:     `unknown figure "totl"; did you mean "total"?`,
		`figures.total.titel = "a"`:    `unknown key "titel"; did you mean "title"?`,
		`figures.total = "a"`:          "figures.total is not in the form of a label",
		`names.knd = "a"`:              `unknown group, definition, attribute or fact "knd"; did you mean "kind"?`,
		`members.kind.othr = "a"`:      `warning: unknown member of kind "othr"; did you mean "Other"?`,
		`members.kind.2.5 = "a"`:       "members.kind.2.5 is not in the form of a label",
		`errata.odl = "a"`:             `unknown erratum "odl"; did you mean "old"?`,
		`scope = "29.3% of them"`:      `"29.3%" is typed`,
		`scope = "{{totl}}"`:           `unknown figure "totl"`,
		`units.a.other = "{{.count}}"`: "units.a cannot be filled in",
	} {
		if _, got := resolve("\n"+text, false); !strings.HasPrefix(got, "l.toml:2: "+want) || strings.Count(got, "\n") != 1 {
			t.Errorf("%s: got %s", text, got)
		}
	}
}
