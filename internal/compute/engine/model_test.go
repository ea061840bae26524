package engine

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

var trial = repeated("arm,dose,ill,days", "control,0,1,2*10", "control,0,0,3*20", "control,1,1,2*10", "control,1,0,1*20",
	"drug,0,1,4*6", "drug,0,0,3*24", "drug,1,1,2*6", "drug,1,0,2*24")

const trialGroups = `[define]
sick = 'ill == 1'
high = 'dose == 1'
twice = 'dose * 2 + 1'
[groups]
arms = { values = "arm" }
listed = { values = "arm", order = ["control", "placebo", "drug"] }
[figures]
`

// In this balanced table the odds are 1/2 and 1/4, and the dose has no effect at all. The bounds and p are R's.
func TestAModelsCells(t *testing.T) {
	m := report{data: trial, spec: "unseen = ['placebo']\n" + trialGroups + `
		odds = { logistic = 'sick', terms = ["listed", "high"] }
		turned = { logistic = 'sick', terms = ["ARMS", "dose"], reference = { arms = "Drug" } }
		test = { association = ["sick", "listed"] }
		[claims]
		none = 'odds["high:yes"] == 1 and p(odds["high:yes"]) > 0.99 and p(test) > 0.05 and lowest(odds) == "listed:drug"'`}.wantCells(t, `
		odds.intercept 0.50 (120/120) [0.25, 0.98] p = 0.0441
		odds."listed:placebo" null (120/120)
		odds."listed:drug" 0.50 (120/120) [0.22, 1.15] p = 0.1015
		odds."high:yes" 1.00 (120/120) [0.44, 2.27] p = 1.0000
		turned.intercept 0.25 (120/120) [0.12, 0.53] p = 0.0003
		turned."arms:control" 2.00 (120/120) [0.87, 4.58] p = 0.1015
		turned.dose 1.00 (120/120) [0.44, 2.27] p = 1.0000
		test 2.73 (120/120) df = 1 p = 0.0986`)
	if got := fmt.Sprint(m.Figures["odds"].References, m.Claims["none"].Verdict()); got != "map[high:no listed:control]true" {
		t.Errorf("the references and the claim are %s", got)
	}
}

