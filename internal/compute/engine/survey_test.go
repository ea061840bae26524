package engine

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/metrics"
)

// Intervals are held to R in r_test.go.

const (
	bySurvey  = "survey = { weight = 'w' }\n"
	byDesign  = "survey = { weight = 'w', strata = 's', cluster = 'c' }\n"
	responses = "s,c,w,g,x\n1,1,0.5,a,1\n1,2,1.5,a,2\n2,1,2,b,3\n2,2,4,b,10\n2,2,0,c,100\n"
)

func TestWhatIsWeighted(t *testing.T) {
	m := report{data: responses, spec: byDesign + `[figures]
		share = { share = 'x < 3' }
		plain = { share = 'x < 3', weighted = false }
		count = { count = 'x < 3' }
		people = { sum = '1' }
		mean = { mean = 'x', decimals = 4 }
		median = { median = 'x' }
		past = { percentile = 'x', at = 50.1 }
		least = { percentile = 'x', at = 0 }
		most = { percentile = 'x', at = 100 }
		max = { max = 'x' }
		rate = { rate = ['x', 's'], decimals = 2 }
		twice = { calc = '2 * share' }`}.wantCells(t, `
		share 25.0 weighted (n = 2, of = 4)
		plain 40.0 (2/5)
		count 2 (2/5)
		people 8 weighted (n = 4, of = 4)
		mean 6.1875 weighted (n = 4, of = 4)
		median 3 weighted (n = 4, of = 4)
		past 10 weighted (n = 4, of = 4)
		least 1 weighted (n = 4, of = 4)
		most 10 weighted (n = 4, of = 4)
		max 100 (5/5)
		rate 3.54 weighted (n = 4, of = 4)
		twice 50.0 weighted`)
	if want := (metrics.Survey{Weight: "w", Strata: "s", Cluster: "c", StratumCount: 2, ClusterCount: 4, ZeroWeightRows: 1, EffectiveSize: "3", DesignEffect: "1.41"}); *m.Dataset.Survey != want {
		t.Errorf("got %+v", *m.Dataset.Survey)
	}
}

func TestRowsOutsideTheSampleNeedNoWeight(t *testing.T) {
	const figure = "[figures]\nm = { mean = 'x', interval = true }"
	want := listCells(report{data: responses, spec: byDesign + figure}.metrics(t))
	report{data: responses + "1,1,,a,5\n,,-9,a,5\n3,1,,a,5\n", spec: byDesign + "where = 'w >= 0'\n" + figure}.wantCells(t, want)
	// The remedy for a stratum of one cluster, and a weight that is worked out.
	report{data: strings.Replace(responses, "1,2,1.5", "7,2,1.5", 1), spec: `survey = { weight = "half", strata = "merged", cluster = "c" }
		[define]
		half = 'w / 2'
		merged = '"1" if s == "7" else s'
		` + figure}.wantCells(t, want)
}

func TestDifferenceOfGroupedRows(t *testing.T) {
	const spec = "[groups]\ngs = { values = 'g' }\n[figures]\nm = { mean = 'x', by = 'gs' }\nall = { mean = 'x' }\nd = { difference = ['m.a', 'all'], interval = true, decimals = 9 }"
	want := listCells(report{data: "g,x\na,1\na,1\na,4\nb,2\nb,7\nb,7\nb,7\n", spec: spec}.metrics(t))
	report{data: "g,x,k\na,1,2\na,4,1\nb,2,1\nb,7,3\nb,9,0\n", spec: "weight = 'k'\n" + spec}.wantCells(t, want)
}

