package scaffold

import (
	"fmt"
	"strings"
	"testing"
)

// poll has 12 rows. Those with the first of the weights say yes.
func poll(header string, weights ...string) string {
	file := "answer," + header + "\n"
	for row := range 12 {
		file += fmt.Sprintf("%s,%s,%d,%d\n", []string{"yes", "no"}[min(row%len(weights), 1)], weights[row%len(weights)], row/4, row%2)
	}
	return file
}

func TestSurveyIsProposed(t *testing.T) {
	t.Parallel()
	const weighted, unweighted = "“no” in 25.0% (n = 12) of the weighted rows", "“no” in 50.0% (6/12) of the rows"
	for name, c := range map[string]struct {
		file             string
		columns          []string
		spec, page, said string
	}{
		"scaled to 1":    {poll("weight,a,b", "1.5", "0.5"), nil, "\nsurvey = { weight = \"weight\" }", weighted, "looks like a survey's weight"},
		"not chosen":     {poll("weight,a,b", "1.5", "0.5"), []string{"answer"}, "\nsurvey = { weight = \"weight\" }", weighted, "looks like a survey's weight"},
		"in Chinese":     {poll("权重,a,b", "1.5", "0.5"), nil, "\nsurvey = { weight = \"权重\" }", weighted, ""},
		"by its name":    {poll("FinalWeight,stratum,PSU", "3000", "1000"), nil, "\nsurvey = { weight = \"FinalWeight\", strata = \"stratum\", cluster = \"PSU\" }", weighted, ""},
		"no strata":      {poll("pweight,psu,b", "3", "1"), nil, "\nsurvey = { weight = \"pweight\", cluster = \"psu\" }", weighted, ""},
		"broken design":  {poll("pweight,strata,psu", "3", "1") + "no,0,9,1\n", nil, "\nsurvey = { weight = \"pweight\" }", weighted, "a stratum has only one cluster"},
		"perhaps a body": {poll("weight,a,b", "81.5", "60.2"), nil, "\n# survey = { weight = \"weight\" }", unweighted, "its mean is not 1"},
		"as R names it":  {poll("pw,a,b", "44.2", "15.1"), nil, "\n# survey = { weight = \"pw\" }", unweighted, "its mean is not 1"},
		"with gaps":      {poll("weight,a,b", "1.5", "0.5") + "yes,,1,1\nno,,1,1\n", nil, "\n# where = \"weight >= 0\"", "(7/14)", "only 12 of the 14 rows have one"},
		"with a code":    {poll("sample_weight,a,b", "1.5", "0.5") + "yes,-9,1,1\nno,1,1,1\n", nil, "\n# survey =", "(7/14)", "only 13 of the 14 rows have one"},
		"one of two":     {poll("pweight,finalwt,b", "3", "1"), nil, "\n# survey =", unweighted, `but so may "finalwt"`},
	} {
		t.Run(name, func(t *testing.T) {
			proposed, said := propose(t, c.file, Options{Columns: c.columns})
			if proposed == nil {
				t.Fatal(said)
			}
			expect(t, specOf(proposed), c.spec)
			expect(t, said, c.said)
			expect(t, previewedWords(t, proposed), c.page)
		})
	}
}

func TestOtherWeightsAreNoSurvey(t *testing.T) {
	t.Parallel()
	for _, file := range []string{poll("weight_kg,a,b", "1.5", "0.5"), poll("weight,a,b", "3200", "4100"), poll("wt,a,b", "2.5", "-0.5"), poll("weight,a,b", "light", "heavy"), poll("x,a,b", "1.5", "0.5")} {
		if proposed, said := propose(t, file, Options{}); strings.Contains(specOf(proposed)+said, "survey") {
			t.Errorf("a survey is proposed for\n%s", file)
		}
	}
}
