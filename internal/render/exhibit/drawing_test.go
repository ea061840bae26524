package exhibit

import (
	"fmt"
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/base/rich"
)

const datedRows = `id,town,cycles,day,month,km
a,North,yes,2024-11-01,Nov,2.01
b,South,no,2024-12-15,Dec,2.04
c,North,no,2025-02-03,Feb,2.01
d,East,yes,2025-02-10,Feb,0
`

func plot(t *testing.T, lang, figure string) *Plot {
	t.Helper()
	spec := `months = { periods = 'date(day)', step = "month" }
days = { periods = 'date(day)', step = "day" }
listed = { values = "month", order = ["Nov", "Dec", "Feb"] }
seasons = { periods = 'date(day)', step = "month_of_year" }
named = { values = "month" }
[figures]
size = { count = 'True', by = "towns" }
f = { ` + figure + " }"
	p, err := makerOn(t, datedRows, lang, "1.0", spec, "").Plot(addresses("f")[0])
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// outline lists a chart's categories and series, with the muted ones in brackets.
func outline(p *Plot) string {
	var names []string
	add := func(label string, muted bool) {
		names = append(names, map[bool]string{true: "(" + label + ")", false: label}[muted])
	}
	for _, c := range p.Chart.Categories {
		add(c.Label, c.Muted)
	}
	names = append(names, "×")
	for _, s := range p.Chart.Series {
		add(s.Label, s.Muted)
	}
	return strings.TrimSpace(strings.Join(names, " "))
}

func TestWhatGoesWhere(t *testing.T) {
	for figure, want := range map[string]string{
		`count = 'True', by = "named", chart.kind = "lines"`:                                                    "Feb Nov Dec ×",
		`count = 'True', by = ["towns", "months"], chart.kind = "lines"`:                                        "November 2024 December 2024 January 2025 February 2025† × East North South",
		`count = 'True', by = ["named", "towns"], chart.x = "towns"`:                                            "East North South × Feb Nov Dec",
		`split = "months", by = "towns", chart = { kind = "stacked", only = ["2024-11", "2025-02"] }`:           "East North South × November 2024 February 2025",
		`sum = 'km', by = ["listed", "towns"], chart = { kind = "area", sort = "ascending" }`:                   "Nov Dec Feb × East North South",
		`split = "towns", chart.kind = "stacked"`:                                                               "× East North South",
		`mean = 'km', by = "towns", chart = { sort = "descending", limit = 1, highlight = "east" }`:             "(South) East ×",
		`sum = 'km', by = ["named", "towns"], chart = { kind = "lines", sort = "descending", limit = 2 }`:       "Feb Nov Dec × South North",
		`sum = 'km', by = ["named", "towns"], chart = { kind = "lines", highlight = "North" }`:                  "Feb Nov Dec × (East) North (South)",
		`sum = 'km', by = ["named", "towns"], chart = { kind = "columns", panels = true, highlight = ["Nov"] }`: "(Feb) Nov (Dec) × East North South",
	} {
		same(t, outline(plot(t, "en", figure)), want)
	}
}

func TestAChartFollowsTheOrderOfOnly(t *testing.T) {
	for figure, want := range map[string]string{
		`split = "towns", chart.only = ["south", "East"]`:                                  "South East ×",
		`split = "towns", chart = { kind = "stacked", only = ["South", "East", "North"] }`: "× South East North",
		`split = "towns", by = "listed", chart.only = ["South", "East"]`:                   "Nov Dec Feb × South East",
		`split = "towns", chart = { only = ["North", "South"], sort = "ascending" }`:       "South North ×",
		`split = "months", chart = { kind = "columns", only = ["2024-12", "2024-11"] }`:    "November 2024 December 2024 ×",
	} {
		same(t, outline(plot(t, "en", figure)), want)
	}
	same(t, written(plot(t, "en", `split = "towns", chart.only = ["South", "East"]`).Table), written(plot(t, "en", `split = "towns"`).Table))
}

func TestExactValuesDecideTheOrder(t *testing.T) {
	p := plot(t, "en", `mean = 'km', by = "towns", chart = { sort = "descending", limit = 2 }`)
	same(t, drawn(p), "bars; n = 1–2 · V; []\n: South=2.04[2.0] North=2.01[2.0]")
	same(t, p.Chart.Describe(p.Chart.Kind), "Bar chart. The chart shows 2 of 3; the table has all. The highest value is 2.0 (South) and the lowest is 2.0 (North). The table gives every value.")
	same(t, written(p.Table), "\ntown | Mean | Rows\nSouth | 2.0 | 1\nNorth | 2.0 | 2\nEast | 0.0 | 1")
}

func TestLimitCountsAllThatTheTableHas(t *testing.T) {
	p := plot(t, "en", `split = "towns", chart = { only = ["East", "North"], sort = "descending", limit = 1, counts = false }`)
	same(t, p.Note.String()+written(p.Table), "The chart shows 1 of 3; the table has all.\ntown | Share\nNorth | 50.0%\nEast | 25.0%\nSouth | 25.0%")
}

func TestTableHasTheAxisDownItsSide(t *testing.T) {
	p := plot(t, "en", `split = "named", by = "cyclist", chart = { x = "named", counts = false }`)
	same(t, written(p.Table), "\nmonth ^ | cyclist >2\nYes | No\nFeb | 50.0% | 50.0%\nNov | 50.0% | 0.0%\nDec | 0.0% | 50.0%")
	same(t, drawn(p), "bars; n = 2 · V; []\nYes: Feb=50[50.0%] Nov=50[50.0%] Dec=0[0.0%]\nNo: Feb=50[50.0%] Nov=0[0.0%] Dec=50[50.0%]")
	if !strings.Contains(string(p.CSV), "f.yes.Nov,F,Yes,Nov,50.0,1,2,") {
		t.Errorf("the file is\n%s", p.CSV)
	}
}

func TestPanelsHaveALimit(t *testing.T) {
	const spec = `days = { periods = 'date(day)', step = "day", from = 2024-01-01 }
[figures]
f = { count = 'True', by = ["towns", "days"], chart = { x = "towns", panels = true } }`
	_, err := makerOn(t, datedRows, "en", "1.0", spec, "").Plot(addresses("f")[0])
	if err == nil || !strings.Contains(err.Error(), "407 panels") {
		t.Errorf("got %v", err)
	}
}

func TestLongTablesAreFolded(t *testing.T) {
	for figure, want := range map[string]bool{`"days"`: true, `"days", chart.table = "open"`: false, `"months"`: false, `"months", chart.table = "folded"`: true} {
		if got := plot(t, "en", "count = 'True', by = "+figure).Folded; got != want {
			t.Errorf("by %s: folded is %v", figure, got)
		}
	}
}

func TestRulersNameRoundDates(t *testing.T) {
	for lang, want := range map[string]string{
		"en": "Nov 4 2024 +3 … Feb 10 2025 +101; Nov 4 2024 +3 … Feb 10 2025 +101; Nov 2024 +0 … Feb 2025 +92; Nov 2024 +0 … Jan 2025 +61",
		"zh": "11月4日 2024 +3 … 2月10日 2025 +101; 11月4日 2024 +3 … 2月10日 2025 +101; 11月 2024 +0 … 2月 2025 +92; 11月 2024 +0 … 1月 2025 +61",
	} {
		c := plot(t, lang, `count = 'True', by = "days", chart.kind = "lines"`).Chart
		var rulers []string
		for _, r := range c.Rulers {
			if r != nil {
				first, last, start := r[0], r[len(r)-1], c.Categories[0].Position
				rulers = append(rulers, fmt.Sprintf("%s %s %+g … %s %s %+g", first.Label, first.Detail, first.Position-start, last.Label, last.Detail, last.Position-start))
			}
		}
		same(t, rich.Plain(strings.Join(rulers, "; ")).String(), want)
	}
	for figure, want := range map[string]bool{
		`count = 'True', by = "towns", chart.kind = "columns"`:               false,
		`split = "seasons", chart = { kind = "columns", only = [1, 3, 5] }`:  true,
		`split = "seasons", chart = { kind = "columns", only = [1, 2, 12] }`: false, // a notch would stand under another month
		`split = "seasons", chart = { kind = "lines", only = [1, 2, 12] }`:   true,
	} {
		if rulers := plot(t, "en", figure).Chart.Rulers; (rulers != nil) != want {
			t.Errorf("%s has the rulers %v", figure, rulers)
		}
	}
}

func TestScatterNamesWhatALogarithmicAxisLeavesOut(t *testing.T) {
	p := plot(t, "en", `mean = 'km', by = "towns", chart = { kind = "scatter", against = "size", log = true }`)
	same(t, p.Note.String(), "The chart shows 2 of 3; the table has all. Left out, since a logarithmic axis cannot show zero or less: East.")
	same(t, written(p.Table), "\ntown | F | SIZE\nEast | 0.0 (n = 1) | 1\nNorth | 2.0 (n = 2) | 2\nSouth | 2.0 (n = 1) | 1")
	if values := p.Chart.Series[0].Values; !values[0].Missing || values[1].Across != 2 || p.Chart.Across.Title != "SIZE (logarithmic scale)" {
		t.Errorf("got %+v", p.Chart)
	}
	if p := plot(t, "en", `mean = 'km', by = "towns", chart = { kind = "scatter", against = "size", log = "x" }`); !p.Note.IsZero() {
		t.Errorf("with a plain upright axis, the note is %s", p.Note)
	}
}

func TestScatterSaysWhatItsCountsAndAxesAreOf(t *testing.T) {
	x := maker(t, "en", "1.0", `[figures]
age = { mean = 'age', by = "towns" }
km = { mean = 'km', by = "towns", chart = { kind = "scatter", against = "age" } }
oldest = { median = 'age', by = "towns", chart = { kind = "scatter", against = "age" } }
riders = { mean = 'age', by = "towns", among = 'cyclist', chart = { kind = "scatter", against = "age" } }
all = { mean = 'age', by = "towns", chart = { kind = "scatter", against = "riders" } }
old = { split = "cyclist", by = "towns", among = 'age > 20' }
yes = { split = "cyclist", by = "towns", chart = { kind = "scatter", against = "old", only = ["yes"] } }`, "")
	plot := func(name string) *Plot {
		p, err := x.Plot(addresses(name)[0])
		if err != nil {
			t.Fatal(err)
		}
		return p
	}
	stamp := func(name string) string { return strings.ReplaceAll(plot(name).Chart.Stamp, "\u00a0", " ") }
	same(t, stamp("km"), "KM: n = 1–2 · AGE: n = 1–3 · V")
	same(t, stamp("oldest"), "n = 1–3 · V")
	same(t, plot("all").Note.String(), "The chart shows 2 of 3; the table has all. Left out, for lack of one of the two values: =East.")
	same(t, plot("riders").Note.String(), "Left out, for lack of one of the two values: =East.")
	c := plot("yes").Chart
	same(t, c.ValueTitle+" | "+c.Across.Title, "YES: cyclist: Yes | OLD: cyclist: Yes")
	if want := "shows YES: cyclist: Yes, and the horizontal axis OLD: cyclist: Yes."; !strings.Contains(c.Describe(c.Kind), want) {
		t.Errorf("the description is %s", c.Describe(c.Kind))
	}
}

func TestMapNamesMembersWithoutAShape(t *testing.T) {
	p := plot(t, "en", `mean = 'km', by = "towns", chart = { kind = "map", shapes = "towns.geojson", match = "id" }`)
	same(t, p.Note.String(), "Not on the map, for lack of a shape: East.")
	same(t, written(p.Table), "\ntown | Mean | Rows\nEast | 0.0 | 1\n<b>Up</b> (North) | 2.0 | 2\nSouth | 2.0 | 1")
	same(t, p.Chart.Describe(p.Chart.Kind), "Map. The highest value is 2.0 (South) and the lowest is 2.0 (<b>Up</b> (North)). The table gives every value.")
	var shapes []string
	for _, s := range p.Chart.Shapes {
		shapes = append(shapes, fmt.Sprint(s.Category, s.Name))
	}
	same(t, strings.Join(shapes, " "), "1<b>Up</b> 2South -1")
}

func TestNotesExplainGapsAndPartialPeriods(t *testing.T) {
	p := plot(t, "en", `mean = 'km', by = "months", interval = true, chart.kind = "lines"`)
	if want := "part of this period. It has a hollow marker. "; !strings.Contains(p.Note.String(), want) {
		t.Errorf("the note is %s", p.Note)
	}
	p = plot(t, "en", `sum = 'km', by = ["months", "towns"], chart.kind = "area"`)
	same(t, p.Note.String(), "†\u00a0The data covers only part of this period. It is drawn faintly. A part without a value is left out of its stack.")
}
