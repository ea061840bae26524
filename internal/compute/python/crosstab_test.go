package python

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/compute/engine"
	"github.com/imprint/imprint/internal/metrics"
)

// This file holds Go and Python together on banners, nets, letters, associations and models, to the last digit.

const pollGroups = `
[columns]
outlet = { separator = ";" }
[define]
old = 'age >= 50'
agrees = 'q1 >= 3'
decades = 'age / 10'
[groups]
sexes = { values = "sex", order = ["f", "m"], standard = { f = 51, m = 49 } }
ages = { bins = 'age', from = [0, 35, 60] }
towns = { values = "town", nets = { north = ["Ash", "Elm"] } }
jobs = { values = "job", other = "Else", min_rows = 12, nets = { rest = ["Else", "cook"], odd = ["job 1"] } }
sizes = { values = "size" }
uses = { members = [{ key = "tv", when = '"tv" in outlet' }, { key = "web", when = '"web" in outlet' }] }
outlets = { values = "outlet", nets = { any = ["tv", "web"] } }
items = { columns = "q*" }
scale = { values = "items", order = [1, 2, 3, 4], nets = { top = [3, 4] } }
first = { values = "q1", order = [1, 2, 3, 4, 5], nets = { top = [3, 4], low = [1] } }
years = { periods = 'date(day)', step = "year" }
months = { periods = 'date(day)', step = "month_of_year" }
cuts = { banner = ["sexes", "AGES", "old"] }
places = { banner = ["towns", "jobs", "sizes", "uses"] }
[figures]
`

// poll returns the files of a random report without its figures.
func (g *generator) poll() files {
	blank := func(cell any) string { return map[bool]string{false: fmt.Sprint(cell)}[g.oneIn(30)] }
	data := "w,times,stratum,psu,kept,sex,age,town,job,size,outlet,day,q1,q2,income,visits,stay,smokes\n"
	for range pick(g, 25, 150, 400, 400) {
		sex, age := g.IntN(2), 18+g.IntN(70)
		answer := func() string { return blank(1 + min(g.IntN(3+sex)+age/70, 3)) }
		data += strings.Join([]string{
			pick(g, "1", "0.25", "0", fmt.Sprint(0.1+g.Float64()), "1.7", "2"), pick(g, "1", "1", "2", "3", "0"), fmt.Sprint(g.IntN(3)), fmt.Sprint(g.IntN(9)),
			pick(g, "1", "1", "1", "1", "0"), "fm"[sex : sex+1], blank(age), pick(g, "Ash", "ash", "Elm", "Fir", "Fir"),
			blank(pick(g, "cook", "nurse", "nurse", fmt.Sprint("job ", g.IntN(20)))), pick(g, "10 to 19", "5 to 9", "under 5"), blank(pick(g, "tv", "web", "tv;web", "radio")),
			fmt.Sprintf("202%d-0%d-15", g.IntN(2), 2+g.IntN(3)), answer(), answer(), blank(fmt.Sprintf("%.2f", 1e4+float64(90*age+900*sex)+2e3*g.NormFloat64())),
			blank(g.IntN(2 + age/20)), fmt.Sprint(1 + float64(g.IntN(20))/4), pick(g, "0", "1"),
		}, ",") + "\n"
	}
	publish := pick(g, "'file'", "'used'", "'figures'", "'figures'\nmin_count = 3")
	design := pick(g, "", "weight = 'times'\n", "survey = { weight = 'w' }\n", "survey = { weight = 'w', strata = 'stratum' }\n",
		"survey = { weight = 'w', strata = 'stratum', cluster = 'psu' }\n")
	return files{"data/r/d.csv": data, "data/r/report.toml": "version = '1.0'\ndate = 2026-01-02\nauthors = ['A']\n[dataset]\nfile = 'd.csv'\n" +
		"license = 'CC0-1.0'\ncredit = 'Synthetic.'\npublish = " + publish + "\n" + design + pick(g, "", "where = 'kept == 1'\n") + pick(g, "", "", "min_base = 20\n") + pollGroups}
}

