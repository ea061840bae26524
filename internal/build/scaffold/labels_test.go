package scaffold

import (
	"fmt"
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/input/codebook"
	"github.com/imprint/imprint/internal/input/convert"
	"github.com/imprint/imprint/internal/metrics"
)

// labelled makes a variable from "name|question|1=Yes|2=No".
func labelled(text string) *codebook.Variable {
	parts := strings.Split(text, "|")
	v := &codebook.Variable{Name: parts[0], Label: parts[1]}
	for _, part := range parts[2:] {
		code, label, _ := strings.Cut(part, "=")
		v.Answers = append(v.Answers, codebook.Answer{Code: code, Label: label})
	}
	return v
}

func withCodebook(variables ...string) (d Options) {
	d.Converted = convert.Result{Codebook: &codebook.Codebook{}}
	for _, v := range variables {
		d.Converted.Codebook.Variables = append(d.Converted.Codebook.Variables, labelled(v))
	}
	return d
}

func labelsOf(proposed *NewSite) string { return string(proposed.Files["locales/my/en.toml"].Data) }

func TestBatteriesFollowTheirLabels(t *testing.T) {
	t.Parallel()
	rows := strings.Repeat("1,2,1\n2,1,1\n2,2,2\n", 4)
	for _, c := range []struct{ header, a, b, c, want string }{
		{"q_1,q_2,q_3", "信任：法院|1=Y|2=N", "信任：警察|1=Y|2=N", "信任：议会|1=Y|2=N", `q_split = { title = "信任" }|"q_2" = "警察"`},
		{"q_1,q_2,q_3", "Courts: do you trust?|1=Y|2=N", "Police: do you trust?|1=Y|2=N", "Press: do you trust?|1=Y|2=N", `"Do you trust?"|"q_1" = "Courts"`},
		{"q_1,q_2,q_3", "Bus|1=Y|2=N", "Train|1=Y|2=N", "Tram|1=Y|2=N", `"q_3" = "Tram"|by_q = { "1" = "Y", "2" = "N" }`},
		{"q_1,q_2,q_3", "A?|1=Y|2=N", "B?|1=N|2=Y", "C?|1=Y|2=N", `by_q_2 = { "1" = "N", "2" = "Y" }`},
		{"q1,q2,q3", "Do you smoke?|1=Y|2=N", "Do you drive?|1=Y|2=N", "Do you swim?|1=Y|2=N", `q2_split = { title = "Do you drive?" }`},
		{"q_1,q_2,q_3", "您是否从事以下活动-看电视|1=Y|2=N", "您是否从事以下活动-读书|1=Y|2=N", "您是否从事以下活动-上网|1=Y|2=N", `title = "您是否从事以下活动"|"q_2" = "读书"`},
		{"a,b,c", "A|1=Same|2=Same", "|1=Y|2=N", "C", `by_a = { "1" = '{{"1: Same"}}', "2" = '{{"2: Same"}}' }|"B: share of rows"`},
	} {
		names := strings.Split(c.header, ",")
		proposed, _ := propose(t, c.header+"\n"+rows, withCodebook(names[0]+"|"+c.a, names[1]+"|"+c.b, names[2]+"|"+c.c))
		expect(t, labelsOf(proposed), strings.Split(c.want, "|")...)
		previewedWords(t, proposed)
	}
}

func TestLabelledAmounts(t *testing.T) {
	t.Parallel()
	column := func(from, to int, more string) (rows string) {
		for n := from; n <= to; n++ {
			rows += fmt.Sprintf("%d\n%[1]d\n", n)
		}
		return "x\n" + rows + more
	}
	for _, c := range []struct{ rows, labels, said, missing string }{
		{column(18, 97, "99\n"), "99=Refused", `99 in "x" is labelled "Refused", so it is left out`, `["99"]`},
		{column(18, 97, "99\n"), "99=99 or older", "", ""},
		{column(18, 90, "98\n99\n"), "98=98. Don't know|99=99 Refused", "left out", `["98", "99"]`},
		{column(18, 97, "99\n"), "99=99. Age 99 or older", "", ""},
		{column(0, 40, ""), "0=None", `0 in "x" is labelled "None", and counted as that number`, ""},
		{column(0, 40, "-2\n"), "-2=Not asked", "left out", `["-2"]`},
		{column(-30, 40, "-99\n"), "-99=Refused", "left out", `["-99"]`},
		{column(14, 40, "0\n"), "0=Refusal", "left out", `["0"]`},
		{column(0, 11, ""), "0=Left|10=Right|11=DK", "left out", `["11"]`},
		{column(-5, 5, ""), "-5=Left|5=Right", "", ""},
		{column(1, 3, "99\n99\n"), "1=A|2=B|3=C|99=Don't know", "", ""}, // an answer like the others
	} {
		proposed, said := propose(t, c.rows, withCodebook("x||"+c.labels))
		expect(t, said, c.said)
		if _, missing, _ := strings.Cut(specOf(proposed), "missing = "); !strings.HasPrefix(missing, c.missing) || (missing == "") != (c.missing == "") {
			t.Errorf("%s: %s", c.labels, specOf(proposed))
		}
		expect(t, specOf(proposed), "x_split")
		previewedWords(t, proposed)
	}
}

