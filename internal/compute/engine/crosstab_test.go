package engine

import (
	"strconv"
	"strings"
	"testing"
)

// repeated writes each row, which ends in *N, so many times.
func repeated(header string, rows ...string) string {
	for _, row := range rows {
		cells, times, _ := strings.Cut(row, "*")
		n, _ := strconv.Atoi(times)
		header += strings.Repeat("\n"+cells, n)
	}
	return header + "\n"
}

var poll = repeated("age,town,q", "young,A,1*30", "young,B,2*20", "young,B,3*10", "old,A,1*5", "old,A,3*25", "old,B,3*30", ",A,2*6")

const pollGroups = `[groups]
ages = { values = "age", order = ["young", "old"] }
towns = { values = "town" }
views = { values = "q", order = [1, 2, 3], nets = { agree = [1, 2] } }
cuts = { banner = ["ages", "towns"] }
[figures]
`

func TestBannersNetsAndLetters(t *testing.T) {
	report{data: poll, spec: pollGroups + `
		agree = { share = 'views["agree"]', by = "cuts", compare = true }
		sample = { split = "cuts", blanks = "exclude", decimals = 0 }`}.wantCells(t, `
		agree.all 48.4 (61/126)
		agree."ages:young" 83.3 (50/60) above ages:old
		agree."ages:old" 8.3 (5/60)
		agree."towns:A" 62.1 (41/66) above towns:B
		agree."towns:B" 33.3 (20/60)
		sample.all 100 (126/126)
		sample."ages:young" 50 (60/120)
		sample."ages:old" 50 (60/120)
		sample."towns:A" 52 (66/126)
		sample."towns:B" 48 (60/126)`)
}

func TestWhatLeavesNetsOut(t *testing.T) {
	m := report{data: poll, spec: pollGroups + `
		n = { count = 'True', by = "views", chart.kind = "stacked" }
		all = { calc = 'total(n, "views")' }
		ranks = { calc = 'rank(n, "views")' }
		steps = { calc = 'previous(n, "views")' }
		most = { calc = 'max(n) + min(n)' }
		members = { size = "views" }
		once = { count = 'count(views) == 1 and not all(views)' }
		by_cut = { count = 'q == 3', by = "cuts" }
		[claims]
		first = 'highest(n) == "3" and lowest(n) == "2" and highest(by_cut) == "ages:old"'`}.wantCells(t, `
		n.1 35 (35/35)
		n.2 26 (26/26)
		n.3 65 (65/65)
		n.agree 61 (61/61)
		all 126.0
		ranks.1 2
		ranks.2 3
		ranks.3 1
		ranks.agree null
		steps.1 null
		steps.2 35.0
		steps.3 26.0
		steps.agree null
		most 91.0
		members 3
		once 126 (126/126)
		by_cut.all 65 (65/126)
		by_cut."ages:young" 10 (10/60)
		by_cut."ages:old" 55 (55/60)
		by_cut."towns:A" 25 (25/66)
		by_cut."towns:B" 40 (40/60)`)
	if m.Claims["first"].Verdict() != "true" {
		t.Error("a net, or all, is the highest")
	}
}

func TestRanksHaveNoDecimals(t *testing.T) {
	for settings, want := range map[string]string{
		`'rank(n, "views")["1"]'`:                      "2",
		`'ranks["1"]'`:                                 "2",
		`'4 - at(figure("ranks"), views="2")'`:         "1",
		`'max(abs(ranks - previous(ranks, "views")))'`: "2",
		`'ranks["1"]', decimals = 2`:                   "2.00",
		`'ranks["2"] / 2'`:                             "1.5",
		`'ranks["2"] - 0.5'`:                           "2.5",
		`'ranks["2"] + n["1"]'`:                        "38.0",
		`'rolling(ranks, "views", 2)["2"]'`:            "2.5",
		`'1 + 1'`:                                      "2.0",
	} {
		m := report{data: poll, spec: pollGroups + `
			f = { calc = ` + settings + ` }
			n = { count = 'True', by = "views" }
			ranks = { calc = 'rank(n, "views")' }`}.metrics(t)
		if got := *m.Figures["f"].Cells[0].Value; got != want {
			t.Errorf("%s is %s, not %s", settings, got, want)
		}
	}
}

func TestANetIsNoReference(t *testing.T) {
	report{data: poll, spec: pollGroups + `f = { logistic = 'town == "A"', terms = "views", reference = { views = "Agree" } }`}.wantProblems(t,
		`report.toml:14: "Agree" is a net of views, and a model leaves nets out, since they overlap other members; choose a reference from "1", "2", "3",`)
}

