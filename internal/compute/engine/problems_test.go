package engine

import (
	"strings"
	"testing"
)

func TestAllProblemsInOneRun(t *testing.T) {
	result := report{data: "status,rank\nblocked,1\nallowed,2\n", spec: `mising = ["NA"]
		[define]
		typo = 'staus == "blocked"'
		broken = 'rank >'
		circle = 'rank > 0 and round'
		round = 'not circle'
		rank_ok = 'rank > 0'
		[groups]
		states = { values = "status" }
		[figures]
		a = { share = 'rank_ok', amnog = 'rank_ok' }
		b = { split = "state" }
		c = { count = 'states["bloked"]' }
		d = { ratio = ["god", "good"] }
		e = { ratio = ["e", "good"] }
		spoiled = { count = 'typo or broken or circle' }
		also_spoiled = { ratio = ["spoiled", "good"] }
		worded = { count = 'True', title = "Rows", chart.finding = "Few" }
		good = { count = 'rank_ok' }`,
	}.wantProblems(t,
		`report.toml:8: unknown key "mising"; did you mean "missing"?`,
		`report.toml:10: unknown column "staus"; did you mean "status"?`,
		`report.toml:11: cannot read the expression "rank >"`,
		`report.toml:13: circle refers to itself (circle → round → circle)`,
		`report.toml:18: unknown key "amnog"; did you mean "among"?`,
		`report.toml:19: unknown group "state"; did you mean "states"?`,
		`report.toml:20: unknown member of states "bloked"; did you mean "blocked"?`,
		`report.toml:21: unknown figure "god"; did you mean "good"?`,
		`report.toml:22: e refers to itself`,
		`report.toml:25: finding is a label, and each language has its own; move it under [figures] in locales/`,
		`report.toml:25: title is a label`)
	for name, f := range result.Metrics.Figures {
		if result.Complete || (f != nil) != (name == "good") {
			t.Errorf("%s: computed is %t, and complete is %t", name, f != nil, result.Complete)
		}
	}
}

func TestErrors(t *testing.T) {
	const data, side = "id,t,x\na,yes,1\nb,no,5\nc,,n/a\n", "name,kind,url\nm,,ftp://x\n"
	for spec, want := range map[string]string{
		`key = "di"`:                                                                       `report.toml:8: unknown column "di"; did you mean "id"?`,
		`require = ['t != "maybe"']`:                                                       `d.csv:4: the row fails require "t != \"maybe\"" (report.toml:8) with t = ""`,
		`require = ['']`:                                                                   `report.toml:8: a condition of require is empty`,
		`encoding = "iso-2022-jp"`:                                                         `report.toml:8: unknown encoding`,
		"[columns]\nidd = 'The key.'":                                                      `report.toml:9: unknown column "idd"; did you mean "id"?`,
		"[facts]\npi = 3.14159265358979323":                                                `report.toml:9: the fact pi cannot be recorded`,
		"[define]\nX = 'True'":                                                             `report.toml:9: X is also a column of d.csv`,
		"[define]\nclass = 'True'":                                                         `report.toml:9: "class" cannot be a name`,
		"[define]\ng = 'True'\n[groups.G]\nvalues = 't'":                                   `report.toml:10: the name G is already used on line 9`,
		"[groups]\ng = { members = [{ key = 'a', when = 'any(g)' }] }":                     `report.toml:9: g refers to itself`,
		"[groups]\ng = { values = 't', bins = 'x' }":                                       `report.toml:9: there is more than one form`,
		"[groups]\ng = { bins = 'x', from = [2, 1] }":                                      `report.toml:9: from is not a rising list`,
		"[groups]\ng = { bins = 'x', from = [1] }":                                         `d.csv:4: "n/a" in column "x" is not a number`,
		"[groups]\ng = { values = 't', order = ['yes', 'YES'] }":                           `report.toml:9: the key "YES" is listed twice`,
		"[groups]\ng = { top = 1, sort = '1' }":                                            `report.toml:9: the members of g are keyed by the dataset's key`,
		"[groups]\ng = { each = '../s.csv', when = 'True' }":                               `report.toml:9: "../s.csv" is not a file beside report.toml`,
		"[groups]\ng = { each = 's.csv', when = 't == each.nmae' }":                        `report.toml:9: unknown column of s.csv "nmae"; did you mean "name"?`,
		"[groups]\ng = { each = 's.csv', when = 'True', only = 't == \"no\"' }":            `report.toml:9: only chooses rows of the side table`,
		"[groups]\ng = { each = 's.csv', when = 'True', only = 'each.kind != each.name' }": `s.csv:2: an empty cell leaves the only of g undecided`,
		"[groups]\ng = { each = 's.csv', when = 'True', attributes = ['kind'], links = { kind = 'url' } }": `s.csv:2: "ftp://x" cannot be a link`,
		"[groups]\ng = { values = 't', order = ['yes'] }\n[figures]\nf = { count = 'True', by = 'g' }":     `report.toml:9: order leaves out "no" (d.csv:3)`,
		"[groups]\ng = { values = 'id' }\n[figures]\nf = { split = 'g', by = ['g', 'g', 'g'] }":            `report.toml:11: by and split name 4 groups`,
		"[groups]\ng = { values = 'id' }\n[figures]\nf = { split = 'g', chart = { only = ['aa'] } }":       `report.toml:11: unknown member of g "aa"; choose from "a", "b", "c"`,
		"[figures]\nf = { mean = 'x', among = 'id == \"a\"' }":                                             `d.csv:4: "n/a" in column "x" is not a number; correct it, add it to missing if it stands for an empty cell`,
		"[figures]\nf = { count = 'True', share = 'True' }":                                                `report.toml:9: there is more than one measure`,
		"[figures]\nf = { among = 'True' }":                                                                `report.toml:9: the measure is missing`,
		"[figures]\nf = { count = 'True', among = '' }":                                                    `report.toml:9: among is empty`,
		"[figures]\nf = { mean = '1', blanks = 'no' }":                                                     `report.toml:9: blanks does not apply to a mean`,
		"[figures]\ntable = { count = 'True' }":                                                            `report.toml:9: table has a meaning of its own in prose`,
		"[[errata]]\nid = 'e'\nversion = 1.10":                                                             `report.toml:10: version needs quotes`,
	} {
		t.Run(want, func(t *testing.T) { report{spec: spec, data: data, side: side}.wantProblems(t, want) })
	}
}

