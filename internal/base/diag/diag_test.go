package diag

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

func TestListPrintsEachProblemOnceInOrder(t *testing.T) {
	var l List
	l.Errorf(Pos{"b", 10}, "late")
	l.Flag(LargeBundle.Of(), Pos{"a", 1}, "large")
	l.Flag(NoErratum.Of(), Pos{"b", 9}, "odd\nmore")
	l.Flag(TotalRow.Of("World"), Pos{"z", 1}, "cause")
	l.Errorf(Pos{"b", 10}, "late")
	l.Add(Pos{File: "a"}, errors.New("100% plain"))
	l.Add(Pos{File: "a"}, fmt.Errorf("wrapped: %w", At(Pos{"c", 1}, "own place")))
	l.Add(Pos{File: "a"}, errors.Join(At(Pos{"d", 1}, "one"), ErrReported, At(Pos{"d", 2}, "two")))
	if l.Add(Pos{}, nil) || !l.Add(Pos{}, ErrReported) {
		t.Error("Add misreports whether there was an error")
	}
	const want = "z:1: warning: cause [total-row:World]\na: 100% plain\nb:10: late\nc:1: own place\nd:1: one\nd:2: two\n" +
		"b:9: warning: odd [no-erratum]\nmore\na:1: remark: large [large-bundle]\n"
	if got := l.String(); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestOnlyErrorsFail(t *testing.T) {
	var l List
	l.Flag(LargeBundle.Of(), Pos{}, "large")
	if !l.Clean() {
		t.Error("a remark must stop nothing")
	}
	if !l.Passes(func() { l.Flag(NoErratum.Of(), Pos{}, "odd") }) || l.Failed() || l.Clean() {
		t.Error("a warning must be kept, and must not fail")
	}
	if l.Passes(func() { l.Errorf(Pos{}, "wrong") }) || !l.Failed() {
		t.Error("an error must fail")
	}
	if !l.Passes(func() {}) {
		t.Error("an earlier error fails a later step")
	}
}

func TestWording(t *testing.T) {
	for _, c := range [][2]string{
		{Unknown("figure", "Any_Al", []string{"sample", "any_ai"}).Error(), `unknown figure "Any_Al"; did you mean "any_ai"?`},
		{Suggest("c", []string{"b", "a"}), `choose from "a", "b"`},
		{Suggest("sqrt", []string{"at", "abs", "total"}), `choose from "at", "abs", "total"`},
		{Suggest("2023", []string{"2022", "1990"}), `choose from "2022", "1990"`},
		{Suggest("18-24", []string{"18-34"}), `the only one is "18-34"`},
		{Suggest("Female", []string{"male", "f"}), `choose from "male", "f"`},
		{Suggest("unsatisfied", []string{"satisfied", "no"}), `choose from "satisfied", "no"`},
		{Suggest("cat", []string{"car", "cap"}), `choose from "cap", "car"`},
		{Suggest("instalers_", []string{"installers", "no"}), `did you mean "installers"?`},
		{Suggest("titel", []string{"item", "title"}), `did you mean "title"?`},
		{Suggest("c", nil), "none is defined"},
		{Quote("\x1b[0m\u202e語"), `"\x1b[0m\u202e語"`},
		{Quote(strings.Repeat("語", 81)), `"` + strings.Repeat("語", 80) + `…"`},
		{QuoteSome(make([]string, 14)), strings.Repeat(`"", `, 12) + "and 2 more"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}

func TestAcceptDismissesOneFinding(t *testing.T) {
	var l List
	l.Flag(TotalRow.Of("World"), Pos{}, "another report's")
	unused := l.Accepting(Acceptance{[]string{"total-row:WORLD", "no-erratum", "total-row"}, "accept = [%s]"}, func() {
		l.Flag(TotalRow.Of("World"), Pos{}, "accepted")
		l.Flag(TotalRow.Of("The \"EU\"\n27"), Pos{}, "other")
		l.Flag(NoErratum.Of(), Pos{}, "binding")
	})
	const want = `warning: another report's [total-row:World]
warning: other [if it is right as it is: accept = ["total-row:The \"EU\" 27"]]
warning: binding [no-erratum]
`
	if got := l.String(); got != want || fmt.Sprint(unused) != "[no-erratum total-row]" {
		t.Errorf("got\n%sunused: %v", got, unused)
	}
}

func TestARecurringFindingIsOneLineAndIsAcceptedOnce(t *testing.T) {
	said := func(accepted ...string) string {
		var l List
		l.Accepting(Acceptance{IDs: accepted, How: "accept %s"}, func() {
			for i, column := range []string{"a", "b", "c", "d"} {
				l.Flag(NoAnswerCode.Of(column, "-1"), Pos{"d.csv", i + 1}, "-1 in %s", column)
				l.Flag(PersonalColumn.Of(column), Pos{"d.csv", 9}, "%s is personal", column)
			}
			l.Flag(NoAnswerCode.Of("a", "99"), Pos{"d.csv", 7}, "99 in a")
		})
		return l.String()
	}
	const gathered = `d.csv:1: warning: -1 in a (the same holds for "b", "c", "d") [if it is right as it is: accept "no-answer-code:<any>:-1"]`
	if got := said(); !strings.HasPrefix(got, gathered) || strings.Count(got, "\n") != 6 {
		t.Error(got)
	}
	got := said("no-answer-code:<any>:-1", "personal-column:<any>")
	if strings.Contains(got, "-1") || !strings.Contains(got, "99 in a") || strings.Count(got, "is personal") != 4 {
		t.Error(got)
	}
}