func TestARowCountsInANetOnce(t *testing.T) {
	report{data: repeated("q", "a;b*2", "a*1", "c*1", "x*1"), spec: `[columns]
		q = { separator = ";" }
		[groups]
		g = { values = "q", order = ["a", "b", "c"], other = "rest", nets = { ab = ["a", "b"], few = ["c", "rest"] } }
		[figures]
		f = { count = 'True', by = "g" }`}.wantCells(t, `
		f.a 3 (3/3)
		f.b 2 (2/2)
		f.c 1 (1/1)
		f.rest 1 (1/1)
		f.ab 3 (3/3)
		f.few 2 (2/2)`)
}

// Each of these cells differs from the next far beyond chance.
func TestWhichCellsAreNotCompared(t *testing.T) {
	data := repeated("g,y", "none,0*40", "low,1*6", "low,0*54", "high,1*40", "high,0*10", "tiny,1*57", "tiny,0*3")
	spec := "[groups]\ngs = { values = 'g', order = ['none', 'low', 'high', 'tiny'] }\n[figures]\nf = { share = 'y == 1', by = 'gs', compare = true }"
	report{data: data, spec: spec}.wantCells(t, `
		f.none 0.0 (0/40)
		f.low 10.0 (6/60)
		f.high 80.0 (40/50) above low
		f.tiny 95.0 (57/60) above low | high`)
	report{data: data, spec: "publish = 'figures'\n" + spec}.wantCells(t, `
		f.none 0.0 (0/40)
		f.low 10.0 (6/60)
		f.high 80.0 (40/50) above low
		f.tiny null (of = 60) hidden by min_count`)
}

func TestThreeGroupsKeepTheirOrder(t *testing.T) {
	m := report{data: "town,a,b\nA,1,0\nB,0,0\n", spec: `[define]
		one = 'items == 1'
		[groups]
		towns = { values = "town" }
		items = { columns = ["a", "b"] }
		[figures]
		f = { count = 'True', by = ["one", "towns", "items"] }`}.metrics(t)
	for keys, want := range map[string]string{"yes A a": "1", "yes A b": "0", "no A b": "1", "no B a": "1", "yes B a": "0"} {
		if cell, _ := m.Figures["f"].Cell(strings.Fields(keys)); strings.Join(cell.Key, " ") != keys || *cell.Value != want {
			t.Errorf("%s finds %v, which is %s", keys, cell.Key, cell)
		}
	}
}

func TestCrosstabProblems(t *testing.T) {
	for spec, want := range map[string]string{
		"f = { count = 'any(cuts)' }":                                                  "cuts is a banner, which serves only in by and split",
		"f = { association = ['cuts', 'views'] }":                                      "cuts is a banner",
		"f = { share = 'q == 1', compare = true }":                                     "compare tests the members of a group in by",
		"f = { count = 'q == 1', by = 'towns', compare = true }":                       "compare does not apply to a count",
		"f = { split = ['ages', 'towns', 'views'] }":                                   "a split is by one group or two",
		"f = { count = 'True', by = 'cuts', chart.kind = 'lines' }":                    "a line would join members of different groups",
		"f = { count = 'True', by = 'cuts', chart.kind = 'stacked' }":                  "cuts mixes the members of several groups",
		"f = { split = 'views', chart = { kind = 'stacked', only = ['1', 'agree'] } }": "the members of views overlap",
		"f = { count = 'True', by = 'cuts' }\ng = { calc = 'total(f, \"cuts\")' }":     "total() cannot go along cuts",
		"f = { count = 'True', by = 'cuts', chart.limit = 3 }":                         "limit would leave out whole groups",
		"[groups.b]\nbanner = ['cuts']":                                                "cuts is a banner itself",
		"[groups.b]\nbanner = ['ages', 'AGES']":                                        "ages is listed twice",
		"[groups.b]\nbanner = ['b']":                                                   "b refers to itself",
		"[groups.b]\nvalues = 'q'\norder = [1, 2, 3]\nnets = { top = [4] }":            `unknown member of b "4"`,
		"[groups.b]\nvalues = 'q'\norder = [1, 2, 3]\nnets = { 1 = [2] }":              "a net needs a key of its own",
		"f = { split = 'b' }\n[groups.b]\nvalues = 'town'\nnets = { a = ['B'] }":       `"a" is a member of b already`,
		"f = { split = 'b' }\n[groups.b]\nvalues = 'town'\nnets = { n = ['Bb'] }":      "unseen-text",
	} {
		if _, problems := (report{data: poll, spec: pollGroups + spec}).compute(t); !strings.Contains(problems, want) {
			t.Errorf("%s:\ngot  %s\nwant %s", spec, problems, want)
		}
	}
}