func TestValueBelowFirstBin(t *testing.T) {
	r := report{data: "age\n30\n17\n70\n", spec: "[groups.band]\nbins = 'age'\nfrom = [18, 65]\n[figures.f]\nsplit = \"band\"\n"}
	r.wantProblems(t, "report.toml:10: 17 (d.csv:3) is below the first bin, 18; add a lower bound to from, or exclude the row with among")
	r.spec += "among = 'age >= 18'"
	r.wantCells(t, "f.18 50.0 (1/2)\nf.65 50.0 (1/2)")
}

// Each of these reports computes, but most likely not what its author meant.
func TestWarnings(t *testing.T) {
	share := func(condition string) string { return "[figures]\nf = { share = '" + condition + "' }" }
	for _, c := range []struct {
		report
		want []string
	}{
		{report{data: "age\n> 60\n18-29\n", spec: share(`age == ">60"`)}, []string{
			`d.csv:2: warning: "> 60" in column "age" looks like ">60"`, `report.toml:9: warning: ">60" occurs in no row of column "age", whose values are ["18-29", "> 60"]`}},
		{report{data: "age\n> 60\n>60\n", spec: share(`age == "> 60"`)}, []string{`d.csv:3: warning: ">60" in column "age" looks like "> 60"`}},
		{report{data: "q\nyes\n", spec: share(`q not in ["yes", "ys"]`)}, []string{`report.toml:9: warning: "ys" occurs in no row`}},
		{report{data: "q\nyes\n", spec: "[groups]\ng = { values = 'q', order = ['yes', 'no'] }"}, []string{`report.toml:9: warning: "no" occurs in no row`}},
		{report{data: "q\n1\n", side: "k\na\n", spec: "[groups]\ng = { each = 's.csv', when = 'q > 0', only = 'each.k != \"b\"' }"}, []string{`report.toml:9: warning: "b" occurs in no row of column "k"`}},
		{report{data: "q\nYes\nYes.\n", spec: "[groups.g]\nvalues = 'q'\n[figures.f]\nsplit = 'g'"}, []string{`report.toml:8: warning: "Yes" and "Yes." look alike`}},
		{report{data: "q;r\n1,5;a\n1,50;b\n", spec: "decimal = ','\n[groups.g]\nvalues = 'q'\n[figures.f]\nsplit = 'g'"}, []string{`report.toml:9: warning: "1,5" and "1,50" look alike`}},
		{report{data: "q,r\na,1\nNA,2\n", spec: "missing = ['NA']\n[figures]\nf = { sum = 'r', among = 'q != \"NA\"' }"}, []string{`report.toml:10: warning: "NA" is in missing`}},
		{report{data: "x\n3\n-99\n-99.0\n", spec: "missing = [-99]\n[figures]\nf = { mean = 'x' }"}, []string{`d.csv:4: warning: "-99.0" in column "x" is counted as a number, though missing lists "-99"`}},
		{report{data: "paid,due\n5,6\n10.0,10\n", spec: share("paid == due")}, []string{`report.toml:9: warning: two columns compare as text, so "10.0" does not equal "10" (d.csv:3)`}},
		{report{data: "land,2024\na,5\n", spec: "[figures]\nf = { mean = '2024' }"}, []string{`report.toml:9: warning: 2024 is read as a number or a subtraction, but it is also a column; write column("2024")`}},
		{report{data: "q1,Q1-2\n1,5\n", spec: share("2*q1-2 > 0")}, []string{`report.toml:9: warning: q1-2 is read as a number or a subtraction`}},
		{report{data: "land,x\na,1\nTotal,1\n", spec: share("x > 0")}, []string{`d.csv:3: warning: the row "Total" closes the file`}},
	} {
		t.Run(strings.Join(c.want, " "), func(t *testing.T) {
			if !c.wantProblems(t, c.want...).Complete {
				t.Error("a warning stopped the figures")
			}
		})
	}
}

