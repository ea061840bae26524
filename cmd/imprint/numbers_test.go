package main

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/compute/engine"
	"github.com/imprint/imprint/internal/metrics"
)

// This file holds inputs that would give a wrong number in silence, each beside an innocent twin.

// smallSite writes a report in English, given its rows with | for each line end. The settings continue [dataset].
func smallSite(t *testing.T, rows, groups, figures string, settings ...string) fixture {
	f := emptyFixture(t)
	f.add("imprint.toml", "format = 1", `base_url = "https://reports.example.edu/"`, `publisher = "P"`, `contact = "p@example.edu"`, `languages = ["en"]`)
	f.write(sampleRows, strings.NewReplacer("|", "\n", "¦", "|").Replace(rows)+"\n")
	f.add(sampleSpec, slices.Concat([]string{`version = "1.0"`, "date = 2026-02-01", `authors = ["A"]`, "[dataset]", `file = "rows.csv"`, `publish = "file"`, `license = "CC0-1.0"`, `credit = "Synthetic."`},
		settings, []string{"[groups]", groups, "[figures]", figures})...)
	f.write("data/r/side.csv", "place,people\nA,1000\nB,2000\naB3x,1\n")
	f.writeProse("")
	return f
}

func (f fixture) writeProse(text string) {
	f.write("content/research/r/en.md", "---\ntitle: T\n---\n"+text+"\n")
}

// cells lists those of the report as "address value", with | between them.
func (f fixture) cells(report string) string {
	m, err := engine.ParseMetrics([]byte(f.ok("figures", report, "--json")))
	f.check(err)
	var cells []string
	for _, name := range m.Order {
		for _, cell := range m.Figures[name].Cells {
			cells = append(cells, cell.Address(name).String()+" "+printed(cell.Value))
		}
	}
	return strings.Join(cells, "|")
}

// A numberCase is a report that either freezes with some cells, and recomputes, or is stopped with a message.
type numberCase struct {
	rows, groups, figures, settings string
	cells, stops                    string
}

const (
	byG       = `g = { values = "k" }`
	stepwise  = `f = { sum = 'n', by = "g" }` + "\n" + `d = { calc = 'f - previous(f, "g")', decimals = 0 }`
	sumByG    = `f = { sum = 'n', by = "g" }`
	addedUp   = sumByG + "\n" + `r = { calc = 'running(f, "g")' }`
	saysYes   = `f = { share = 'answer == "yes"' }`
	joinsSide = "[tables.\"side.csv\"]\nas = \"place\"\njoin = { k = \"place\" }\n"
	byBus     = `f = { count = 'v == "bus"' }`
	distinct  = `f = { distinct = 'k' }`
)

