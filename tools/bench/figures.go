//go:build unix

package main

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// This file times imprint figures: beside DuckDB and R, and on ten times the rows.

var referenceQuery = duckDB("figures.sql", inColumns)

// againstDuckDB computes the reference figures with both. Only Imprint also
// hashes the file and checks require.
func (b *bench) againstDuckDB(rows int) {
	b.against(referenceQuery, b.site("imprint", rows), "reference", grouped(rows)+" rows × 64 columns", target{2, 1})
}

// distinct does the same with a different rank in each row.
func (b *bench) distinct(rows int) {
	site := b.site("imprint", rows)
	b.grow(filepath.Join(site, datasetFile), rows, func(i int, cells string) string {
		_, others, _ := strings.Cut(cells, ",") // the rank is the first of the cells
		return fmt.Sprint(i+1, ",", others)
	})
	b.against(referenceQuery, site, "reference", "the same with "+grouped(rows)+" different ranks", target{0, 1 / 1.25})
}

// A peer is a program that computes the same figures as Imprint, and prints them.
type peer struct {
	name   string
	args   []string
	script string // its input, among the embedded files
	read   func(output []byte) (numbers, error)
}

func duckDB(script string, read func([]byte) (numbers, error)) peer {
	return peer{"DuckDB", []string{"duckdb", "-bail", "-json"}, script, read}
}

// against times the figures of a site's report beside a peer, checks that they agree, and adds the line.
func (b *bench) against(p peer, site, report, work string, want target) {
	script, _ := peers.ReadFile(p.script)
	other := job{dir: filepath.Join(site, "data", report), args: p.args, stdin: script}
	ours, theirs := b.alternate(b.figures(site, report), other)
	figures, err := p.read([]byte(theirs.stdout))
	b.check(err, agree(ours.stdout, figures))
	b.versus("`figures`, "+work, p.name, ours, theirs, len(figures), want)
}

// members computes a split and a mean over a group of many members. The incomes
// have about 100,000 different values, and one in fifty is empty.
func (b *bench) members(members, rows int) {
	random := rand.New(rand.NewPCG(1, 2))
	site := b.smallSite("imprint", smallReport{
		spec: "groups.towns = { values = 'town' }\n[figures]\npeople = { split = 'towns' }\n" +
			"income = { mean = 'income', by = 'towns' }\n",
		header: "id,town,income", rows: rows,
		row: func(i int) string {
			if i%50 == 0 {
				return fmt.Sprintf("%d,town%d,", i, random.IntN(members))
			}
			return fmt.Sprintf("%d,town%d,%d.%02d", i, random.IntN(members), random.IntN(1000), random.IntN(100))
		},
	})
	work := "a split and a mean over " + grouped(members) + " members, " + grouped(rows) + " rows"
	b.against(duckDB("members.sql", inRows), site, "r", work, target{1, 1})
}

// scale computes the figures of ten times the rows, whose counts must be ten
// times as large.
func (b *bench) scale(rows int) {
	small, large := b.site("small", rows), b.site("large", 10*rows)
	many, few := b.alternate(b.figures(large, "reference"), b.figures(small, "reference"))
	counts, err := numbersOf(few.stdout)
	for name, n := range counts {
		counts[name] = n + "e1"
		if n == "" || strings.HasSuffix(name, " value") {
			delete(counts, name)
		}
	}
	b.check(err, agree(many.stdout, counts))
	b.growthLine("`figures`, "+grouped(10*rows)+" rows", grouped(rows)+" rows", many, few,
		"at most 11×; under 1,536 MiB", ratio(many.wall, few.wall) <= 11 && many.peak < 1536<<20)
}

const eventsSpec = `tables."clinics.csv" = { as = "clinics", join = { clinic = "clinic" } }
[groups]
months = { periods = 'date(day)', step = "month" }
regions = { values = "clinics.region" }
[figures]
monthly = { rate = ['cases', 'visits'], per = 1000, by = ["months", "regions"] }
`

// eventsSite has visits to so many clinics in 12 regions, on the days of ten
// years and in no order. One row in fifty lacks its cases.
func (b *bench) eventsSite(name string, rows, clinics int) string {
	random, start := rand.New(rand.NewPCG(3, 4)), time.Date(2015, 1, 1, 0, 0, 0, 0, time.UTC)
	row := func(i int) string {
		visits, day := 1+random.IntN(500), start.AddDate(0, 0, random.IntN(3653)).Format(time.DateOnly)
		cases := strconv.Itoa(random.IntN(visits))
		if i%50 == 0 {
			cases = ""
		}
		return fmt.Sprintf("%d,%s,clinic%d,%s,%d", i, day, random.IntN(clinics), cases, visits)
	}
	dir := b.smallSite(name, smallReport{spec: eventsSpec, header: "id,day,clinic,cases,visits", rows: rows, row: row})
	clinic := func(i int) string { return fmt.Sprintf("clinic%d,region%d", i, random.IntN(12)) }
	b.writeRows(filepath.Join(dir, "data/r/clinics.csv"), "clinic,region", clinics, clinic)
	return dir
}

// events computes a monthly rate by a joined column, beside DuckDB and then on ten times the rows.
func (b *bench) events(rows, keys int) {
	small := b.eventsSite("small", rows, keys)
	work := "a monthly rate by region: " + grouped(rows) + " dated rows, joined to " + grouped(keys) + " keys"
	b.against(duckDB("events.sql", inRows), small, "r", work, target{1, 1})
	b.tenfold(b.eventsSite("large", 10*rows, keys), small, rows)
}

const sampleSpec = `[groups]
ages = { values = "agecat" }
races = { values = "race" }
[figures]
by_age_and_race = { share = 'HI_CHOL == 1', by = ["ages", "races"], blanks = "exclude", interval = true, decimals = 4 }
`

// sample computes weighted shares with their intervals, beside R's survey package. The
// rows are those of NHANES 2009–2010 that come with that package, so many times over.
func (b *bench) sample(copies int) {
	const script = `data(nhanes, package = "survey"); write.csv(nhanes, row.names = FALSE, na = "")`
	export := b.once(job{args: []string{"Rscript", "-e", script}})
	lines := strings.Split(strings.TrimSpace(export.stdout), "\n")
	header, rows := lines[0], lines[1:]
	site := b.smallSite("imprint", smallReport{
		dataset: `, survey = { weight = "WTMEC2YR", strata = "SDMVSTRA", cluster = "SDMVPSU" }`, spec: sampleSpec,
		header: header, rows: copies * len(rows), row: func(i int) string { return rows[i%len(rows)] },
	})
	work := "16 weighted shares with intervals: " + grouped(copies*len(rows)) + " rows in strata and clusters"
	b.against(rScript("survey.R"), site, "r", work, target{20, 4})
}