func TestRemediesEndWarnings(t *testing.T) {
	report{data: "land,q,2024,q-1,v,w\na,Blocked,5,1,1.1,1.10\nTotal, blocked,7,2,2,2\n", spec: `unseen = ["total", "Allowed", "1.1"]
		require = ['known']
		[define]
		known = 'q in ["blocked", "maybe"]'
		[figures]
		f = { count = 'q == "BLOCKED" and q != "allowed" and q != ""' }
		g = { sum = 'column("2024") + column("q-1") + 2024.0 # 2024' }
		h = { count = 'v == w' }`,
	}.wantCells(t, "f 2 (2/2)\ng 4063 (2/2)\nh 1 (1/2)")
}

func TestATextWithoutQuotes(t *testing.T) {
	for spec, want := range map[string]string{
		"f = { count = 'answer == Yes' }":             `report.toml:9: unknown column "Yes"; if it is a text, put it in quotes, as "Yes" (if a column: choose from`,
		`f = { count = 'answer not in ["No", Yes]' }`: `report.toml:9: unknown column "Yes"; if it is a text, put it in quotes`,
		"f = { count = 'id != answr' }":               `report.toml:9: unknown column "answr"; if it is a text, put it in quotes, as "answr" (if a column: did you mean "answer"?)`,
		"f = { count = 'answr == id' }":               `report.toml:9: unknown column "answr"; did you mean "answer"?`,
		"f = { count = 'True', by = 'g' }\n[groups.g]\nvalues = 'answer'\n[claims]\nc = 'highest(f) == Yes'": `report.toml:13: a key needs quotes; write "Yes"`,
	} {
		report{data: "id,answer\n1,Yes\n2,No\n", spec: "[figures]\n" + spec}.wantProblems(t, want)
	}
}

func TestAcceptUnderATable(t *testing.T) {
	const data, line = "q\n1\n2\n", "accept = ['total-row:World']"
	for spec, at := range map[string]string{
		line:                                   "8",
		"accept = 'total-row:World'":           "8",
		"[figures]\n" + line:                   "9",
		"[figures.f]\ncount = 'True'\n" + line: "10",
		"[claims]\n" + line:                    "9",
		"[columns]\n" + line:                   "9",
		"[groups.g]\nvalues = 'q'\n" + line:    "10",
	} {
		report{data: data, spec: spec}.wantProblems(t, "report.toml:"+at+": accept stands in a table, where it has no meaning; move it to the top")
	}
	report{data: data, spec: `[groups]
		g = { values = "q", order = [1, 2], nets = { accept = ["1", "2"] } }
		[figures]
		accept = { count = 'g["accept"]' }`}.wantCells(t, "accept 2 (2/2)")
}

func TestARemedyNamesTheTableOfItsDataset(t *testing.T) {
	const people = "[datasets.people]\nfile = 's.csv'\nlicense = 'CC0-1.0'\ncredit = 'Synthetic.'\n[define]\ny = 'year(q)'\n[groups]\ng = { values = 'y' }\n[figures]\n"
	for figure, want := range map[string]string{
		`f = { count = 'q == "b"', dataset = "people" }`:                          "unseen in [datasets.people] (in [datasets.people])",
		`f = { mean = 'n', dataset = "people", weighted = true }`:                 "to [datasets.people] (in [datasets.people])",
		`f = { mean = 'year(q)', dataset = "people" }`:                            "under [datasets.people.columns]",
		"c = { calc = 'f' }\n" + `f = { count = '"a" in q', dataset = "people" }`: "under [datasets.people.columns] (in [datasets.people])\n",
		`f = { incidence = 'True', population = "people", by = "g" }`:             "under [datasets.people.columns]",
		`f = { mean = 'n', weighted = true }`:                                     "to [dataset]\n",
	} {
		_, problems := report{data: "q,n\n2020-01-02,1\n", side: "q,n\n31/12/2020,1\n", spec: people + figure}.compute(t)
		if !strings.Contains(problems, want) {
			t.Errorf("%s:\n%s", figure, problems)
		}
	}
}
