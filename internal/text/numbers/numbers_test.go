package numbers

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/locale"
	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/compute/engine"
	reportspec "github.com/imprint/imprint/internal/compute/spec"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/store/history"
	"github.com/imprint/imprint/internal/text/prose"
)

const spec = `version = "1.1"
date = 2026-11-09
authors = ["A"]
dataset = { file = "d.csv", license = "CC0-1.0", credit = "Synthetic", weight = "w" }
facts = { year = 2026, timeout = 1, day = 2026-01-02, list = "<R&D>" }
define = { hit = 'x == 1' }
[figures]
s = { share = 'hit', interval = true }
whole = { share = 'hit', decimals = 0 }
parts = { split = "hit" }
mean = { mean = 'x', unit = "domains" }
empty = { share = 'hit', among = 'x > 5' }
some = { mean = 'x / (2 - x)' }
gap = { difference = ["parts.yes", "parts.no"] }
`

// compute runs the spec on rows of which n have x = 1, and the others x = 2.
func compute(t *testing.T, n, of int) *metrics.Metrics {
	t.Helper()
	fsys := fstest.MapFS{"data/r/report.toml": {Data: []byte(spec)}, "data/r/d.csv": {Data: fmt.Appendf(nil, "x,w\n1,%d\n2,%d\n", n, of-n)}}
	var problems diag.List
	s := reportspec.Read(fsys, "r", &problems)
	if problems.Failed() {
		t.Fatal(&problems)
	}
	result := engine.Compute(t.Context(), s, engine.Inputs{Site: fsys}, &problems)
	if problems.Failed() {
		t.Fatal(&problems)
	}
	return result.Metrics
}

func writer(lang string) Writer {
	plural := func(key string) *locale.Messages {
		forms := map[string]string{}
		for _, form := range locale.Forms {
			forms[form] = "{{.Count}} " + form
		}
		return locale.NewMessages(lang, []locale.Message{{Key: key, Forms: forms, Plural: true}})
	}
	l := locale.New(lang, "")
	l.Interface = plural("units.points")
	return Writer{Locale: l, Units: plural("units.domains")}
}

func show(lang string, m *metrics.Metrics, earlier history.Releases, markdown string) (rich.Text, string) {
	var problems diag.List
	w := writer(lang)
	text := prose.ParseInline(markdown, diag.Pos{}).Text(prose.Context{Locale: w.Locale, Quote: w.InReport(m, earlier, m.Version), Problems: &problems}, true)
	return text, problems.String()
}

func TestNumbers(t *testing.T) {
	for _, c := range []struct {
		lang           string
		n, of          int
		markdown, want string
	}{
		{"en", 23, 80, "{{s}}", "28.8%"},
		{"en", 1, 16, "{{s}}", "6.3%"},
		{"en", 1, 3000, "{{s}} {{whole}}", "<0.1% <1%"},
		{"en", 2999, 3000, "{{s}} {{whole}}", ">99.9% >99%"},
		{"en", 1, 100000, "{{s interval}}", "<0.1%"},
		{"en", 1, 3000, "{{s interval}}", "<0.1–0.2%"},
		{"en", 0, 100000, "{{s interval}}", "0.0–<0.1%"},
		{"en", 2999, 3000, "{{s interval}}", "99.8–>99.9%"},
		{"en", 100000, 100000, "{{s interval}}", ">99.9–100.0%"},
		{"en", 50001, 100000, "{{gap}}", "<0.1"},
		{"de", 49999, 100000, "{{gap}}", ">−0,1"},
		{"ar", 50001, 100000, "{{gap domains}}", "<0.1 other"},
		{"en", 1, 2, "{{gap}}", "0.0"},
		{"en", 1, 2000, "{{s}}", "0.1%"},
		{"en", 0, 3000, "{{s}} {{parts.no}}", "0.0% 100.0%"},
		{"en", 261, 891, "{{s n}}; {{s of}}; {{s fraction}}; {{s full}}; {{s interval}}", "261; 891; 261/891; 29.3% (261/891); 26.4–32.4%"},
		{"de", 1, 3000, "{{s full}}", "<0,1\u00a0% (1/3.000)"},
		{"en", 1, 2, "{{mean domains}}; {{s n domains}}; {{s of domains}}", "1.5 other; 1 one; 2 other"},
		{"en", 151, 152, "{{some full}}; {{some fraction}}; {{mean full}}", "1.0 (n\u00a0=\u00a0151); 151/152; 1.0 (n\u00a0=\u00a0152)"},
		{"fr", 1, 2, "{{mean domains}}", "1,5 one"},
		{"en", 999, 1000, "{{mean domains}}", "1.0 other"},
		{"ar", 0, 1, "{{s n domains}}، {{s of domains}}", "0 zero، 1 one"},
		{"ar", 2, 106, "{{s n domains}}، {{s of domains}}", "2 two، 106 few"},
		{"ar", 891, 1000, "{{s n domains}}، {{s of domains}}", "891 many، 1,000 other"},
		{"en", 1, 4, "{{gap}} {{empty n}} {{PARTS.Yes}}", "−50.0 0 25.0%"},
		{"zh", 1, 4, "{{facts.day}} {{facts.list}} {{facts.timeout domains}}", "2026年1月2日 <R&D> 1 other"},
		{"en", 1, 4, "{{dataset.rows}} {{dataset.columns}} {{report.version}} {{report.date}}", "2 2 1.1 November 9, 2026"},
	} {
		if got, problems := show(c.lang, compute(t, c.n, c.of), nil, c.markdown); got.String() != c.want || problems != "" {
			t.Errorf("%v: got %s %s", c, got, problems)
		}
	}
}

