package engine

import (
	"cmp"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/imprint/imprint/internal/metrics"
)

var (
	designs = flag.Int("designs", 0, "run R on so many random surveys, instead of reading its recorded results")
	record  = flag.Bool("record", false, "with -designs 8, record R's results")
)

const (
	recordedDesigns = 8
	recordedResults = "testdata/survey.tsv" // by R 4.5.3 and survey 4.5
)

const surveyGroups = `where = 'wave == 1'
[groups]
gs = { values = "g", order = ["a", "b", "rare"] }
levels = { values = "level", order = [1, 2, 3] }
`

// surveyFigures are those of testdata/survey.R.
const surveyFigures = `[figures]
all = { share = 'y == "yes"', blanks = "exclude", interval = true }
agree = { share = 'y == "yes"', by = "gs", blanks = "exclude", interval = true }
scale = { split = "levels", by = "gs", blanks = "exclude", interval = true }
average = { mean = 'x', by = "gs", interval = true }
plain = { mean = 'x', by = "gs", interval = true, weighted = false }
old = { share = 'x > 40', among = 'z > 3', blanks = "exclude", interval = true }
apart = { difference = ["agree.a", "agree.rare"], interval = true }
overlapping = { difference = ["all", "old"], interval = true }
lead = { difference = ["scale.a.1", "scale.a.2"], interval = true }
means = { difference = ["average.a", "average.b"], interval = true }
plain_means = { difference = ["plain.b", "plain.rare"], interval = true }
plain_all = { share = 'y == "yes"', blanks = "exclude", weighted = false }
plain_low = { share = 'level == 1', among = 'z > 3', blanks = "exclude", weighted = false }
plain_shares = { difference = ["plain_all", "plain_low"], interval = true }
sum = { sum = 'x' }
median = { median = 'x' }
upper = { percentile = 'x', at = 87.5 }
rate = { rate = ['x', 'z'] }
correlation = { correlation = ['x', 'z'] }
`

const cellsOfEachDesign = 31

// randomSurvey has strata, clusters, both or neither. Its cluster ids repeat across strata.
func randomSurvey(seed int) report {
	random := rand.New(rand.NewPCG(uint64(seed), 14))
	sometimes := func(n int, rare, usual string) string {
		if random.IntN(n) == 0 {
			return rare
		}
		return usual
	}
	weight := []func() string{
		func() string { return fmt.Sprintf("%.4f", 0.2+random.ExpFloat64()) },
		func() string { return fmt.Sprint(float64(1+random.IntN(8)) / 4) },   // cumulative weights tie
		func() string { return fmt.Sprint(math.Exp(12 * random.Float64())) }, // too long for 64 bits
	}[seed%3]
	stratum, psu, settings := "s", "c", `weight = "w"`
	strata, most := 1, 2+random.IntN(12)
	if seed%4 < 2 {
		stratum, settings, strata, most = "stratum", settings+`, strata = "stratum"`, 1+random.IntN(6), 3
	}
	if seed%4 != 1 && seed%8 != 3 {
		psu, settings = "psu", settings+`, cluster = "psu"`
	}
	data := fmt.Sprintf("%s,%s,w,wave,g,y,level,x,z\n", stratum, psu)
	for s := range strata {
		for c := range 2 + random.IntN(most) {
			// Whole clusters lack weight or lie outside where, but never the first.
			lean, weightless, outside := random.IntN(4), s+c > 0 && random.IntN(10) == 0, s+c > 0 && random.IntN(10) == 0
			for i := range 4 + random.IntN(14) {
				w, wave, x := weight(), "1", fmt.Sprintf("%.1f", float64(10*lean)+60*random.Float64()-10)
				if s+c > 0 || i > 3 {
					w, wave, x = sometimes(12, "0", w), sometimes(8, "2", wave), sometimes(10, "", x)
				}
				if weightless {
					w = "0"
				} else if outside {
					wave = "2"
				}
				data += fmt.Sprintf("%d,%d,%s,%s,%s,%s,%s,%s,%d\n", s+1, c+1, w, wave, sometimes(25, "rare", sometimes(2, "a", "b")),
					sometimes(10, "", sometimes(2+lean, "yes", "no")), sometimes(10, "", fmt.Sprint(1+random.IntN(3))), x, 1+i%7)
			}
		}
	}
	return report{spec: "survey = { " + settings + " }\n" + surveyGroups + strings.ReplaceAll(surveyFigures, " }\n", ", decimals = 12 }\n"), data: data}
}

// resultsOfR runs a script on a folder of some files or, without -designs, reads what it printed for the first few.
func resultsOfR(t *testing.T, script string, files fstest.MapFS, recorded string) string {
	if *designs == 0 {
		return readFile(t, recorded)
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), "Rscript", script, dir)
	command.Stderr = os.Stderr
	output, err := command.Output()
	if err == nil && *record {
		err = os.WriteFile(recorded, output, 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	return string(output)
}

// near reports whether a decimal is R's number, as far as R's floats and the fixed decimals of z and t allow.
func near(ours, theirs string) bool {
	if ours == "" || theirs == "NA" {
		return ours == "" && theirs == "NA"
	}
	a, _ := strconv.ParseFloat(ours, 64)
	b, _ := strconv.ParseFloat(theirs, 64)
	return math.Abs(a-b) <= 1e-6+1e-9*math.Abs(b)
}

func TestAgreeWithR(t *testing.T) {
	count, forR := cmp.Or(*designs, recordedDesigns), fstest.MapFS{}
	computed, seen := map[string]*metrics.Metrics{}, map[string]int{}
	for seed := range count {
		result, problems := randomSurvey(seed).compute(t)
		if !result.Complete {
			t.Fatalf("seed %d: %s", seed, problems)
		}
		computed[fmt.Sprint(seed, ".csv")] = result.Metrics
		forR[fmt.Sprint(seed, ".csv")] = &fstest.MapFile{Data: []byte(randomSurvey(seed).data)}
	}
	for line := range strings.Lines(resultsOfR(t, "testdata/survey.R", forR, recordedResults)) {
		want := strings.Fields(line)
		_, cell, err := computed[want[0]].CellAt(strings.Split(want[1], "."))
		if err != nil {
			t.Fatal(err)
		}
		var value string
		switch {
		case cell.Value == nil:
			seen["without a value"]++
		case cell.Reason == metrics.NoDegrees:
			seen["without degrees of freedom"]++
		case cell.IsShare() && (*cell.N == 0 || *cell.N == *cell.Of):
			seen["at 0% or 100%"]++
		case cell.Low != "":
			seen["with bounds by linearisation"]++
		}
		seen["cells"]++
		if cell.Value != nil {
			value = *cell.Value
		}
		if !near(value, want[2]) || !near(cell.Low, want[3]) || !near(cell.High, want[4]) {
			t.Errorf("%s: %s is %s, and R has %v", want[0], want[1], cell, want[2:])
		}
	}
	t.Logf("%d surveys: %v", count, seen)
	if seen["cells"] != count*cellsOfEachDesign || len(seen) != 5 {
		t.Errorf("want %d cells, of all four sorts", count*cellsOfEachDesign)
	}
}