func TestAFrequencyWeightGivesTheModelOfItsRows(t *testing.T) {
	const figures = `odds = { logistic = 'sick', terms = ["arms", "days"], decimals = 9 }
		line = { linear = 'days', terms = ["arms", "dose"], decimals = 9 }
		rates = { poisson = 'ill', exposure = 'days', terms = ["arms"], decimals = 9 }
		test = { association = ["sick", "arms"], decimals = 9 }
		letters = { mean = 'days', by = "arms", compare = true }`
	counted := "arm,dose,ill,days,n\n"
	for _, row := range slices.Compact(strings.Fields(trial)[1:]) {
		counted += fmt.Sprintf("%s,%d\n", row, strings.Count(trial, row))
	}
	each, _ := report{data: trial, spec: trialGroups + figures}.compute(t)
	grouped, _ := report{data: counted, spec: "weight = 'n'\n" + trialGroups + figures}.compute(t)
	if got, want := listCells(grouped.Metrics), listCells(each.Metrics); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestRefusedModels(t *testing.T) {
	const model = "f = { logistic = 'sick', terms = %s }"
	// Neither a nor b separates the outcome by itself. Their sum does, but for the rows where it is 0.
	together := repeated("arm,dose,ill,a,b", "x,0,1,2,-1*9", "x,0,1,-1,2*9", "x,0,0,-2,1*9", "x,0,0,1,-2*9", "x,0,1,1,-1*4", "x,0,0,1,-1*4", "x,0,0,-1,1*4", "x,0,1,-1,1*4")
	for _, c := range []struct{ data, settings, figure, want string }{
		{trial + "new,0,0,1\n", "", fmt.Sprintf(model, "'arms'"), `in f, the member "new" of arms separates the outcome`},
		{trial + "a,0,1,1\n", "", fmt.Sprintf(model, "'arms'"), `the member "a" of arms separates the outcome`},
		{trial, "", fmt.Sprintf(model, "['arms', 'ill']"), "the term ill separates the outcome"},
		{trial + "new,0,0,1\n", "", "f = { poisson = 'ill', terms = 'arms' }", `the member "new" of arms separates`},
		{together, "", fmt.Sprintf(model, "['a', 'b']"), "the model does not converge: the coefficient of the term "},
		{trial, "", fmt.Sprintf(model, "['dose', 'arms', 'twice']"), "the term twice is collinear: it follows, or all but follows, from dose,"},
		{trial, "", fmt.Sprintf(model, "['dose', 'high']"), `the member "yes" of high is collinear`},
		{trial, "", fmt.Sprintf(model, "'dose', among = 'high'"), "the term dose is the same in all the model's rows"},
		{trial, "", fmt.Sprintf(model, "'high', among = 'high'"), `the reference member "no" of high has no rows`},
		{trial, "", fmt.Sprintf(model, "'arms', by = 'arms'"), "in f.control, the model's rows are all in one member of arms"},
		{trial, "", fmt.Sprintf(model, "'arms', among = 'sick'"), "the outcome sick is the same in all the model's rows"},
		{trial, "", fmt.Sprintf(model, "'dose', among = 'days > 9'"), "the model has 2 coefficients, and only 0 rows"},
		{"arm,dose,ill\na,0,1\nb,1,0\nc,1,1\n", "", "f = { linear = 'ill', terms = ['dose', 'arms'] }", "only 3 rows have every term; remove terms or merge members, starting with the term arms"},
		{trial, "survey = { weight = 'days', cluster = 'arm' }\n", fmt.Sprintf(model, "['dose', 'days']"), "its rows have only 1 degrees of freedom"},
		{trial + "a,0,1,1\n", "survey = { weight = 'days' }\n", "f = { linear = 'ill', terms = 'arms' }", "the intercept has no degrees of freedom"},
		{trial, "", "f = { linear = 'twice', terms = ['arms', 'dose'] }", "the term dose, with any other terms, gives the outcome of every row exactly"},
		{trial + "drug,1e300,1,1\n", "", fmt.Sprintf(model, "'dose'"), "the numbers of the term dose are too large"},
		{trial + "drug,0,1,0\n", "", "f = { poisson = 'ill', exposure = 'days', terms = 'arms' }", "d.csv:122: an exposure is a number above 0"},
		{trial + "drug,0,0.5,1\n", "", "f = { poisson = 'ill', terms = 'arms' }", "d.csv:122: a Poisson model counts events"},
		{trial, "", fmt.Sprintf(model, "'arms', reference = { arms = 'drugs' }"), `unknown member of arms "drugs"`},
		{trial, "", fmt.Sprintf(model, "'dose', reference = { dose = 1 }"), "dose is a number, so it has no member"},
		{trial, "", fmt.Sprintf(model, "'arm'"), `the term arm is read as a number; to compare its values, add a group with values = "arm"`},
		{trial, "", fmt.Sprintf(model, "['dose', 'Dose']"), `the model has the term "Dose" already`},
		{trial, "", fmt.Sprintf(model, "'dose', chart.kind = 'bars'"), "a model is drawn as dots"},
		{trial, "", fmt.Sprintf(model, "'dose'") + "\n[groups.terms]\nvalues = 'arm'", "a model's cells go by the name terms"},
		{trial, "publish = 'figures'\nmin_count = 13\n", fmt.Sprintf(model, "'arms'"), `the member "drug" of arms has fewer than 13 rows, alone or with one outcome`},
		{trial, "publish = 'figures'\nmin_count = 17\n", fmt.Sprintf(model, "'dose'"), "a value of dose has fewer than 17 rows"},
	} {
		result, problems := report{data: c.data, spec: c.settings + trialGroups + c.figure}.compute(t)
		if !strings.Contains(problems, c.want) || result.Metrics.Figures["f"] != nil {
			t.Errorf("%s:\ngot  %s\nwant %s, and no figure", c.figure, problems, c.want)
		}
	}
}

func TestDoubtsAboutTests(t *testing.T) {
	bursts := repeated("arm,dose,ill,days", "a,0,0,1*30", "a,0,9,1*4", "b,0,0,1*30", "b,0,12,1*5")
	for _, c := range []struct{ data, settings, figure, want string }{
		{trial, "", "f = { association = ['sick', 'arms'], among = 'high and days == 2 or days == 4' }", "thin-table:f"},
		{trial, "", "f = { association = ['sick', 'arms'] }", ""},
		{trial, "", "f = { mean = 'days', by = 'arms', among = 'sick and not high', compare = true }", ""},
		{trial, "", "f = { mean = 'days', by = 'arms', among = 'sick', compare = true }", "thin-letters:f"},
		{trial, "", "f = { logistic = 'sick', terms = 'fine' }\n[dataset.define]\nfine = 'days * 1e6'", "few-decimals:f"},
		{bursts, "", "f = { poisson = 'ill', terms = 'arms' }", "overdispersed:f"},
		{bursts, "survey = { weight = 'days' }\n", "f = { poisson = 'ill', terms = 'arms' }", ""},
		{trial, "", "f = { poisson = 'ill', terms = 'arms' }", ""},
		{trial + "new,0,1,1\n", "survey = { weight = 'days' }\n", "f = { linear = 'ill', terms = 'arms' }", "thin-difference:f"},
	} {
		spec := c.settings + strings.Replace(trialGroups, "listed =", "#", 1) + c.figure
		if _, problems := (report{data: c.data, spec: spec}).compute(t); !strings.Contains(problems, c.want) || (c.want == "") != (problems == "") {
			t.Errorf("%s: got %q, want %q", c.figure, problems, c.want)
		}
	}
}

func TestTestsAndModelsKeepSmallCountsHidden(t *testing.T) {
	const spec = "publish = 'figures'\nunseen = ['placebo']\n" + trialGroups
	report{data: trial, spec: "min_count = 13\n" + spec + "test = { association = ['sick', 'arms'] }"}.wantCells(t, "test null (of = 120) hidden by min_count")

	// The model's counts with each outcome would tell how many of the sick it lacks: the two without a dose.
	result, _ := report{data: trial + "drug,,1,1\ndrug,,1,1\n", spec: spec + `
		sick_ones = { count = 'sick', by = "arms" }
		odds = { logistic = 'sick', terms = ["arms", "dose"] }`}.compute(t)
	count, _ := result.Metrics.Figures["sick_ones"].Cell([]string{"drug"})
	if ratio, _ := result.Metrics.Figures["odds"].Cell([]string{"arms:drug"}); count.Value != nil && ratio.Value != nil {
		t.Errorf("both are shown:\n%s", listCells(result.Metrics))
	}
}

// In each report, the figures would together give away a count of 2 or 3.
func TestEquationsThatWouldTellASmallCount(t *testing.T) {
	for _, c := range []struct{ data, figures, hidden string }{
		{"d,y,n\n0,0,40\n0,1,22\n1,0,31\n1,1,30\n2,0,37\n2,1,2", "m = { logistic = 'y == 1', terms = ['d', 'square'] }\n[define]\nsquare = 'd * d'", "m.intercept m.d m.square"},
		{"d,y,n\n0,0,40\n0,1,22\n1,0,31\n1,1,30\n2,0,37\n2,1,2", "m = { logistic = 'y == 1', terms = 'd' }", ""},
		{"q,n\n1,30\n2,20\n3,3\n4,25", "a = { split = 'v' }\nm = { mean = 'q' }\n[groups]\nv = { values = 'q', order = [1, 2, 3, 4] }", "a.2 a.3 a.4"},
		{"q,n\n1,30\n2,20\n3,3", "m = { mean = 'q' }\ns = { sd = 'q' }", "s"},
		{"a,b,y,n\n0,0,0,41\n0,0,1,2\n1,0,0,37\n1,0,1,19\n0,1,0,29\n0,1,1,31\n1,1,0,17\n1,1,1,26", "m = { logistic = 'y == 1', terms = ['a', 'b', 'ab'] }\n[define]\nab = 'a * b'", "m.intercept m.a m.b m.ab"},
		{"a,b,y,n\n0,0,0,41\n0,0,1,2\n1,0,0,37\n1,0,1,19\n0,1,0,29\n0,1,1,31\n1,1,0,17\n1,1,1,26", "m = { logistic = 'y == 1', terms = ['a', 'b'] }", ""},
	} {
		m := report{data: c.data + "\n", spec: "publish = 'figures'\nweight = 'n'\n[figures]\n" + c.figures}.metrics(t)
		var hidden []string
		for _, name := range m.Order {
			for _, cell := range m.Figures[name].Cells {
				if cell.Suppressed() {
					hidden = append(hidden, cell.Address(name).String())
				}
			}
		}
		if got := strings.Join(hidden, " "); got != c.hidden {
			t.Errorf("%s: %q are hidden, want %q", c.figures, got, c.hidden)
		}
	}
}

// The outlier agrees with the other rows, so it leaves their model as it is.
func TestAnOutlierDoesNotStopAModel(t *testing.T) {
	data := repeated("x,y", "0,0*20", "0,1*10", "1,0*15", "1,1*15", "2,0*8", "2,1*22")
	const spec = "[figures]\nf = { logistic = 'y == 1', terms = 'x', decimals = 6 }"
	plain, far := report{data: data, spec: spec}.metrics(t), report{data: data + "1000000000,1\n", spec: spec}.metrics(t)
	if got, want := strings.ReplaceAll(listCells(far), "91", "90"), strings.ReplaceAll(listCells(plain), "91", "90"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
