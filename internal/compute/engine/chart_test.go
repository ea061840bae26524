package engine

import (
	"strings"
	"testing"
)

const chartRows = "when,town,n,a,b,modes\nlate,x,5,1,2,bus;car\nearly,x,-3,1,2,bus\nmid,y,2,3,4,car\n"

// chartGroups takes lines 8 to 19, so that a figure is on line 20.
const chartGroups = `[columns]
modes = { separator = ";" }
[groups]
whens = { values = "when" }
towns = { values = "town" }
travel = { values = "modes" }
fuels = { columns = ["a", "b"] }
nested = { members = [{ key = 'some', when = 'n > 0' }, { key = 'many', when = 'n > 3' }] }
apart = { members = [{ key = 'low', when = 'n < 3' }, { key = 'high', when = 'n >= 3' }] }
[figures]
mixed = { count = 'True', by = ["towns", "nested"] }
level = { mean = 'n', by = "towns" }
`

func TestChartsThatCannotBeDrawn(t *testing.T) {
	for figure, want := range map[string]string{
		`split = "nested", by = "towns", chart.kind = "stacked"`:                              `the members of nested overlap: the row at d.csv:2 is in "many" and in an earlier one`,
		`count = 'True', by = ["apart", "travel"], chart.kind = "area"`:                       `the members of travel overlap: the row at d.csv:2 is in "car"`,
		`share = 'fuels > 1', by = ["towns", "fuels"], chart.kind = "stacked"`:                "the members of fuels overlap, since each column holds every row",
		`calc = 'mixed * 2', chart.kind = "stacked"`:                                          "the members of nested overlap",
		`mean = 'n', by = ["apart", "towns"], chart.kind = "area"`:                            "a stack adds its parts up, and a mean for each of towns makes no total",
		`split = "apart", by = "towns", chart = { kind = "stacked", x = "apart" }`:            "a stack adds its parts up, and a split for each of towns makes no total",
		`sum = 'n', by = "whens", chart = { kind = "stacked", center = 1 }`:                   "f.early is negative",
		`split = "towns", chart = { kind = "stacked", center = 2 }`:                           "center is 2, and towns has only 2 members",
		`split = "towns", chart = { kind = "stacked", center = 0.7 }`:                         "center is how many members lie before zero",
		`split = "towns", chart = { kind = "stacked", center = 1, sort = "ascending" }`:       "sort and limit would move the parts",
		`split = "towns", chart.center = 1`:                                                   "center is for a chart whose kind is stacked",
		`count = 'True', chart.kind = "area"`:                                                 "a stack needs a group",
		`split = "towns", chart.limit = 0`:                                                    "limit is how many to draw",
		`split = "towns", chart.x = "town"`:                                                   `unknown group of f "town"`,
		`split = "towns", by = "apart", chart.highlight = "low"`:                              `unknown member of towns "low"`,
		`split = "towns", chart.panels = true`:                                                "panels draws a chart for each member of a second group",
		`split = "towns", chart.kind = "scatter"`:                                             "a scatter needs the figure that runs across",
		`split = "towns", chart = { kind = "scatter", against = "levle" }`:                    `unknown figure "levle"`,
		`split = "apart", chart = { kind = "scatter", against = "level" }`:                    `level is not divided by "apart"`,
		`split = "towns", chart.log = true`:                                                   "log is for a chart whose kind is scatter",
		`split = "towns", chart = { kind = "map", shapes = "s.csv" }`:                         "a map needs the shapes' property",
		`split = "towns", chart = { kind = "map", shapes = "s.csv", match = "a" }`:            `no member of f has a shape with its key as "a"; write match = "b"`,
		`split = ["towns", "apart"], chart = { kind = "map", shapes = "s.csv", match = "b" }`: "a map shows one value for each place",
		`split = "towns", chart = { kind = "map", shapes = "s.csv", match = "b", limit = 1 }`: "a place that limit or only leaves out",
	} {
		t.Run(want, func(t *testing.T) {
			shape := `{"type": "Feature", "properties": {"a": "q", "b": "x"}, "geometry": {"type": "Point", "coordinates": [0, 0]}}`
			r := report{data: chartRows, side: shape, spec: chartGroups + "f = { " + figure + " }\n"}
			result, problems := r.compute(t)
			if !strings.Contains(problems, "report.toml:20: "+want) || result.Metrics.Figures["f"] != nil {
				t.Errorf("got %s", problems)
			}
		})
	}
}

func TestPartsThatMakeAWhole(t *testing.T) {
	for _, figure := range []string{
		`split = "apart", by = "travel"`, // only the parts must be apart
		`sum = 'n', by = ["travel", "towns"]`,
		`sum = 'fuels', by = ["towns", "fuels"]`,
		`mean = 'fuels', by = ["towns", "fuels"]`,
		`count = 'True', by = "nested", among = 'town == "y"'`, // where none overlaps
		`calc = 'level'`,
	} {
		m := report{data: chartRows, spec: chartGroups + "f = { " + figure + `, chart.kind = "stacked" }`}.metrics(t)
		if m.Figures["f"].Chart.Kind != "stacked" {
			t.Errorf("%s is not stacked", figure)
		}
	}
}

func TestLinesInNoOrderAreNamed(t *testing.T) {
	const spec = "[groups]\ng = { values = 'x' }\n[figures]\nf = { count = 'True', by = 'g', chart.kind = 'lines' }"
	report{spec: spec, data: "x\nJan\nFeb\nMar\nApr\n"}.metrics(t)
	report{spec: spec, data: "x\nlow\nmid\nhigh\n"}.wantProblems(t, `report.toml:11: remark: the chart of f joins the members of g in alphabetical order ("high", "low", "mid")`)
	report{spec: spec, data: "x\nJan-05\nJan-12\nFeb-02\n"}.wantProblems(t, "report.toml:11: warning: the chart of f joins the members of g as texts are sorted")
	report{spec: strings.Replace(spec, "chart.", "chart.sort = 'ascending', chart.", 1), data: "x\nJan\nFeb\n"}.wantProblems(t, "report.toml:11: warning: sort puts the members of g out of their order")
	const days = "x\n1/2/2025\n2/1/2025\n3/3/2025\n"
	report{spec: spec, data: days}.wantProblems(t, "report.toml:11: warning: the chart of f cannot put g in time order")
	report{spec: "[columns]\nx = { date = '%d/%m/%Y' }\n" + spec, data: days}.metrics(t)
}