var numberCases = map[string]numberCase{
	"months":             {rows: "k,n|Jan,100|Feb,110|Mar,125|Apr,145", groups: byG, figures: stepwise, cells: "f.Apr 145|d.Jan null|d.Feb 10|d.Mar 15|d.Apr 20"},
	"Chinese months":     {rows: "k,n|2024年10月,125|2024年8月,100|2024年9月,110|2024年11月,145", groups: byG, figures: stepwise, cells: "d.2024年8月 null|d.2024年9月 10|d.2024年10月 15"},
	"quarters":           {rows: "k,n|Q3 2023,100|Q4 2023,110|Q1 2024,125|Q2 2024,145", groups: byG, figures: stepwise, cells: `d."Q3 2023" null|d."Q4 2023" 10|d."Q1 2024" 15`},
	"declared dates":     {rows: "k,n|01122023,100|01012024,110|01022024,125", settings: "[columns]\nk = { date = '%d%m%Y' }", groups: byG, figures: stepwise, cells: "d.01122023 null|d.01012024 10"},
	"bands":              {rows: "k,n|0-4,1|5-9,2|10-14,4", groups: byG, figures: addedUp, cells: "r.0-4 1.0|r.5-9 3.0|r.10-14 7.0"},
	"words":              {rows: "k,n|before,1|during,2|after,4", groups: byG, figures: stepwise, stops: "report.toml:14: previous() goes along g, whose members have no known order"},
	"words, running":     {rows: "k,n|before,1|during,2|after,4", groups: byG, figures: sumByG + "\n[claims]\n" + `c = 'all(running(f, "g") > 0)'`, stops: "running() goes along g"},
	"words in order":     {rows: "k,n|before,1|during,2|after,4", groups: `g = { values = "k", order = ["before", "during", "after"] }`, figures: stepwise, cells: "d.during 1|d.after 2"},
	"no members":         {rows: "k,n|a,1|b,2", groups: byG, figures: strings.Replace(stepwise, "by =", "among = 'n > 2', by =", 1) + "\ns = { sum = 'n' }", cells: "s 3"},
	"a year lacks":       {rows: "k,n|2019,1|2020,2|2022,4", groups: byG, figures: stepwise, stops: `previous() sets "2022" against "2020"`},
	"a winter":           {rows: "k,n|Nov,1|Dec,2|Jan,4", groups: byG, figures: stepwise, stops: `the rows start at "Nov" and go round to "Jan"`},
	"a winter, mixed":    {rows: "k,n|Dec,2|Nov,1|Jan,4", groups: byG, figures: addedUp, stops: `running() goes from "Jan" to "Nov"`},
	"a fiscal year":      {rows: "k,n|4,1|5,1|6,1|7,1|8,1|9,1|10,1|11,1|12,1|1,1|2,1|3,1", groups: byG, figures: addedUp, stops: `the rows start at "4"`},
	"months in no order": {rows: "k,n|Feb,2|Jan,1|Mar,4", groups: byG, figures: addedUp, cells: "r.Jan 1.0|r.Feb 3.0|r.Mar 7.0"},
	"a winter in order":  {rows: "k,n|Nov,1|Dec,2|Jan,4", groups: `g = { values = "k", order = ["Nov", "Dec", "Jan"] }`, figures: addedUp, cells: "r.Jan 7.0"},
	"years backwards":    {rows: "2024,2023|2,1", groups: `g = { columns = "20*" }`, figures: strings.Replace(stepwise, "'n'", "'g'", 1), stops: "run backwards in time"},
	"every fifth year":   {rows: "k,n|2010,1|2015,2|2020,4", groups: byG, figures: stepwise, cells: "d.2015 1|d.2020 2"},
	"ends of months":     {rows: "k,n|2024-01-31,1|2024-02-29,2|2024-03-31,4", groups: byG, figures: stepwise, cells: "d.2024-02-29 1"},

	"people for each event":   {rows: "id,k|1,A|2,A|3,A", settings: joinsSide, figures: `f = { rate = ['1', 'place.people'], per = 100000 }`, stops: "takes the same place.people once for each row"},
	"the same as a quotient":  {rows: "id,k|1,A|2,A", settings: joinsSide, figures: "a = { count = 'True' }\nb = { sum = 'place.people' }\nf = { calc = 'a / b' }", stops: "repeated-divisor:f"},
	"the same without a join": {rows: "id,k,people|1,A,1000|2,A,1000|3,B,50", groups: byG, figures: `f = { rate = ['1', 'people'], by = "g" }`, stops: "repeated-divisor:f"},
	"a row for each place":    {rows: "n,k|3,A|6,B", settings: joinsSide, figures: `f = { rate = ['n', 'place.people'], per = 100000 }`, cells: "f 300.0"},

	"ratio in percent":      {rows: "a,b|3,4", figures: "x = { sum = 'a' }\ny = { sum = 'b' }\n" + `f = { ratio = ["x", "y"], percent = true }`, stops: "would read 0.75%"},
	"rate in percent":       {rows: "a,b|3,4", figures: `f = { rate = ['a', 'b'], percent = true }`, stops: "unscaled-percent:f"},
	"mean of ticks":         {rows: "id,a|1,1|2,0", figures: `f = { mean = 'a', percent = true }`, stops: "unscaled-percent:f"},
	"calc in percent":       {rows: "a,b|3,4", figures: "x = { sum = 'a' }\ny = { sum = 'b' }\n" + `f = { calc = 'x / y * 100', percent = true }`, cells: "f 75.0"},
	"mean of low interests": {rows: "id,a|1,0.5|2,1.5", figures: `f = { mean = 'a', percent = true }`, cells: "f 1.0"},

	"quoted answers":    {rows: `id,k|1,"Go,""ML, Lisp"",C"`, settings: "[columns]\nk = { separator = ',' }", figures: distinct + "\n" + `m = { count = '"ML, Lisp" in k' }`, cells: "f 3|m 1"},
	"bracketed answers": {rows: `id,k|1,"Controller (Alpha, Beta),Scripts"`, settings: "[columns]\nk = { separator = ',' }", figures: distinct, cells: "f 2"},
	"lone marks":        {rows: `id,k|1,"5"" disk,:(,tape"`, settings: "[columns]\nk = { separator = ',' }", figures: distinct, cells: "f 3"},

	"answers by spaces":       {rows: "id,v|1,bus|2,train|3,bus train", figures: byBus, stops: `separator = " "`},
	"answers by a dashed bar": {rows: "id,v|1,公交|2,地铁|3,公交┋地铁", figures: `f = { count = 'v == "公交"' }`, stops: `separator = "┋"`},
	"answers by 、":            {rows: "id,v|1,bus|2,train|3,bus、train", figures: byBus, stops: `separator = "、"`},
	"answers by ،":            {rows: "id,v|1,bus|2,train|3,bus، train", figures: byBus, stops: `separator = "،"`},
	"answers by a bar":        {rows: "id,v|1,bus|2,train|3,bus¦train", figures: byBus, stops: `separator = "|"`},
	"phrases":                 {rows: "id,v|1,bus|2,school bus|3,school run|4,North|5,East|6,North East", figures: byBus + "\n" + `n = { count = 'v == "North"' }`, cells: "f 1|n 1"},

	"two exports":         {rows: "id,g,answer|1,x,no|2,y,no|3,x,no|id,g,a|4,x,yes|5,y,yes", figures: `f = { share = 'a == "yes"' }`, stops: "rows.csv:1: warning: the lines from here to the header on line 5"},
	"two exports, turned": {rows: "id,g,answer|1,x,no|2,y,no|3,x,no|id,g,a|4,x,yes|5,y,yes", figures: saysYes, stops: "rows.csv:5: warning: this row looks like the header of another export"},
	"a title":             {rows: "Survey of staff,,|Source,Own count,|Updated,2024-01-01,||id,g,answer|4,x,yes|5,y,no", figures: saysYes, cells: "f 50.0"},

	"a skipped row":   {rows: "id,answer|1,yes|2,yes|3,no|4,yes", settings: "skip_lines = [4]", figures: saysYes, stops: "rows.csv:4: warning: skip_lines leaves out this row"},
	"a skipped note":  {rows: "id,answer|Number,Do you agree?|1,yes|2,yes|3,no|4,yes|Source: ours,", settings: "skip_lines = [2, 7]", figures: saysYes, cells: "f 75.0"},
	"a skipped total": {rows: "k,n|Kent,20|Devon,30|Essex,45|England,95", settings: "skip_lines = [5]", figures: "f = { sum = 'n' }", cells: "f 95"},

	"every row twice":  {rows: "id,answer|1,yes|2,no|1,yes|2,no", figures: saysYes, stops: `set key = "id"`},
	"one row twice":    {rows: "ResponseId,answer|a,yes|b,no|c,no|b,no", figures: saysYes, stops: "repeated-rows"},
	"equal answers":    {rows: "g,answer|x,yes|y,no|x,yes|y,no", figures: saysYes, cells: "f 50.0"},
	"a panel with ids": {rows: "id,wave,answer|1,1,yes|2,1,no|1,2,yes|2,2,no", figures: saysYes, cells: "f 50.0"},

	"blanks in one column": {rows: "answer|yes||||no", figures: saysYes, stops: "unknown for 3 of the 5 rows"},
	"blanks that count":    {rows: `answer|yes|||no|""`, figures: `f = { share = 'answer == "yes"', blanks = "no" }`, cells: "f 20.0"},
	"blanks at the end":    {rows: "answer|yes|no|||", figures: saysYes, stops: "3 blank lines follow this last row"},
	"one line too many":    {rows: "answer|yes|no|", figures: saysYes, cells: "f 50.0"},

	"ids by case":           {rows: "n,k|1,aB3x|2,Ab3X|3,AB3X", figures: distinct, stops: "match_case = true"},
	"ids that match case":   {rows: "n,k|1,aB3x|2,Ab3X|3,AB3X", settings: "key = 'k'\n[columns]\nk = { match_case = true }", figures: distinct, cells: "f 3"},
	"ids in a join":         {rows: "n,k|1,Ab3X", settings: joinsSide, figures: "f = { sum = 'place.people' }", stops: "case-of-ids:k"},
	"a join matching case":  {rows: "n,k|1,Ab3X|2,aB3x", settings: joinsSide + "unmatched = 'unknown'\n[columns]\nk = { match_case = true }", figures: "f = { sum = 'place.people' }", stops: "unmatched-key"},
	"such ids are no group": {rows: "n,k|1,aB3x|2,Ab3X", settings: "[columns]\nk = { match_case = true }", groups: byG, figures: sumByG, stops: "serves only in key, join"},
	"words by case":         {rows: "n,k|1,Leeds|2,LEEDS|3,McDonald|4,mcdonald|5,ls1|6,LS1", figures: distinct, cells: "f 3"},

	"points of thousands": {rows: "k,n|a,1.200|b,15.000|c,2.500", figures: "f = { sum = 'n' }", stops: `rows.csv:2: "1.200" in column "n" is in doubt`},
	"declared thousands":  {rows: "k,n|a,1.200|b,15.000|c,2.500", settings: "thousands = '.'", figures: "f = { sum = 'n' }", cells: "f 18700"},
	"three decimals":      {rows: "k,n|a,1.200|b,15.000|c,0.500", figures: "f = { sum = 'n' }", cells: "f 16.7"},

	"merged cells":         {rows: "k,n|North,100|,250|,300|South,70|East,5|West,9", groups: byG, figures: sumByG, stops: "fill_down = true"},
	"merged, under among":  {rows: "k,n|North,100|,250|,300|South,70", figures: `f = { sum = 'n', among = 'k == "North"' }`, stops: "blank-members:k"},
	"half empty":           {rows: "k,n|,1|North,100|,250|,300|North,70|South,4", groups: byG, figures: sumByG, stops: "empty in 3 of 6 rows"},
	"filled down":          {rows: "k,y,n|North,1,100| ,2,250|,3,300|South,1,70", settings: "key = ['k', 'y']\n[columns]\nk = { fill_down = true }", groups: byG, figures: sumByG, cells: "f.North 650|f.South 70"},
	"missing is not blank": {rows: "k,n|North,100|North,1|n/a,250|South,70", settings: "[columns]\nk = { fill_down = true, missing = ['n/a'] }", groups: byG, figures: sumByG, cells: "f.North 101|f.South 70"},
	"a few unknown":        {rows: "k,n|North,100|North,250|,300|South,70", groups: byG, figures: sumByG, cells: "f.North 350"},

	"a tie for first":  {rows: "k,n|a,9|b,9|c,1", settings: "key = 'k'", groups: `g = { top = 1, sort = '-n' }`, figures: sumByG, stops: `puts "a" (data/r/rows.csv:2) in it and leaves "b"`},
	"a tie within top": {rows: "k,n|a,9|b,9|c,1", settings: "key = 'k'", groups: `g = { top = 2, sort = '-n' }`, figures: sumByG, cells: "f.a 9|f.b 9"},

	"Namibia":         {rows: "country,n|NA,1|ZA,2|BW,4|AO,NA", settings: "missing = ['NA']", groups: `g = { values = "country" }`, figures: sumByG, stops: "missing-place:country"},
	"Namibia is kept": {rows: "country,n|NA,1|ZA,2|BW,4|AO,NA", settings: "[columns]\nn = { missing = ['NA'] }", groups: `g = { values = "country" }`, figures: sumByG, cells: "f.NA 1"},
	"eighteen months": {rows: "k,n|2023-01-01,1|2024-06-30,2", groups: `g = { periods = 'date(k)', step = "month_of_year" }`, figures: sumByG, stops: "the data covers 18 months"},
	"two whole years": {rows: "k,n|2023-01-01,1|2024-12-31,2", groups: `g = { periods = 'date(k)', step = "month_of_year" }`, figures: sumByG, cells: "f.12 2"},
}

