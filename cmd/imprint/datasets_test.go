package main

import (
	"cmp"
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/metrics"
)

const (
	registry  = "county,age,sex,year|A,young,f,2020|A,old,f,2020|A,old,m,2020|B,old,m,2020"
	residents = "county,age,people|A,young,300|A,old,100|B,young,100|B,old,100|C,young,50|C,old,50"
	twoYears  = "county,year,people|A,2020,300|A,2021,310|B,2020,100|B,2021,120"
	byCounty  = `f = { incidence = 'True', population = "people", per = 1000, by = "counties" }`
	adjusted  = `f = { incidence = 'True', population = "people", per = 1000, by = "counties", standardize = "ages" }`
)

// A datasetsCase is a numberCase with the files people.csv, whose rows are a population, and more.csv.
type datasetsCase struct {
	rows, people, more, standard, figures, settings string
	cells, stops                                    string
}

var datasetsCases = map[string]datasetsCase{
	"a county without events": {figures: byCounty, cells: "f.A 7.5|f.B 5.0|f.C 0.0"},
	"standardised":            {figures: adjusted, cells: "f.A 7.5|f.B 2.5|f.C 0.0"},
	"a group that it lacks":   {figures: strings.Replace(byCounty, "counties", "sexes", 1), stops: `report.toml:24: the group sexes applies to the population too, and people.csv has no column "sex"`},
	"an among that it lacks":  {figures: strings.Replace(byCounty, "by =", `among = 'sex == "f"', by =`, 1), stops: "report.toml:24: among, unlike the condition of an incidence, applies to the population too"},
	"the same as a condition": {figures: strings.Replace(byCounty, "True", `sex == "f"`, 1), cells: "f.A 5.0|f.B 0.0"},
	"a county that it lacks":  {rows: registry + "|D,old,f,2020", figures: byCounty, stops: `rows.csv:6: this event has no population: in people.csv`},
	"an age of nobody":        {people: strings.Replace(residents, "B,old,100", "B,old,0", 1), figures: adjusted, stops: `rows.csv:5: this event has no population: people.csv has nobody for f.B in the member "old" of ages`},
	"the same without events": {people: strings.Replace(residents, "C,old,50", "C,old,0", 1), figures: adjusted, cells: "f.B 2.5|f.C null"},
	"a standard that misses":  {standard: "young = 3", figures: adjusted, stops: `report.toml:22: the standard of ages has no weight for its member "old"`},
	"half an event":           {rows: "county,n|A,2|B,0.5", figures: strings.Replace(byCounty, "True", "n", 1), stops: "rows.csv:3: an incidence adds up whole numbers"},
	"events added up":         {rows: "county,n|A,2|A,6", figures: strings.Replace(byCounty, "True", "n", 1), cells: "f.A 20.0|f.B 0.0"},

	"the old over everyone":  {figures: strings.Replace(byCounty, "True", `age == "old"`, 1), stops: "wrong-population:f"},
	"the same by where":      {settings: `where = 'age == "old"'`, figures: byCounty, stops: "wrong-population:f"},
	"the old over the old":   {figures: strings.Replace(byCounty, "by =", `among = 'age == "old"', by =`, 1), cells: "f.A 20.0|f.B 10.0"},
	"two years of people":    {people: twoYears, figures: byCounty, stops: `people.csv has several years in the column "year"`},
	"one of those years":     {people: twoYears, figures: strings.Replace(byCounty, "by =", `among = 'year == 2020', by =`, 1), cells: "f.A 10.0|f.B 10.0"},
	"two of them by among":   {people: twoYears, figures: strings.Replace(byCounty, "by =", `among = 'year >= 2020', by =`, 1), stops: "people.csv has several years"},
	"a year without records": {people: twoYears, figures: strings.Replace(byCounty, "counties", "years", 1), stops: `f has no event at all in "2021"`},
	"a year with records":    {rows: registry + "|B,old,m,2021", people: twoYears, figures: strings.Replace(byCounty, "counties", "years", 1), cells: "f.2020 10.0|f.2021 2.3"},
	"a census, not a roster": {people: "county,population|A,300|B,100", figures: byCounty, stops: "counts each row of people.csv as one person"},
	"a roster":               {people: "county,name|A,a|A,b|A,c|A,d|B,e|B,f", figures: byCounty, cells: "f.A 750.0|f.B 500.0"},
	"a total among people":   {people: residents + "|Total,,700", figures: `f = { incidence = 'True', population = "people", per = 1000 }`, stops: "people.csv:8: warning: the row \"Total\""},
	"people twice":           {people: residents + "|A,old,100", figures: byCounty, stops: "a row of people.csv is there twice"},
	"only women":             {people: "county,sex,people|A,f,200|B,f,100", figures: byCounty, stops: `all people in people.csv have "f" in the column "sex"`},
	"women among women":      {people: "county,sex,people|A,f,200|B,f,100", figures: strings.Replace(byCounty, "by =", `among = 'sex == "f"', by =`, 1), cells: "f.A 10.0|f.B 0.0"},
	"others of two datasets": {people: residents + "|D,old,1", figures: `a = { count = 'True', by = "common" }` + "\n" + `b = { count = 'True', by = "common", dataset = "people" }` + "\nf = { calc = 'a / b' }", stops: "those are not the ones that are rare in rows.csv"},

	"stacked":               {rows: "county,n|A,1|B,2", more: "N,extra,County|4,x,A", figures: `f = { sum = 'n', by = "waves" }`, cells: "f.more 4|f.rows 3"},
	"a column lacks":        {rows: "county,n|A,1|B,2", more: "county,m|A,4", figures: `f = { sum = 'n', by = "counties" }`, stops: `more.csv:1: the file lacks the column "n", which the report uses and rows.csv has`},
	"other decimal marks":   {rows: "county,n|A,1.5|B,2", more: "county;n|A;4,5", figures: `f = { sum = 'n' }`, stops: "more.csv:2: this file's numbers have the decimal mark"},
	"a copy":                {rows: "county,n|A,1|B,2", more: "county,n|A,1|B,2", figures: `f = { sum = 'n' }`, stops: "more.csv:1: the file is a copy of rows.csv"},
	"a key in both":         {rows: "county,n|A,1|B,2", more: "county,n|C,3|B,4", settings: `key = "county"`, figures: `f = { sum = 'n' }`, stops: "more.csv:3:"},
	"a key with the file":   {rows: "county,n|A,1|B,2", more: "county,n|C,3|B,4", settings: `key = ["wave", "county"]`, figures: `f = { sum = 'n' }`, cells: "f 10"},
	"only the files' names": {rows: "county,n|A,1|B,2", more: "county,n|C,3|D,4", settings: `key = "county"`, figures: `f = { count = 'True', by = "waves" }`, cells: "f.more 2|f.rows 2"},
	"a text in the second":  {rows: "county,n|A,1|B,2", more: "county,n|C,3|D,four", figures: `f = { sum = 'n' }`, stops: `more.csv:3: "four"`},
}