func TestMarkup(t *testing.T) {
	m, old := compute(t, 1, 3000), compute(t, 1, 4)
	earlier := history.Releases{{Major: 1}: {Metrics: old, Languages: []string{"en"}}}
	for _, c := range [][3]string{
		{"en", "{{s}}", `<a class="n" href="#figure-s"><data value="0.0">&lt;0.1%</data></a>`},
		{"ar", "{{s full}}", `<a class="n" href="#figure-s"><data value="0.0"><bdi dir="ltr">&lt;0.1% (1/3,000)</bdi></data></a>`},
		{"en", "{{facts.list}}", `<a class="n" href="#fact-list"><data value="&lt;R&amp;D&gt;">&lt;R&amp;D&gt;</data></a>`},
		{"en", "{{s@1.0}}", `<a class="n" href="../v1.0/#figure-s"><data value="25.0">25.0%</data></a>`},
		{"zh", "{{s@1.0}}", `<data value="25.0">25.0%</data>`},
	} {
		if got, problems := show(c[0], m, earlier, c[1]); string(got.HTML) != c[2] || problems != "" {
			t.Errorf("%v: got %s %s", c, got.HTML, problems)
		}
	}
}

func TestMistakes(t *testing.T) {
	m, earlier := compute(t, 1, 4), history.Releases{{Major: 1}: {}}
	for markdown, want := range map[string]string{
		"{{meen}}": `unknown figure "meen"; did you mean "mean"?`, "{{parts}}": "write an address such as parts.yes", "{{parts.yse}}": `did you mean "yes"?`,
		"{{empty}}": "its base is empty", "{{gap n}}": "has only a value", "{{whole interval}}": "has no interval",
		"{{s ful}}": `did you mean "full"?`, "{{s domains}}": "takes no unit", "{{s n domain}}": `did you mean "domains"?`,
		"{{facts.yaer}}": `did you mean "year"?`, "{{facts}}": "unknown fact", "{{facts.year n}}": "is not a figure", "{{facts.day domains}}": "is not a number",
		"{{s@0.9}}": `unknown release "0.9"`, "{{s@1.0}}": "was withdrawn", "{{other:s}}": "name the version",
	} {
		if _, got := show("en", m, earlier, markdown); !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %s", markdown, got, want)
		}
	}
}

func TestMeasured(t *testing.T) {
	m := compute(t, 1, 2)
	for name, want := range map[string]string{"s": "50.0%", "mean": "1.5 other", "gap": "0.0 other", "empty": Dash} {
		if got, err := writer("en").ValueWithUnit(m.Figures[name], m.Figures[name].Cells[0]); got.String() != want || err != nil {
			t.Errorf("%s: got %s, %v", name, got, err)
		}
	}
}

func TestHistoryOrder(t *testing.T) {
	nine, ten := new(metrics.Metrics), new(metrics.Metrics)
	h := history.Releases{{Major: 1, Minor: 9}: {Metrics: nine}, {Major: 1, Minor: 10}: {Metrics: ten}, {Major: 1, Minor: 11}: {}}
	if h.Before(metrics.Version{Major: 2}) != ten || h.Before(metrics.Version{Major: 1, Minor: 10}) != nine || h.Before(metrics.Version{Major: 1}) != nil {
		t.Errorf("wrong order among %v", h.Versions())
	}
}