func TestNoNumberIsWrongInSilence(t *testing.T) {
	t.Parallel()
	for name, c := range numberCases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := smallSite(t, c.rows, c.groups, c.figures, c.settings)
			if c.stops != "" {
				f.holds(f.exits(exitProblem, "freeze", "r"), c.stops)
				return
			}
			f.holds(f.cells("r"), c.cells)
			f.edit(sampleSpec, `publish = "file"`, `publish = "`+metrics.PublishChoices[len(name)%2]+`"`)
			f.freezesAndRecomputes(t)
		})
	}
}

func TestTablesAndChartsShareTheOrderOfMonths(t *testing.T) {
	t.Parallel()
	f := smallSite(t, "k,n|Jan,100|Feb,110|Mar,125|Apr,145", byG, stepwise+"\n"+`line = { sum = 'n', by = "g", chart.kind = "lines" }`+"\n[claims]\n"+`fell = 'd["Feb"] < 0'`)
	f.writeProse("{{chart f}}\n\n{{chart line}}")
	f.add("locales/r/en.toml", "[figures]", `f.title = "Bars"`, `line.title = "Line"`)
	f.holds(f.exits(exitProblem, "freeze", "r"), "the claim fell is false")
	f.edit(sampleSpec, "< 0", "> 0")
	f.ok("freeze", "r")
	for _, name := range []string{"tables/f.csv", "tables/line.csv", "charts/f.svg", "charts/line.svg"} {
		months := slices.Compact(regexp.MustCompile(`[>,](Jan|Feb|Mar|Apr)[<,]`).FindAllString(f.read("releases/r/v1.0/en/"+name), -1))
		if got := strings.NewReplacer(">", "", "<", "", ",", "").Replace(strings.Join(months, " ")); !strings.Contains(got, "Jan Feb Mar Apr") {
			t.Errorf("%s has %s", name, got)
		}
	}
}

