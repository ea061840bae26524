package exhibit

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/text/prose"
)

func crosstabs(t *testing.T, lang string) Maker {
	data := "id,town,age,cycles,km\n"
	for i := range 120 {
		north, old := i < 60, i%2 == 0
		cycles := map[bool]string{true: "yes", false: "no"}[north && i%5 > 0 || !north && i%4 == 0]
		data += fmt.Sprintf("%d,%s,%d,%s,%d\n", i, map[bool]string{true: "North", false: "South"}[north], map[bool]int{true: 50, false: 20}[old], cycles, 1+i%3)
	}
	return makerOn(t, data, lang, "1.0", `ages = { bins = "age", from = [18, 40] }
lengths = { values = "km", order = [1, 2, 3], nets = { far = [2, 3] } }
cuts = { banner = ["towns", "ages"] }
[figures]
rate = { share = 'cyclist', by = "cuts", compare = true, decimals = 0, chart.sort = "ascending" }
plain = { share = 'cyclist', by = "towns", compare = true, interval = true }
trips = { split = "lengths", by = "cuts", among = 'cyclist', decimals = 0, chart.kind = "stacked" }
three = { split = "cyclist", by = ["ages", "towns"], decimals = 0 }
odds = { logistic = 'cyclist', terms = ["ages", "km", "towns"], reference = { ages = 40 } }
line = { linear = 'km', terms = ["towns", "cyclist"] }
test = { association = ["cyclist", "ages"] }
gap = { difference = ["plain.North", "plain.South"], interval = true }
`, `names = { ages = "Age", km = "Distance" }`)
}

func TestTablesOfBannersAndModels(t *testing.T) {
	x := crosstabs(t, "en")
	for names, want := range map[string]string{
		"rate": `
Figure ^ | All ^ | town >2 | Age >2
North (A) | South (B) | 18–39 (C) | 40+ (D)
Share | 53% | 80% B | 25% | 40% | 65% C
Base (n) | 120 | 60 | 60 | 60 | 60`,
		"plain": `
town | Share | Count / denominator | 95% interval
North (A) | 80.0% B | 48/60 | 68.2–88.2%
South (B) | 25.0% | 15/60 | 15.8–37.2%`,
		"rate trips": `
Figure ^ | All ^ | town >2 | Age >2
North (A) | South (B) | 18–39 (C) | 40+ (D)
RATE | 53% (63/120) | 80% B (48/60) | 25% (15/60) | 40% (24/60) | 65% C (39/60)
TRIPS >6
1 | 33% | 33% | 33% | 33% | 33%
2 | 33% | 33% | 33% | 33% | 33%
3 | 33% | 33% | 33% | 33% | 33%
far | 67% | 67% | 67% | 67% | 67%
Base (n) | 63 | 48 | 15 | 24 | 39`,
		"odds": `
Factor | Odds ratio | 95% interval | p-value
Age >4
18–39 | 0.21 | 0.08–0.56 | 0.002
40+ | reference |  | 
Distance for each unit more | 1.00 | 0.58–1.74 | 1.000
town >4
North | reference |  | 
South | 0.06 | 0.02–0.16 | <0.001
Baseline (intercept) | 10.65 | 2.43–46.72 | 0.002
Base (n) | 120 |  | `,
		"odds line": `
Factor | ODDS Odds ratio | LINE Coefficient
Age >3
18–39 | 0.21 [0.08–0.56] p = 0.002 | —
40+ | reference | —
Distance for each unit more | 1.00 [0.58–1.74] p = 1.000 | —
town >3
North | reference | reference
South | 0.06 [0.02–0.16] p < 0.001 | 0.00 [−0.36 – 0.36] p = 1.000
cyclist >3
No | — | reference
Yes | — | 0.00 [−0.36 – 0.36] p = 1.000
Baseline (intercept) | 10.65 [2.43–46.72] p = 0.002 | 2.00 [1.64–2.36] p < 0.001
Base (n) | 120 | 120`,
		"test gap": `
Figure | Value | p-value | Rows | 95% interval | Degrees of freedom
TEST | 7.52 | 0.006 | 120 | — | 1
GAP | 55.0 points | <0.001 |  | 39.9–70.1 | `,
	} {
		l, err := x.Listing(addresses(strings.Fields(names)...))
		if err != nil {
			t.Fatal(err)
		}
		same(t, written(l.Table), want)
		if note := l.Note.String(); strings.Count(note, "not what causes what") != min(1, strings.Count(names, "odds")) {
			t.Errorf("the note under %s is: %s", names, note)
		}
	}
}

func TestChartsOfBannersAndModels(t *testing.T) {
	x := crosstabs(t, "en")
	for name, want := range map[string]string{
		"rate":  "bars: /All town/South town/North Age/18–39 Age/40+; 1 series, 0 panels, log false",
		"trips": "stacked: /All town/North town/South Age/18–39 Age/40+; 3 series, 0 panels, log false",
		"three": "bars: /North /South; 2 series, 2 panels, log false",
		"odds":  "dots: Age/18–39 Age/40+ /Distance town/North town/South; 1 series, 0 panels, log true",
		"line":  "dots: town/North town/South cyclist/No cyclist/Yes; 1 series, 0 panels, log false",
	} {
		p, err := x.Plot(metrics.Address{name})
		if err != nil {
			t.Fatal(err)
		}
		got := p.Chart.Kind + ":"
		for _, c := range p.Chart.Categories {
			got += " " + c.Section + "/" + cmp.Or(c.Short, c.Label)
		}
		same(t, rich.Plain(got).String()+fmt.Sprintf("; %d series, %d panels, log %t", len(p.Chart.Series), len(p.Chart.Facets), p.Chart.Log), want)
	}
}

func TestFormsOfTests(t *testing.T) {
	x := crosstabs(t, "en")
	x.Member = func(_ *metrics.Metrics, group, key string) rich.Text { return x.MemberLabel(group, key) }
	for written, want := range map[string]string{
		"gap p": "p < 0.001", "odds.km p": "p = 1.000", "test df": "1", "gap margin": "15.1", "plain.North margin": "10.0", "odds.km full": "1.00 (n = 120)",
		"odds.km margin": "lie at different distances", "rate.all margin": "has no interval", "plain.North p": "has no p", "odds.ages:40 ": "the other members of ages are compared with it",
		"rate highest": "town: North", "trips.all highest": "are both 33",
	} {
		address, form, _ := strings.Cut(written, " ")
		value, err := x.Reference(x.Metrics, prose.Ref{Address: strings.Split(address, "."), Form: form})
		if got := strings.ReplaceAll(value.Text.String(), "\u00a0", " "); got != want && !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s gives %q, %v; want %q", written, got, err, want)
		}
	}
}

func TestTestsAreExplainedInEveryLanguage(t *testing.T) {
	for _, lang := range strings.Fields("en zh zh-Hant ja ar de es fr pt") {
		x := crosstabs(t, lang)
		all := entries(x)
		for key, text := range map[string]rich.Text{
			"test.letters": all["rate"].Table.Note, "test.p": all["odds"].Table.Note, "model.logistic": all["odds"].Note, "test.chi_square": all["test"].Note,
		} {
			if !strings.Contains(text.String(), x.Say(key).String()) {
				t.Errorf("%s: %q lacks %s", lang, text, key)
			}
		}
	}
}