func TestSurveyProblems(t *testing.T) {
	const share = "[figures]\nf = { share = 'x < 3' }\n"
	change := func(old, to string) string { return strings.Replace(responses, old, to, 1) }
	for _, c := range [][3]string{
		{bySurvey + share, change("1.5", ""), `d.csv:3: the survey's weight "w" is empty (rows like this: 1); fill it in or, if such rows are outside the sample, leave them out with where = 'w != ""'`},
		{bySurvey + share, change("1.5", "-1.5"), `d.csv:3: the survey's weight "w" is -1.5, but weights are numbers from 0`},
		{bySurvey + share, change("1.5", "heavy"), `d.csv:3: `},
		{bySurvey + share, "w,x\n0,1\n0,2\n", "report.toml:8: w is 0 in every row that counts"},
		{bySurvey + share, "w,x\n1.5,1\n", "report.toml:8: the survey has only one row"},
		{byDesign + share, change("1,2,1.5", "1,1,1.5"), `d.csv:2: the stratum "1" in "s" has only one cluster, so`},
		{byDesign + share, change("1,2,1.5", "3,2,1.5"), `d.csv:2: the stratum "1" in "s" has only one cluster (the first of 2 such strata)`},
		{byDesign + share, change("1,2,1.5", "1,,1.5"), `d.csv:3: the row has a weight, but its cluster in "c" is empty`},
		{byDesign + share, responses + "NA,1,1,a,1\nNA,2,1,a,1\n", `d.csv:7: warning: "NA" in column "s" is counted as an answer`},
		{"weight = 'w'\n" + share, responses, `d.csv:2: the weight "0.5" is not a whole number, so this looks like a survey's weight, but weight says how many rows each row stands for; do not round it: replace weight with survey = { weight = "w" }`},
		{"weight = 's'\n" + bySurvey + share, responses, "report.toml:8: weight says how many rows"},
		{"survey = 'w'\n" + share, responses, `report.toml:8: survey is a table; write it like survey = { weight = "w" }`},
		{"survey = { strata = 's' }\n" + share, responses, "report.toml:8: weight is missing"},
		{"survey = { weight = 'w', clusters = 'c' }\n" + share, responses, `report.toml:8: unknown key "clusters"`},
		{"survey = { weight = 'ww' }\n" + share, responses, `report.toml:8: unknown column "ww"`},
		{"survey = { weight = 'w', strata = 'ss' }\n" + share, responses, `report.toml:8: unknown column "ss"`},
		{"survey = { weight = 'w', strata = 's', cluster = 'S' }\n" + share, responses, "report.toml:8: strata and cluster are the same"},
		{"[figures]\nf = { share = 'x < 3', weighted = true }", responses, "report.toml:9: the dataset has no weights"},
		{"weight = 's'\n[figures]\nf = { share = 'x < 3', weighted = false }", responses, "report.toml:10: weighted is about a survey's weights"},
		{bySurvey + "[figures]\nf = { count = 'x < 3', weighted = true }", responses, "report.toml:10: a count is never weighted"},
		{bySurvey + share + "g = { calc = 'f', weighted = false }", responses, "report.toml:11: a calc is weighted if its cells are"},
		{bySurvey + "[figures]\nf = { share = 'x < 3', chart.show = 'n' }", responses, "report.toml:10: show would draw numbers of respondents"},
		{bySurvey + share + "g = { share = 'x < 3', weighted = false }\nd = { difference = ['f', 'g'], interval = true }", responses, "report.toml:12: only one of the cells is weighted"},
		{"[figures]\nf = { median = 'x' }\nd = { difference = ['f', 'f'], interval = true }", responses, "report.toml:10: f is a median, and only a difference of shares or means"},
		{bySurvey + "[figures]\nf = { sum = 'x' }\nc = { count = 'True' }\nd = { calc = 'f / c' }", responses, "report.toml:12: warning: only one of f and c is weighted"},
		{bySurvey + "[figures]\nf = { mean = '2', interval = true }", responses, "report.toml:10: remark: the interval of f has no width"},
		{byDesign + share + "g = { share = 'x < 3', among = 'x == 1' }\nd = { difference = ['f', 'g'], interval = true }", responses, "report.toml:12: warning: d has too narrow an interval: g has no degrees of freedom"},
		{"min_base = -1\n" + share, responses, "report.toml:8: min_base is out of range"},
		{share + "g = { calc = 'f', min_base = 2 }", responses, "report.toml:10: min_base does not apply to a calc"},
		{"min_base = 5\n[figures]\nf = { mean = 'x' }", change("100", ""), "report.toml:10: warning: f rests on 4 values, though min_base is 5"},
	} {
		t.Run(c[2], func(t *testing.T) { report{spec: c[0], data: c[1]}.wantProblems(t, c[2]) })
	}
}