func TestReleasedIsUnrounded(t *testing.T) {
	t.Parallel()
	rows := func(yes, all int) string {
		return "answer" + strings.Repeat("|yes", yes) + strings.Repeat("|no", all-yes)
	}
	figures := `f = { share = 'answer == "yes"', decimals = 0, interval = true }` + "\n" + `m = { mean = '1 if answer == "yes" else 0', decimals = 0 }`
	f := smallSite(t, rows(389, 1152), "", figures)
	f.ok("freeze", "r")
	next := smallSite(t, rows(566, 1038), "", figures+"\n"+`gain = { calc = 'f - released("r:f@1.0")' }`+"\n"+`same = { calc = '(m - released("r:m@1.0")) * 100' }`+"\n"+`shown = { calc = 'f - released("r:f@1.0", rounded=True)' }`)
	for _, dir := range []string{"data/", "content/research/"} {
		f.check(os.CopyFS(f.path(dir+"next"), os.DirFS(next.path(dir+"r"))))
	}
	f.holds(f.cells("next"), "gain 20.8|same 20.8|shown 20.5")
	f.ok("freeze", "next")
	f.unzip(t, "releases/next/v1.0/downloads/next-v1.0.zip").recompute(t, "python3.9")
	f.add("data/next/report.toml", `bound = { calc = 'low(released("r:f@1.0"))' }`)
	f.holds(f.exits(exitProblem, "figures", "next"), "only the rounded bounds")
}

