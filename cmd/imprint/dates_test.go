package main

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// Each column is refused until its dates are declared. The entry that the message proposes reads it, in Python too.
func TestTheProposedFormatReadsTheDates(t *testing.T) {
	t.Parallel()
	proposed := regexp.MustCompile(`("k" = \{.*\}) under \[columns\]`)
	for name, c := range map[string]struct{ cells, days string }{
		"short years":   {"1/22/20|1/23/20", "2020-01-22 2020-01-23"},
		"births":        {"1/22/50|1/23/50", "1950-01-22 1950-01-23"},
		"German":        {"3. März 2023|4. März 2023", "2023-03-03 2023-03-04"},
		"eras":          {"平成31年4月30日|令和元年5月1日", "2019-04-30 2019-05-01"},
		"Google Forms":  {"2024/01/05 3:04:05 午後 GMT+9|2024/01/05 3:04:05 下午 GMT+8|2024/01/06 3:04:05 م غرينتش+3", "2024-01-05 2024-01-06"},
		"right to left": {"25\u200f/1\u200f/2024|26\u200f/1\u200f/2024", "2024-01-25 2024-01-26"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := smallSite(t, "k|"+c.cells, `g = { periods = "k", step = "day" }`, `f = { count = 'True', by = "g" }`)
			message := f.exits(exitProblem, "freeze", "r")
			entry := proposed.FindStringSubmatch(message)
			if entry == nil {
				t.Fatal(message)
			}
			f.add(sampleSpec, "[columns]", entry[1])
			if days := regexp.MustCompile(`\d{4}-\d\d-\d\d`).FindAllString(f.cells("r"), -1); strings.Join(days, " ") != c.days {
				t.Errorf("%s gives %s", entry[1], days)
			}
			f.edit(sampleSpec, `publish = "file"`, `publish = "used"`)
			f.freezesAndRecomputes(t)
		})
	}
}

func TestAYearOfEitherCenturyIsNamed(t *testing.T) {
	t.Parallel()
	f := smallSite(t, "k|1/2/85|1/2/50", "", `f = { mean = 'year(k)' }`+"\n[columns]\n"+`k = { date = "%m/%d/%y" }`)
	f.holds(f.exits(exitProblem, "freeze", "r"), "rows.csv:3", "either century", `date = "%m/%d/%y", first_year = 1930`)
	f.edit(sampleSpec, `%y"`, `%y", first_year = 1930`)
	f.holds(f.cells("r"), "f 1967.5")
}

func TestTablesAndColumnsKeepTheMembersOwnOrder(t *testing.T) {
	t.Parallel()
	for _, order := range []string{
		"0-4|5-9|10-14|100+", "10歳未満|10代|20代", "平成30年|令和元年|令和2年", "第一季度|第二季度|第三季度|第四季度", "Nov-23|Dec-23|Jan-24",
	} {
		t.Run(order, func(t *testing.T) {
			t.Parallel()
			members := strings.Split(order, "|")
			rows := "k|" + strings.Join(slices.Sorted(slices.Values(members)), "|")
			f := smallSite(t, rows, byG, `f = { count = 'True', by = "g", chart.kind = "columns" }`)
			f.writeProse("{{chart f}}")
			f.add("locales/r/en.toml", "[figures]", `f.title = "Columns"`)
			f.ok("freeze", "r")
			anyMember := regexp.MustCompile(strings.ReplaceAll(order, "+", `\+`))
			for _, name := range []string{"tables/f.csv", "charts/f.svg"} {
				got := slices.Compact(anyMember.FindAllString(f.read("releases/r/v1.0/en/"+name), -1))
				if !strings.Contains(strings.Join(got, "|"), order) {
					t.Errorf("%s has %s", name, got)
				}
			}
			f.unzip(t, sampleZip).recompute(t, "python3.9")
		})
	}
}

func TestWeeksStandAtEvenStepsOnALine(t *testing.T) {
	t.Parallel()
	f := smallSite(t, "k,n|202051,1|202052,4|202053,2|202101,3", byG, `f = { sum = 'n', by = "g", chart.kind = "lines" }`)
	f.writeProse("{{chart f}}")
	f.add("locales/r/en.toml", "[figures]", `f.title = "Weeks"`)
	f.ok("freeze", "r")
	svg := f.read("releases/r/v1.0/en/charts/f.svg")
	line := regexp.MustCompile(`class="ic-line[^"]*" d="([^"]*)"`).FindStringSubmatch(svg)[1]
	var steps []int
	for _, segment := range regexp.MustCompile(`l(\d+)`).FindAllStringSubmatch(line, -1) {
		across, _ := strconv.Atoi(segment[1])
		steps = append(steps, across)
	}
	if len(steps) != 3 || slices.Max(steps)-slices.Min(steps) > 1 {
		t.Errorf("the line is %s", line)
	}
}
