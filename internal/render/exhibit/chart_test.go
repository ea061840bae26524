package exhibit

import (
	"fmt"
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/base/rich"
)

// drawn shows what a chart is given, a series a line.
func drawn(p *Plot) string {
	c := p.Chart
	text := fmt.Sprintf("%s; %s; %v %s", c.Kind, c.Stamp, c.Colors, c.ValueTitle)
	for _, s := range c.Series {
		text = strings.TrimSpace(text) + "\n" + s.Label + ":"
		for i, v := range s.Values {
			text += fmt.Sprintf(" %s=%.4g[%s]", c.Categories[i].Label, v.Number, strings.TrimSpace(v.Label+" "+v.Detail))
		}
	}
	return strings.ReplaceAll(rich.Plain(text).String(), "\u00a0", " ")
}

const chartSpec = `ages = { bins = "age", from = [10, 30, 90] }
sides = { each = "side.csv", when = 'town == each.name', attributes = ["coast"] }
[figures]
sorted = { share = 'cyclist', by = "towns", chart = { sort = "descending" } }
tied = { split = "cyclist", chart = { sort = "ascending" } }
gap = { mean = 'km', by = "ages", chart = { sort = "ascending" } }
counts = { split = "towns", chart = { kind = "columns", show = "n" } }
one = { split = "cyclist", by = "towns", chart = { only = ["yes"] } }
grouped = { split = "cyclist", by = "sides" }
square = { split = ["cyclist", "sides"] }
coloured = { split = "sides", chart = { color = "coast" } }
line = { share = 'cyclist', by = "ages", interval = true, chart = { kind = "lines" } }
single = { count = 'cyclist' }
`

func TestPlots(t *testing.T) {
	x := maker(t, "en", "1.0", chartSpec, `scope = "S"`)
	for name, want := range map[string]string{
		"sorted":   "bars; n = 1–3 · S · V; []\n: North=66.67[66.7% (2/3)] South=50[50.0% (1/2)] =East=0[0.0% (0/1)]",
		"tied":     "bars; n = 6 · S · V; []\n: Yes=50[50.0% (3/6)] No=50[50.0% (3/6)]",
		"gap":      "bars; n = 1–4 · S · V; []\n: 30–89=1[1.0] 10–29=1.5[1.5] 90+=0[—]",
		"counts":   "columns; n = 6 · S · V; []\n: =East=1[1 (16.7%)] North=3[3 (50.0%)] South=2[2 (33.3%)]",
		"one":      "bars; n = 1–3 · S · V; [] cyclist: Yes\n: =East=0[0.0% (0/1)] North=66.67[66.7% (2/3)] South=50[50.0% (1/2)]",
		"grouped":  "bars; n = 2–3 · S · V; []\nYes: North=66.67[66.7% (2/3)] South=50[50.0% (1/2)]\nNo: North=33.33[33.3% (1/3)] South=50[50.0% (1/2)]",
		"square":   "matrix; n = 6 · S · V; []\nNorth: Yes=33.33[33.3% (2/6)] No=16.67[16.7% (1/6)]\nSouth: Yes=16.67[16.7% (1/6)] No=16.67[16.7% (1/6)]",
		"coloured": "bars; n = 6 · S · V; [no yes]\n: North=50[50.0% (3/6)] South=33.33[33.3% (2/6)]",
		"single":   "bars; n = 6 · S · V; []\n: SINGLE=3[3]",
	} {
		p, err := x.Plot(addresses(name)[0])
		if err != nil {
			t.Fatal(err)
		}
		same(t, drawn(p), want)
		if _, err := p.Chart.Draw(340); err != nil {
			t.Error(err)
		}
	}
}

func TestTableFollowsTheChartAndKeepsAllCells(t *testing.T) {
	x := maker(t, "en", "1.0", chartSpec, "")
	sorted, _ := x.Plot(addresses("sorted")[0])
	same(t, written(sorted.Table), "\ntown | Share | Count / denominator\nNorth | 66.7% | 2/3\nSouth | 50.0% | 1/2\n=East | 0.0% | 0/1")
	same(t, sorted.Chart.Describe(sorted.Chart.Kind), "Bar chart. The highest value is 66.7% (North) and the lowest is 0.0% (=East). The table gives every value.")
	if one, _ := x.Plot(addresses("one")[0]); one.Table.Width() != 3 {
		t.Errorf("only took a column from the table:%s", written(one.Table))
	}
}

func TestLines(t *testing.T) {
	p, _ := maker(t, "en", "1.0", chartSpec, "").Plot(addresses("line")[0])
	first, last := p.Chart.Series[0].Values[0], p.Chart.Series[0].Values[2]
	if !p.Chart.Numeric || p.Chart.Categories[2].Position != 90 || !first.Interval || first.Low != 9.5 || first.High != 90.5 || !last.Missing {
		t.Errorf("got %+v", p.Chart)
	}
	same(t, p.Note.String(), "Whiskers show 95% Wilson intervals.")
}

func TestArabicRangesAreIsolated(t *testing.T) {
	p, _ := maker(t, "ar", "1.0", chartSpec, "").Plot(addresses("line")[0])
	same(t, p.Chart.Categories[0].Label+p.Chart.Tick("20"), "\u206610–29\u2069\u206620%\u2069")
	same(t, string(p.Table.Body[2][0].Text.HTML), `<bdi dir="ltr">90+</bdi>`)
}