// Format 1 has no exact values, but a share has its n and of.
func TestAnEarlyReleaseGivesItsSharesUnrounded(t *testing.T) {
	t.Parallel()
	f := storedSite(t)
	var share string
	m, err := engine.ParseMetrics([]byte(f.read("releases/r/v1.2/downloads/metrics.json")))
	f.check(err)
	for _, name := range m.Order {
		if figure := m.Figures[name]; figure.IsShare() && len(figure.Cells) == 1 {
			share = name
		}
	}
	cell := m.Figures[share].Cells[0]
	next := smallSite(t, "n|1", "", fmt.Sprintf(`f = { calc = 'released("r:%s@1.2") * %d / 100', decimals = 9 }`, share, *cell.Of))
	for _, dir := range []string{"data/", "content/research/"} {
		f.check(os.CopyFS(f.path(dir+"next"), os.DirFS(next.path(dir+"r"))))
	}
	f.holds(f.cells("next"), fmt.Sprintf("f %d.000000000", *cell.N))
	f.ok("freeze", "next", "--languages", "en")
	f.unzip(t, "releases/next/v1.0/downloads/next-v1.0.zip").recompute(t, "python3.9")
}

func TestWhatANumberSaysNeedsAnErratum(t *testing.T) {
	t.Parallel()
	const text = "It fell by {{d abs}}.{{claim fell}} It is {{t}}.\n\nSo it fell.{{claim fell}}"
	original := smallSite(t, "a,b,c|1.04,1,-3", "", "x = { sum = 'a', decimals = 0 }\nt = { calc = 'x - 1' }\nd = { sum = 'c' }\n[claims]\nfell = 'd < 0'")
	original.writeProse(text)
	original.ok("freeze", "r")
	original.edit(sampleSpec, `"1.0"`, `"1.1"`)
	for want, edit := range map[string][3]string{
		"changed cell t: <0.1 -> >-0.1": {sampleRows, "1.04", "0.96"},
		"-> It fell by {{d}}.":          {"content/research/r/en.md", "{{d abs}}", "{{d}}"},
		"was {{claim fell}}":            {"content/research/r/en.md", "fell.{{claim fell}}", "fell."},
	} {
		f := original.copy(t)
		f.edit(edit[0], edit[1], edit[2])
		f.holds(f.exits(exitProblem, "freeze", "r"), want)
	}
	original.writeProse("It went down by {{d abs}}.{{claim fell}} It is {{t}}.")
	original.addEditorialNote("en")
	original.ok("freeze", "r")
}