func (c datasetsCase) site(t *testing.T) fixture {
	lines := func(rows string) string { return strings.ReplaceAll(rows, "|", "\n") + "\n" }
	groups := `counties = { values = "county" }` + "\n" + `sexes = { values = "sex" }` + "\n" + `waves = { values = "wave" }` + "\n" +
		`years = { values = "year" }` + "\n" + `common = { values = "county", other = "Other", min_rows = 2 }` + "\n" +
		`ages = { values = "age", standard = { ` + cmp.Or(c.standard, "young = 3, old = 1") + " } }"
	f := smallSite(t, cmp.Or(c.rows, registry), usedLines(groups, c.figures), c.figures, c.settings,
		"[datasets.people]", `file = "people.csv"`, `publish = "file"`, `license = "CC0-1.0"`, `credit = "Synthetic."`, `weight = "people"`)
	f.write("data/r/people.csv", lines(cmp.Or(c.people, residents)))
	if !strings.Contains(cmp.Or(c.people, residents), ",people") {
		f.edit(sampleSpec, `weight = "people"`, "")
	}
	if c.more != "" {
		f.write("data/r/more.csv", lines(c.more))
		f.edit(sampleSpec, `file = "rows.csv"`, `file = ["rows.csv", "more.csv"]`+"\n"+`file_column = "wave"`)
		f.add(sampleSpec, `everyone = { count = 'True', dataset = "people" }`)
	}
	return f
}

// usedLines turns the groups that some figures do not name into comments.
func usedLines(groups, figures string) (lines string) {
	for line := range strings.Lines(groups) {
		if name, _, _ := strings.Cut(line, " "); !strings.Contains(figures, `"`+name+`"`) {
			lines += "# "
		}
		lines += line
	}
	return lines
}

func TestSeveralDatasets(t *testing.T) {
	t.Parallel()
	for name, c := range datasetsCases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := c.site(t)
			if c.stops != "" {
				f.holds(f.exits(exitProblem, "freeze", "r"), c.stops)
				return
			}
			f.holds(f.cells("r"), c.cells)
			f.write(sampleSpec, strings.ReplaceAll(f.read(sampleSpec), `"file"`, `"`+metrics.PublishChoices[len(name)%2]+`"`))
			f.ok("freeze", "r")
			f.ok("verify", sampleZip)
			f.unzip(t, sampleZip).recompute(t, "python3.9")
		})
	}
}