func (g *generator) pollFigure() string {
	some := func(least, most int, names ...string) string {
		g.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
		return "['" + strings.Join(names[:least+g.IntN(1+most-least)], "', '") + "']"
	}
	by := func(most int) string {
		return ", by = " + some(1, most, "cuts", "cuts", "places", "sexes", "towns", "uses", "outlets", "years", "months", "first")
	}
	tested := pick(g, "", ", compare = true", ", compare = true") + pick(g, "", "", ", interval = true")
	counted, within := tested+pick(g, ", blanks = 'no'", ", blanks = 'exclude'"), pick(g, "", "", ", by = 'sexes'", ", by = 'cuts'")
	terms := ", terms = " + some(1, 4, "ages", "towns", "jobs", "sizes", "first", "years", "old", "decades", "smokes", "stay") + within + ", decimals = 20"
	return pick(g,
		"share = 'agrees'"+by(3)+counted, "share = 'first[\"top\"] and count(outlets) < 2', standardize = 'sexes'"+by(1)+counted,
		"split = "+pick(g, "'first'", "'outlets'", "'cuts'", "'jobs'")+by(2)+counted, "mean = 'income'"+by(2)+tested,
		"split = 'scale', by = "+pick(g, "['items', 'cuts']", "['cuts', 'items']", "['sexes', 'items']")+counted,
		pick(g, "sum", "sd", "mean")+" = 'q1'"+by(1), "linear = 'q1'"+terms, "logistic = 'agrees', terms = ['q2', 'smokes', 'sexes']", "count = 'True'"+by(3), "size = 'first'"+by(1),
		"association = "+some(2, 2, "sexes", "ages", "towns", "jobs", "first", "agrees")+within+", decimals = 20",
		"association = ['scale', 'sexes'], by = 'items'",
		"linear = 'income'"+terms, "logistic = 'agrees'"+terms, "poisson = 'visits'"+pick(g, "", ", exposure = 'stay'")+terms,
		"logistic = 'items > 2', by = 'items', terms = ['OLD', 'towns', 'age'], reference = { old = 'yes', Towns = 'fir' }",
		"linear = 'income', by = 'items', terms = ['items', 'sexes']",
	) + pick(g, "", "", ", among = 'age > 21'")
}

func TestAgreeOnPolls(t *testing.T) {
	t.Parallel()
	genre{
		stream: 32, data: (*generator).poll, sizes: []int{2, 4, 7}, figure: (*generator).pollFigure,
		observe: observePoll, features: pollFeatures,
		calc: func(g *generator, m *metrics.Metrics) string {
			text, _ := calculator{g, m}.grid(g.IntN(2))
			name := pick(g, m.Order...)
			text = pick(g, text, text, "p("+name+")", "max("+name+")", fmt.Sprintf("rank(%s, %q)", name, pick(g, append(m.Figures[name].Dimensions(), "")...)))
			return "calc = " + tomlText(text) + ", decimals = 20"
		},
	}.agree(t)
}

var pollFeatures = []string{
	"linear", "logistic", "poisson", "association", "survey linear", "survey logistic", "survey poisson", "survey association",
	"protected model", "association min_count", "letters", "survey letters", "protected letters", "three groups", "banner", "net", "calc of p",
}

func observePoll(m *metrics.Metrics, used map[string]bool) {
	note := func(feature string, seen bool) { used[feature] = used[feature] || seen }
	for _, f := range m.Figures {
		survey := map[bool]string{true: "survey "}[f.Weighted]
		for _, cell := range f.Cells {
			note(f.Measure+" "+string(cell.Reason), true)
			if cell.Value == nil {
				continue
			}
			note(survey+f.Measure, true)
			note(survey+"letters", len(cell.Above) > 0)
			note("protected letters", len(cell.Above) > 0 && f.MinCount > 0)
			note("protected model", f.IsModel() && f.MinCount > 0)
			note("three groups", len(cell.Key) == 3)
			note("banner", slices.Contains(cell.Key, "towns:north"))
			note("net", slices.Contains(cell.Key, "top"))
			note("calc of p", strings.HasPrefix(f.Definition.Calc, "p("))
		}
	}
}

// A scale's total is no number of people. So a small cell gives nothing away if it is all 0, or is of one row.
func TestAgreeOnTheSmallCellsOfAScale(t *testing.T) {
	t.Parallel()
	const spec = "[groups]\ngs = { values = 'g' }\n[figures]\na = { sum = 'x', by = ['gs', 'big'] }\n[define]\nbig = 'h == 1'"
	head, bundles := strings.Replace(specHead, `"file"`, `"figures"`, 1), map[string]files{}
	for _, few := range []string{"p,0,0\np,0,0\n", "p,0,3\n"} {
		data := "g,h,x\n" + few + strings.Repeat("p,1,1\np,1,2\nq,0,3\nq,0,0\nq,1,1\n", 20)
		bundle, m := files{"data/r/d.csv": data, "data/r/report.toml": head + spec}.released(t, engine.Inputs{})
		if cell, _ := m.Figures["a"].Cell([]string{"p", "no"}); !cell.Suppressed() {
			t.Errorf("the cell of %q is shown", few)
		}
		bundles[few] = bundle
	}
	agree(t, bundles)
}