func TestTypedNumbersAreNamed(t *testing.T) {
	t.Parallel()
	f := smallSite(t, "k,n|9309,1264|2024,9309|101,2024|7,100000|8,9.452", byG, sumByG)
	for text, want := range map[string]string{
		"It is 9.45 times as much.": "{{f.8}}", "Of 1,264 domains.": "{{f.9309}}", "共 １２６４ 个。": "{{f.9309}}", "Von 1.264 Seiten.": "{{f.9309}}", "It is 3.17 times as much.": "define a ratio",
	} {
		f.writeProse(text)
		f.holds(f.exits(exitProblem, "check"), "en.md:4: warning: ", want, "typed-number:")
	}
	f.writeProse(`In 2024, RFC 9309 and version 9.45 gave 100,000, or 9.5 per 100,000, for 101, on 2024-01-05; see https://example.org/1264, ` + "`1264`" + `, {{"1,264"}} and 777.`)
	f.add("locales/r/en.toml", "[members]", `g = { 7 = "Up to 1,264" }`)
	f.ok("check")
	f.add("locales/r/en.toml", "[figures]", `f.title = "Of 1,264 domains"`)
	f.holds(f.exits(exitProblem, "freeze", "r"), "en.toml:4: warning: 1,264 is typed")
}

func TestOnlyABundleIsTakenForOne(t *testing.T) {
	t.Parallel()
	f := smallSite(t, "n|1", "", "f = { sum = 'n' }")
	f.write("datapackage.json", "{}")
	f.writeProse("[Method](/en/guides/method/)")
	f.holds(f.exits(exitProblem, "check"), "the site has no page at /en/guides/method/")
	f.write("content/guides/method/en.md", "---\ntitle: Method\n---\nText.\n")
	f.ok("freeze", "r")
	f.unzip(t, sampleZip).ok("check")
}

func TestDataWithoutAReportIsNamed(t *testing.T) {
	t.Parallel()
	f := smallSite(t, "n|1", "", "f = { sum = 'n' }")
	f.write("data/_raw/a.csv", "n\n1\n")
	f.write("data/notes/a.txt", "Text.")
	f.ok("check")
	f.write("data/wave2/a.csv", "n\n1\n")
	for _, command := range [][]string{{"check"}, {"freeze", "r"}} {
		f.holds(f.exits(exitProblem, command...), "data/wave2/a.csv: warning: no report is made from this file")
	}
}

func TestAReleasedFigureWithOneGroupTwiceIsNotMatched(t *testing.T) {
	t.Parallel()
	f := smallSite(t, "k,n|a,1|b,2", byG, `f = { split = "g", by = "g" }`)
	f.ok("freeze", "r")
	f.edit(sampleSpec, `"1.0"`, `"1.1"`)
	f.add(sampleSpec, `c = { calc = 'released("r:f@1.0")' }`)
	f.holds(f.exits(exitProblem, "figures", "r"), "r:f@1.0 has the group g twice")
}