func TestSmallBases(t *testing.T) {
	const spec = `min_base = 2
		[groups]
		gs = { values = "g", order = ["a", "b", "c"] }
		[figures]
		sum = { sum = 'x', by = "gs" }
		rows = { count = 'True', by = "gs" }
		big = { share = 'x > 1', by = "gs", interval = true }
		shown = { max = 'x', among = 'g == "c"', min_base = 0 }
		gap = { difference = ["big.a", "big.c"], interval = true }
		ratio = { ratio = ["sum.c", "sum.a"] }
		calc = { calc = '0 * sum + low(big)' }
		`
	report{data: responses, spec: spec}.wantCells(t, `
		sum.a 3 (2/2)
		sum.b 13 (2/2)
		sum.c null (of = 1) below min_base
		rows.a 2 (2/2)
		rows.b 2 (2/2)
		rows.c null below min_base
		big.a 50.0 (1/2) [9.5, 90.5]
		big.b 100.0 (2/2) [34.2, 100.0]
		big.c null (of = 1) below min_base
		shown 100 (1/1)
		gap null below min_base
		ratio null below min_base
		calc.a 9.5
		calc.b 34.2
		calc.c null below min_base`)
	for calc, want := range map[string]string{`total(sum, "gs")`: "16.0", `running(sum, "gs")["c"]`: "16.0", "max(sum)": "13.0"} {
		name, _, _ := strings.Cut(calc, "(")
		result := report{data: responses, spec: spec + "t = { calc = '" + calc + "' }"}.wantProblems(t, "report.toml:19: warning: in t, "+name+"() passes over a cell that min_base suppresses")
		if got := result.Metrics.Figures["t"].Cells[0].String(); got != want+" without a part below min_base" {
			t.Errorf("%s is %s, want %s", calc, got, want)
		}
	}
}

func TestAnEmptyBaseHidesNothing(t *testing.T) {
	report{data: responses, spec: `min_base = 2
		[groups]
		gs = { values = "g", order = ["a", "b", "c"] }
		[figures]
		sum = { sum = 'x', by = "gs", among = 'g != "c"' }
		all = { calc = 'total(sum, "gs")' }`}.wantCells(t, "sum.a 3 (2/2)\nsum.b 13 (2/2)\nsum.c null (0/0)\nall 16.0")
}

// There are enough rows for the cores to share the bases of one figure.
func TestSameBytesOnAnyNumberOfCores(t *testing.T) {
	random, data := rand.New(rand.NewPCG(1, 4)), bytes.NewBufferString("s,c,w,g,x\n")
	for range 3 * manyRows {
		fmt.Fprintf(data, "%d,%d,%.3f,%d,%d\n", random.IntN(20), random.IntN(9), random.ExpFloat64(), random.IntN(7), random.IntN(90))
	}
	r := report{data: data.String(), spec: byDesign + `[groups]
		gs = { values = "g" }
		[figures]
		s = { share = 'x > 30', by = "gs", interval = true, decimals = 20 }
		m = { mean = 'x', by = "gs", interval = true, decimals = 20 }
		p = { median = 'x', by = "gs" }
		d = { difference = ["m.1", "m.2"], interval = true, decimals = 20 }`}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := metrics.JSON(r.metrics(t))
	for _, cores := range []int{3, 16} {
		runtime.GOMAXPROCS(cores)
		if !bytes.Equal(metrics.JSON(r.metrics(t)), want) {
			t.Errorf("%d cores give other bytes than one", cores)
		}
	}
}
