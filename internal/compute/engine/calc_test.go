package engine

import (
	"fmt"
	"strings"
	"testing"
)

// The percentile, r and the bounds were computed with Python's statistics module.
func TestPercentileRateCorrelationAndInterval(t *testing.T) {
	report{data: "x,y\n1,2\n2,1\n4,7\n8,\n8.0,6\n", spec: `[figures]
		high = { percentile = 'x', at = 30 }
		kinds = { distinct = 'x + 0' }
		per = { rate = ['x', 'y'], per = 1000 }
		r = { correlation = ['x', 'y'], decimals = 4 }
		flat = { correlation = ['x', '1'] }
		middle = { mean = 'x', interval = true, decimals = 4 }`,
	}.wantCells(t, `
		high 2.4 (5/5)
		kinds 4 (5/5)
		per 937.5 (4/5)
		r 0.7315 (4/5)
		flat null (5/5)
		middle 4.6000 (5/5) [0.5195, 8.6805]`)
}

// panel takes lines 8 to 14, and leaves [figures] open. South has no value in 2002.
const panel = `[groups]
	years = { values = "year" }
	places = { values = "place" }
	[figures]
	f = { sum = 'x', by = ["places", "years"] }
	rows = { count = 'True', by = "years" }
	third = { share = 'year == 2001', interval = true }
`

const panelRows = "place,year,x\nNorth,2001,10\nNorth,2002,15\nNorth,2003,12\nSouth,2001,30\nSouth,2002,\nSouth,2003,12\n"

func TestCalc(t *testing.T) {
	for expression, want := range map[string]string{
		`f - previous(f, "years")`:             "[null 5.0 -3.0 null null null]",
		`running(f, "years")`:                  "[10.0 25.0 37.0 30.0 30.0 42.0]",
		`total(f, "places")`:                   "[40.0 15.0 24.0]",
		`f / at(f, years="2001") * 100`:        "[100.0 150.0 120.0 100.0 null 40.0]",
		`rows * f`:                             "[20.0 30.0 24.0 60.0 null 24.0]",
		`abs(f["north"]["2001"] - f["South"])`: "[20.0 null 2.0]",
		`third * 3`:                            "[100.0]",
		`max(f) - min(f)`:                      "[20.0]",
	} {
		var got []string
		for _, cell := range (report{data: panelRows, spec: panel + "c = { calc = '" + expression + "' }"}).metrics(t).Figures["c"].Cells {
			got = append(got, cell.String())
		}
		if fmt.Sprint(got) != want {
			t.Errorf("%s is %s, want %s", expression, got, want)
		}
	}
}

func TestClaims(t *testing.T) {
	for expression, want := range map[string]string{
		`f["North"]["2003"] < f["North"]["2002"]`:                  "true",
		`third > 33.3 and third * 3 == 100`:                        "true",
		`low(third) > 30 or not high(third) > 30`:                  "false",
		`highest(f["North"]) == "2002"`:                            "true",
		`lowest(at(f, years="2001")) == "South"`:                   "false",
		`highest(at(f, years="2003")) == "North"`:                  "null",
		`all(abs(f["North"] - previous(f["North"], "years")) > 2)`: "true",
		`all(f > 0)`:  "null",
		`all(f > 10)`: "false",
		`any(f > 20)`: "true",
	} {
		result, problems := report{data: panelRows, spec: panel + "[claims]\nc = '" + expression + "'"}.compute(t)
		if problems != "" {
			t.Fatal(problems)
		}
		got := "null"
		if holds := result.Metrics.Claims["c"].Holds; holds != nil {
			got = fmt.Sprint(*holds)
		}
		if got != want || (len(result.Refuted) == 0) != (want == "true") {
			t.Errorf("%s is %s, want %s; %d are refuted", expression, got, want, len(result.Refuted))
		}
	}
}

func TestProblemsOfCalcAndClaims(t *testing.T) {
	for spec, want := range map[string]string{
		"a = { calc = 'b + 1' }\nb = { calc = 'a' }":        `report.toml:16: a refers to itself (a → b → a)`,
		"a = { calc = 'rows / (rows - 2)' }":                `report.toml:15: remark: a.2001 divides by zero`,
		`a = { calc = 'rows + total(f, "years")' }`:         `report.toml:15: a figure by places cannot be matched with one by years`,
		`a = { calc = 'previous(rows, "year")' }`:           `report.toml:15: unknown group of the figure "year"; did you mean "years"?`,
		`a = { calc = 'rows[2001]' }`:                       `report.toml:15: a key needs quotes`,
		`a = { calc = 'x * 2' }`:                            `report.toml:15: x is a column, and only a figure can stand here`,
		"[claims]\nc = 'rows > 0'":                          `report.toml:16: the claim compares each member of years`,
		"[claims]\nc = 'third'":                             `report.toml:16: a number is not a condition`,
		"[claims]\nc = 'highest(f[\"North\"]) != \"2020\"'": `report.toml:16: unknown member of years "2020"`,
		"[claims]\nc = 'low(f[\"North\"][\"2001\"]) > 0'":   `report.toml:16: low and high need a figure with an interval`,
	} {
		report{data: panelRows, spec: panel + spec}.wantProblems(t, want)
	}
}

func TestMemberLostInsideATotal(t *testing.T) {
	const north = panel + "north = { sum = 'x', by = 'places', among = 'place == \"North\"' }\nboth = { sum = 'x', by = 'places' }\n"
	report{data: panelRows, spec: north + `a = { calc = 'total(north - both, "places")' }
		shown = { calc = 'north / both' }
		[claims]
		c = 'all(north >= both)'`,
	}.wantProblems(t, `report.toml:17: warning: a leaves out "South"`, `report.toml:20: warning: c leaves out "South"`)
}

// The means of A and B are both shown as 40.1, and C's as 10.0. Which of the first two is greater must not show.
func TestAClaimTellsNoOrderThatMinCountRoundsAway(t *testing.T) {
	shown := func(a, b string, minCount int) string {
		result, problems := report{data: repeated("town,km", "A,"+a+"*6", "B,"+b+"*6", "C,10*6"), spec: fmt.Sprintf(`publish = "figures"
			min_count = %d
			[groups]
			towns = { values = "town" }
			[figures]
			far = { mean = 'km', by = "towns" }
			[claims]
			every = 'all(far < 50)'
			some = 'any(2 * far > 30)'
			most = 'max(far) > 1'
			worked = 'max(far * 2) > 1'
			least = 'min(far) > 1'`, minCount)}.compute(t)
		var cases []string
		for _, name := range []string{"every", "some"} {
			check := result.Checks[name].Parts[0]
			cases = append(cases, fmt.Sprint(check.Sides[0].Case.Keys, check.IsClosest))
		}
		for _, name := range []string{"most", "worked", "least"} {
			chosen := "-"
			if parts := result.Checks[name].Sides[0].Parts; parts != nil {
				chosen = parts[0].Case.Keys[0]
			}
			cases = append(cases, chosen)
		}
		return problems + strings.Join(cases, " ")
	}
	for _, c := range []struct {
		a, b     string
		minCount int
		want     string
	}{
		{"40.11", "40.12", 5, "[A] false [A] false - - C"},
		{"40.12", "40.11", 5, "[A] false [A] false - - C"},
		{"40.11", "40.12", 0, "[B] true [A] true B B C"},
		{"40.12", "40.11", 0, "[A] true [B] true A A C"},
	} {
		if got := shown(c.a, c.b, c.minCount); got != c.want {
			t.Errorf("%v: %s", c, got)
		}
	}
}