func TestLabelsThatMayBePrivateStayOut(t *testing.T) {
	t.Parallel()
	const people, candidates = "who||1=Anna Berg|2=John Doe|3=Maria Silva", "vote||1=Joe Smith|2=Mary Jones|3=Paul Weber"
	d := withCodebook(people, candidates, "why||1=Cost|2=my own rare words", "Q7|Date of birth")
	d.Publish, d.Accept = metrics.FiguresOnly, []string{"personal-column:vote"}
	rows := "who,vote,why,Q7\n1,1,2,1980-01-02\n" + strings.Repeat("1,1,1,1981-01-02\n2,2,1,1982-01-02\n3,3,1,1983-01-02\n", 5)
	proposed, said := propose(t, rows, d)
	expect(t, said, `no figure for "who": its labels seem to be people's names`, `no figure for "Q7": it seems to hold birth dates`)
	expect(t, labelsOf(proposed), "Mary Jones", `by_why = { "1" = "Cost" }`)
	book, err := Codebook(d.Converted.Codebook, "my.csv")
	check(t, err)
	expect(t, string(book), "\n# by_who = {", "\nby_why = {")
}

func TestADeclaredWeightLeavesOutRowsWithoutOne(t *testing.T) {
	t.Parallel()
	d := withCodebook("a||1=Y|2=N", "n|", "weight|")
	d.Converted.Codebook.Survey.Weight = "n"
	proposed, _ := propose(t, "a,n,weight\n1,30,0.9\n2,10,1.1\n1,,1\n2,10,1\n", d)
	expect(t, specOf(proposed), "\nsurvey = { weight = \"n\" }", "\nwhere = \"n >= 0\"")
	expect(t, previewedWords(t, proposed), "60.0%")
}

func TestWhatIsATick(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ cells, labels, missing, want string }{
		{"1,|,1|1,1", "1=Selected", "", `share = "q_items == 1"`},
		{"1,|,1|1,1", "0=No|1=Yes", "-1", `share = "q_items == 1"`},
		{"1,0|0,1|-1,-1", "0=0. No|1=1. Yes", "-1", `share = "q_items == 1", by = "q_items", blanks = "exclude"`},
		{"1,0|0,1|1,1", "0=Boy|1=Girl", "", `split = "by_q"`},
		{"2,|,2|2,2", "1=Yes|2=No", "", "only one answer"},
		{"1,|,1|1,1", "1=Yes|2=No", "", "only one answer"},
		{"1,|,1|-1,-1", "1=Selected", "-1", "only one answer"},
		{"a,A|A,a|a,a", "a=Apprentice|A=Academic", "", "differ only in case"},
	} {
		d := withCodebook("q_1|Bus|"+c.labels, "q_2|Train|"+c.labels)
		for _, v := range d.Converted.Codebook.Variables {
			v.Missing = strings.Fields(c.missing)
		}
		proposed, said := propose(t, "q_1,q_2\n"+strings.Repeat(strings.ReplaceAll(c.cells, "|", "\n")+"\n", 4), d)
		expect(t, said+specOf(proposed), c.want)
		previewedWords(t, proposed)
	}
}

func TestLabelsTellWeightsAndIDs(t *testing.T) {
	t.Parallel()
	const rows = "a,v1,v2\n1,0.5,9071\n2,1.5,1233\n1,1,5519\n"
	proposed, _ := propose(t, rows, withCodebook("a||1=Y|2=N", "v1|Full sample weight", "v2|Unique ID"))
	expect(t, specOf(proposed), "\nsurvey = { weight = \"v1\" }", `key = "v2"`)
	proposed, _ = propose(t, rows, withCodebook("a||1=Y|2=N", "v1|Net weight in kg", "v2|Income"))
	expect(t, specOf(proposed), "v1_median", "v2_median")
}
