package engine

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/imprint/imprint/internal/metrics"
)

const (
	recordedRegistries  = 8
	recordedRates       = "testdata/rates.tsv" // by R 4.5.3, epitools 0.5 and survey 4.5
	cellsOfEachRegistry = 2*6 + 2*5
)

// ratesSpec has the figures of testdata/rates.R.
const ratesSpec = `survey = { weight = "w", strata = "stratum", cluster = "psu" }
[datasets.events]
file = "events.csv"
license = "CC0-1.0"
credit = "Synthetic."
[datasets.people]
file = "people.csv"
license = "CC0-1.0"
credit = "Synthetic."
weight = "people"
[groups]
gs = { values = "g", order = ["a", "b"] }
towns = { values = "town" }
ages = { values = "age", order = ["young", "middle", "old"], standard = { young = 5.5, middle = 3, old = 1.25 } }
[figures]
crude = { incidence = 'cases', dataset = "events", population = "people", per = 1e5, by = "towns", interval = true }
adjusted = { incidence = 'cases', dataset = "events", population = "people", per = 1e5, by = "towns", standardize = "ages", interval = true }
weighted_sd = { sd = 'x' }
simple_sd = { sd = 'x', weighted = false }
weighted_mean = { mean = 'x', by = "gs", standardize = "ages", interval = true }
simple_mean = { mean = 'x', by = "gs", standardize = "ages", interval = true, weighted = false }
weighted_share = { share = 'y == 1', by = "gs", blanks = "exclude", standardize = "ages", interval = true }
simple_share = { share = 'y == 1', by = "gs", blanks = "exclude", standardize = "ages", interval = true, weighted = false }
`

// randomRegistry has a survey, and towns whose events range from none to millions.
func randomRegistry(seed int) map[string]string {
	random, ages := rand.New(rand.NewPCG(uint64(seed), 31)), []string{"young", "middle", "old"}
	orEmpty := func(cell any) any { return []any{cell, ""}[random.IntN(12)/11] }
	files := map[string]string{"d.csv": "stratum,psu,w,g,age,x,y\n", "events.csv": "town,age,cases\n", "people.csv": "town,age,people\n"}
	for i := range 60 + random.IntN(200) {
		age := random.IntN(3)
		if seed%4 == 0 && i%2 == 1 { // so that b lacks the old
			age = random.IntN(2)
		}
		y := map[bool]any{true: i / 2 % 2, false: orEmpty(min(1, random.IntN(2+age)))}[i < 4] // never 0% or 100%
		files["d.csv"] += fmt.Sprintf("%d,%d,%.3f,%c,%s,%v,%v\n", i%3, i/3%4, 0.2+random.ExpFloat64(), "ab"[i%2], ages[age],
			orEmpty(10*age+random.IntN(50)), y)
	}
	for town, scale := range []int{1, 2, 12, 90, 3000, 5_000_000} {
		for i, age := range ages {
			people, cases := 1+random.IntN(40*scale), random.IntN(scale)
			if town == 1 && i == seed%4 {
				people, cases = 0, 0
			}
			files["people.csv"] += fmt.Sprintf("t%d,%s,%d\n", town, age, people)
			files["events.csv"] += fmt.Sprintf("t%d,%s,%d\nt%[1]d,%[2]s,%[4]d\n", town, age, cases/3, cases-cases/3)
		}
	}
	return files
}

func TestRatesAgreeWithR(t *testing.T) {
	count := cmp.Or(*designs, recordedRegistries)
	settings, figures, _ := strings.Cut(ratesSpec, "[figures]")
	written := head + settings + "[figures]" + strings.ReplaceAll(figures, " }\n", ", decimals = 12 }\n")
	computed, forR := map[string]*metrics.Metrics{}, fstest.MapFS{}
	for seed := range count {
		site := fstest.MapFS{"data/r/report.toml": {Data: []byte(written)}}
		for name, text := range randomRegistry(seed) {
			site["data/r/"+name] = &fstest.MapFile{Data: []byte(text)}
			forR[fmt.Sprint(seed, "/", name)] = site["data/r/"+name]
		}
		result, problems := computeIn(t, site, "r")
		if !result.Complete {
			t.Fatalf("seed %d: %s", seed, problems)
		}
		computed[fmt.Sprint(seed)] = result.Metrics
	}
	seen := map[string]int{}
	for line := range strings.Lines(resultsOfR(t, "testdata/rates.R", forR, recordedRates)) {
		want := strings.Fields(line)
		_, cell, err := computed[want[0]].CellAt(strings.Split(want[1], "."))
		if err != nil {
			t.Fatal(err)
		}
		seen["cells"]++
		switch {
		case cell.Reason == metrics.NoStratum:
			seen[fmt.Sprint("without a stratum, of events: ", cell.Rows == metrics.Events)]++
		case cell.Rows == metrics.Events && *cell.N == 0:
			seen["without events"]++
		}
		if !near(*cmp.Or(cell.Value, new("")), want[2]) || !near(cell.Low, want[3]) || !near(cell.High, want[4]) {
			t.Errorf("%s: %s is %s, and R has %v", want[0], want[1], cell, want[2:])
		}
	}
	t.Logf("%d registries: %v", count, seen)
	if seen["cells"] != count*cellsOfEachRegistry || len(seen) != 4 {
		t.Errorf("want %d cells, of all three odd sorts", count*cellsOfEachRegistry)
	}
}
