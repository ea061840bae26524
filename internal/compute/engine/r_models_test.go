package engine

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/imprint/imprint/internal/metrics"
)

const modelGroups = `where = 'wave == 1'
[define]
high = 'z > 3'
[groups]
gs = { values = "g", order = ["a", "b", "c", "rare"] }
levels = { values = "level", order = [1, 2, 3], nets = { upper = [2, 3] } }
cuts = { banner = ["gs", "high"] }
[figures]
`

// modelFigures are those of testdata/models.R. Each is computed with the survey's weights and without.
const modelFigures = `
@agree = { share = 'y == "yes"', by = "cuts", blanks = "exclude", compare = true # }
@average = { mean = 'x', by = "gs", compare = true # }
@scale = { split = "levels", by = "cuts", blanks = "exclude", compare = true # }
@gap = { difference = ["@average.a", "@average.b"], interval = true, decimals = 12 }
@test = { association = ["gs", "levels"] # }
@line = { linear = 'x', terms = ["gs", "z"], reference = { gs = "b" } # }
@odds = { logistic = 'y == "yes"', terms = ["gs", "x", "high"], reference = { gs = "b" } # }
@rates = { poisson = 'events', exposure = 'z', terms = ["gs", "x"], reference = { gs = "b" } # }
`

// randomStudy has the designs of randomSurvey, in more sizes, and answers that depend on the group and the cluster.
func randomStudy(seed int) report {
	random := rand.New(rand.NewPCG(uint64(seed), 32))
	blank := func(cell string) string { return map[bool]string{false: cell}[random.IntN(14) == 0] }
	stratum, psu, settings, strata := "s", "c", `weight = "w"`, 1
	if seed%4 < 2 {
		stratum, settings, strata = "stratum", settings+`, strata = "stratum"`, 1+random.IntN(6)
	}
	if seed%4 != 1 && seed%8 != 3 {
		psu, settings = "psu", settings+`, cluster = "psu"`
	}
	data, most := fmt.Sprintf("%s,%s,w,wave,g,y,level,x,z,events\n", stratum, psu), []int{3, 12, 30}[seed%3]
	for s := range strata {
		for c := range 2 + random.IntN(most) {
			lean, outside := random.NormFloat64()/2, s+c > 1 && random.IntN(10) == 0
			for i := range 6 + random.IntN(14) {
				w, wave, g := fmt.Sprintf("%.4f", 0.2+random.ExpFloat64()), 1, random.IntN(3)
				if i > 3 && random.IntN(12) == 0 {
					w = "0"
				}
				if outside || i > 3 && random.IntN(8) == 0 {
					wave = 2
				}
				if random.IntN(25) == 0 {
					g = 3
				}
				x, z := 40+5*lean+4*float64(g)+12*random.NormFloat64(), 1+random.IntN(7)
				y := map[bool]string{true: "yes", false: "no"}[random.NormFloat64() < lean+0.4*float64(g-1)+(x-45)/40]
				level := 1 + min(int(random.Float64()*(2.2+0.4*float64(g))), 2)
				events := int(random.ExpFloat64() * float64(z) * math.Exp(lean+0.2*float64(g)) / 3)
				data += fmt.Sprintf("%d,%d,%s,%d,%s,%s,%s,%s,%d,%d\n", s+1, c+1, w, wave,
					blank([]string{"a", "b", "c", "rare"}[g]), blank(y), blank(fmt.Sprint(level)), blank(fmt.Sprintf("%.1f", x)), z, events)
			}
		}
	}
	weighted := strings.NewReplacer("@", "w_", " #", ", decimals = 12").Replace(modelFigures)
	plain := strings.NewReplacer("@", "u_", " #", ", decimals = 12, weighted = false").Replace(modelFigures)
	return report{spec: "survey = { " + settings + " }\n" + modelGroups + weighted + plain, data: data}
}

// roundsTo reports whether a decimal of so many places is R's number.
func roundsTo(ours, theirs string, places int) bool {
	a, errA := strconv.ParseFloat(ours, 64)
	b, errB := strconv.ParseFloat(theirs, 64)
	return errA != nil && errB != nil || errA == nil && math.Abs(a-b) <= math.Pow10(-places)/2+1e-6*max(1, math.Abs(b))
}

func TestModelsAgreeWithR(t *testing.T) {
	count, forR := cmp.Or(*designs, recordedDesigns), fstest.MapFS{}
	computed, problems, seen := map[string]*metrics.Metrics{}, map[string]string{}, map[string]int{}
	for seed := range count {
		study, name := randomStudy(seed), fmt.Sprint(seed, ".csv")
		result, found := study.compute(t)
		computed[name], problems[name], forR[name] = result.Metrics, found, &fstest.MapFile{Data: []byte(study.data)}
	}
	for line := range strings.Lines(resultsOfR(t, "testdata/models.R", forR, "testdata/models.tsv")) {
		want := strings.Fields(line)
		m, address := computed[want[0]], strings.Split(want[1], ".")
		if f := m.Figures[address[0]]; f == nil || want[2] == "failed" {
			seen["refused models"]++
			isThin := strings.Contains(problems[want[0]], "in "+address[0]+", the intercept has no degrees")
			if f != nil || want[2] != "failed" && !isThin {
				t.Errorf("%s: R has %v, and the problems are:\n%s", want[0], want[1:], problems[want[0]])
			}
			continue
		}
		f, cell, err := m.CellAt(address)
		if err != nil {
			t.Fatal(err)
		}
		if want[2] == "above" {
			seen[fmt.Sprint("cells above ", min(len(cell.Above), 2))]++
			if !slices.Equal(cell.Above, want[3:]) {
				t.Errorf("%s: %s is above %v, and in R above %v", want[0], want[1], cell.Above, want[3:])
			}
			continue
		}
		seen[fmt.Sprint(f.Measure, map[bool]string{true: ", weighted"}[f.Weighted])]++
		agrees := roundsTo(*cmp.Or(cell.Value, new("")), want[2], 7) && roundsTo(cell.P, want[5], 4) &&
			(want[3] == "NA" || roundsTo(cell.Low, want[3], 6) && roundsTo(cell.High, want[4], 6)) && len(cell.Degrees) == len(want[6:])
		for i := 0; agrees && i < len(cell.Degrees); i++ {
			agrees = roundsTo(cell.Degrees[i], want[6+i], 2)
		}
		if !agrees {
			t.Errorf("%s: %s is %s, and R has %v", want[0], want[1], cell, want[2:])
		}
	}
	t.Logf("%d studies: %v", count, seen)
	if len(seen) != 14 {
		t.Errorf("want refused models, cells above none, one and more, and five measures with and without weights")
	}
}
