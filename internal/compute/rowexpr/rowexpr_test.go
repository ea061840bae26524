package rowexpr

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/imprint/imprint/internal/base/calendar"
	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/compute/expr"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/metrics"
)

// In these rows, p and q take each pair of true, false and unknown.
const rows = `p,q,t,u,the x
1,1,Straße,STRASSE,0.1
1,0,é,E` + "\u0301" + `,0.2
1,,a,b,0.3
0,1,a,,1e3
0,0,,a,-2
0,,,,
,1,1.0,1,9007199254740993
,0,b,b,9007199254740992
,,B,a,+0
`

// fixture has the definitions yes and amount, the group g of p and q, and a
// side table's row.
func fixture(t testing.TB) (Scope, func() *Evaluator) {
	table, err := dataset.Read(t.Context(), fstest.MapFS{"d.csv": {Data: []byte(rows)}}, "d.csv", dataset.Options{Columns: []string{"p"}, All: true})
	if err != nil {
		t.Fatal(err)
	}
	defined := map[string]*Expr{}
	scope := Scope{
		Definition: func(name string) (*Expr, string, error) { return defined[name], name, nil },
		Group: func(name string) (*Expr, string, error) {
			if name != "g" {
				return nil, "", errors.New("unknown group")
			}
			return Parts([]*Expr{defined["yes"], defined["also"]}), name, nil
		},
		Columns: func(string) string { return "" },
		Joined:  func(string) bool { return false },
		Facts:   map[string]metrics.Fact{"Limit": {Type: "number", Value: "0.2"}, "start": {Type: "date", Value: "2020-02-29"}, "the word": {Type: "text", Value: "b"}},
		Each: func(column string) (*SideCell, error) {
			text := map[string]string{"name": "the", "limit": "0.2"}[column]
			return &SideCell{Table: "s.csv", Column: column, Text: text, Number: func() (decimal.Number, error) { return decimal.Of(decimal.Parse(text)), nil }, Date: func() (calendar.Day, error) { return 0, nil }}, nil
		},
	}
	for name, source := range map[string]string{"yes": "p == 1", "also": "q == 1", "amount": `column("the x")`, "word": `"a"`} {
		defined[name], err = Compile(source, diag.Pos{}, scope, Any)
		if err != nil {
			t.Fatal(err)
		}
	}
	return scope, func() (ev *Evaluator) {
		ev = NewEvaluator(table, func(*Expr) (Group, error) {
			p, _ := ev.Condition(defined["yes"])
			q, _ := ev.Condition(defined["also"])
			return Conditions([]string{"P", "Q"}, []Truth{p, q}), nil
		})
		return ev
	}
}

// spell writes T, F or ? for each row.
func spell(ev *Evaluator, t Truth) string {
	letters := []byte(strings.Repeat("F", ev.All.Len()))
	for row := range t.True.Rows() {
		letters[row] = 'T'
	}
	for row := range t.Unknown.Rows() {
		letters[row] = '?'
	}
	return string(letters)
}

var conditions = map[string]string{
	`yes`:                           "TTTFFF???",
	`not yes`:                       "FFFTTT???",
	`yes and also`:                  "TF?FFF?F?",
	`yes or also`:                   "TTTTF?T??",
	`not yes and also or False`:     "FFFTF??F?",
	`all(g)`:                        "TF?FFF?F?",
	`any(g)`:                        "TTTTF?T??",
	`count(g) >= 1`:                 "TT?TF????",
	`g["q"]`:                        "TF?TF?TF?",
	`t == "strasse"`:                "TFFF??FFF",
	`word != t`:                     "TTFF??TTT",
	`t == ""`:                       "FFFFTTFFF",
	`t != " "`:                      "TTTTFFTTT",
	`t in ["É", "b"]`:               "FTFF??FTT",
	`t not in ["a", ""]`:            "TTFFFFTTT",
	`t == u`:                        "TTF???FTF",
	`p in [1, q]`:                   "TTTFT????",
	`p in [0, ""]`:                  "FFFTTTTTT",
	`p + q == ""`:                   "FFTFFTTTT",
	`p * 0 == 0`:                    "TTTTTT???",
	`amount == 0.1 + 0.2`:           "FFTFF?FFF",
	`amount > 9007199254740992`:     "FFFFF?TFF",
	`amount >= 1000`:                "FFFTF?TTF",
	`amount < 0`:                    "FFFFT?FFF",
	`amount <= each.limit`:          "TTFFT?FFT",
	`amount > each.blank`:           "?????????",
	`-amount == 1 - 2 * -1 - +1`:    "FFFFT?FFF",
	`column(each.name + " X") != 0`: "TTTTT?TTF",
	`each["name"] == "THE"`:         "TTTTTTTTT",
	`1 / 3 == 0.333333333333333333333333 and -2 / 3 == -0.666666666666666666666667`: "TTTTTTTTT",
	`p / q == 1`:                               "T??F?????",
	`abs(amount) == 2`:                         "FFFFT?FFF",
	`amount <= facts.limit`:                    "TTFFT?FFT",
	`t == facts["the word"]`:                   "FFFF??FTT",
	`(p if also else None) == ""`:              "FTTFTTTTT",
	`(amount if yes else q) > 0.1`:             "FTTTF????",
	`(t if yes else u) == "a"`:                 "FFT?T????",
	`("a" if also else t if yes else "") == t`: "FT?T??F??",
	`year(facts.start) == 2020 and month(facts.start) == 2 and days(facts.start, date("2021-03-01")) == 366`: "TTTTTTTTT",
	`(facts.start if yes else None) < date("2020-03-01")`:                                                    "TTT??????",
	"(yes # a note\n  and\n  True)\n":                                                                        "TTTFFF???",
}

func TestConditions(t *testing.T) {
	scope, evaluator := fixture(t)
	ev := evaluator()
	for source, want := range conditions {
		e, err := Compile(source, diag.Pos{}, scope, Condition)
		if err != nil {
			t.Fatalf("%s: %v", source, err)
		}
		if truth, err := ev.Condition(e); err != nil || spell(ev, truth) != want {
			t.Errorf("%s is %s (%v), want %s", source, spell(ev, truth), err, want)
		}
	}
}

var refused = map[string]string{
	` `: "is empty", `p = 1`: "compare with ==", `0 < p < 2`: "write 1 < x and x < 5", `t == “a”`: "curly quotes", `yes) or (also`: "balance its parentheses",
	`p`: `the column "p" is not a condition`, `not amount`: "the definition amount is not a condition", `t == "a" or "b"`: `the text "b" is not a condition`,
	`yes == True`: "a condition cannot be compared", `"t" == "a"`: "two texts are compared", `p > "1"`: "stands where a number is needed",
	`yes + 1 > 0`: "stands where a number is needed", `t + "a" == "b"`: "stands where a number is needed", `p > each.limit + each.limit`: "stands where a number is needed",
	`p // 2 > 0`: "reports do not have", `p % 2 == 0`: "reports do not have", `yes & also`: "reports do not have", `~p > 0`: "reports do not have", `t.lower() == "a"`: "reports do not have",
	`p > 1,000`: "", `p > 0x10`: "not a plain number", `p > .5`: "not a plain number", `p > 01.5`: "not a plain number", `t == b"a"`: "not a plain number",
	`t in "abc"`: "in needs a list", `t in ("a", "b")`: "in needs a list", `t in []`: "in needs a list",
	`g.P`: "a joined table take a dot", `g[0]`: "cannot name a column or member", `column(t) == "a"`: "cannot name a column or member",
	`anyy(g)`: `did you mean "any"?`, `any(g, g)`: "it takes 1", `any([yes])`: "expected the name of a group",
	`t == None`: `write x == ""`, `(None if yes else None) > 1`: "both sides of if are None", `yes if also else yes`: "join conditions", `(1 if p else 2) > 1`: "is not a condition",
	`(1 if yes else "a") > 1`: "stands where a number is needed", `("a" if yes else t) > 1`: "the result of if stands where a number", `abs(yes) > 1`: "stands where a number",
	`t >= "2020-01-31"`: `write date("2020-01-31")`, `facts.start == "2020-01-31"`: `write date("2020-01-31")`, `facts.start > 2020`: "stands where a date is needed",
	`facts.start + 1 > 0`: "take its year() or month()", `date("2021-02-29") > t`: "is not a day", `year(1) > 1`: "stands where a date", `days(t) > 1`: "it takes 2",
	`facts.limt > 1`: `did you mean "Limit"?`, `"" in t`: "an empty text is no answer", `"a" in p + 1`: "in needs a list", `facts.None > 1`: `facts["None"]`,
	// Python could not read these.
	`async > 1`: "", `each.True > 1`: `each["True"]`, "\ufdfa > 1": "cannot stand without quotes", "t == '\x00'": "NUL",
	// The limits.
	strings.Repeat("(", expr.MaxNesting+1) + "yes" + strings.Repeat(")", expr.MaxNesting+1): "limit of 50 brackets",
	strings.Repeat("(", 300) + "yes" + strings.Repeat(")", 300):                             "limit of 50 nested brackets",
	strings.Repeat("not ", expr.MaxDepth) + "yes":                                           "limit of 300 operations",
	"p in [" + strings.Repeat("1,", expr.MaxLength/2) + "]":                                 "limit of 20000 bytes",
}

func TestRefused(t *testing.T) {
	scope, _ := fixture(t)
	for source, want := range refused {
		if _, err := Compile(source, diag.Pos{}, scope, Condition); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80s: got %v, want an error with %q", source, err, want)
		}
	}
}

func TestIsName(t *testing.T) {
	for name, want := range map[string]bool{"a_1": true, "限制": true, "محظور": true, "1a": false, "a-b": false, " a": false, "(a)": false, "each": false, "True": false, "class": false, "": false} {
		if expr.IsName(name) != want {
			t.Errorf("expr.IsName(%q) is %t", name, !want)
		}
	}
}

// FuzzCompile requires that whatever compiles can be evaluated, reads only the
// columns that Uses lists, and obeys the logic of unknown.
func FuzzCompile(f *testing.F) {
	for _, seeds := range []map[string]string{conditions, refused} {
		for source := range seeds {
			if len(source) < 200 {
				f.Add(source)
			}
		}
	}
	scope, evaluator := fixture(f)
	f.Fuzz(func(t *testing.T, source string) {
		ev := evaluator()
		if e, err := Compile(source, diag.Pos{}, scope, Number); err == nil {
			if numbers, err := ev.Numbers(e); err == nil && int(numbers.Code(8)) >= len(numbers.Values) {
				t.Fatal("a row has no value")
			}
		}
		if e, err := Compile(source, diag.Pos{}, scope, Any); err == nil && e.Type() != Condition {
			if texts, err := ev.Texts(e); err == nil && int(texts.Code(8)) >= len(texts.Keys) {
				t.Fatal("a row has no text")
			}
		}
		e, err := Compile(source, diag.Pos{}, scope, Condition)
		if err != nil {
			return
		}
		truth, err := ev.Condition(e)
		if err == nil && ev.ZeroDivisors(e).Without(truth.Unknown).Len() > 0 {
			t.Fatal("a division by zero is blamed for a row that is known")
		}
		absent := slices.ContainsFunc(Uses(e).Columns, func(use ColumnUse) bool { return ev.table.Column(use.Name) == nil })
		if absent && err == nil || !absent && errors.Is(err, diag.ErrReported) {
			t.Fatalf("a column is absent: %t, but the error is %v", absent, err)
		}
		negated, tooDeep := Compile("not ("+source+"\n)", diag.Pos{}, scope, Condition)
		if err != nil || tooDeep != nil {
			return
		}
		opposite, err := ev.Condition(negated)
		want := strings.NewReplacer("T", "F", "F", "T").Replace(spell(ev, truth))
		if err != nil || spell(ev, opposite) != want || truth.True.And(truth.Unknown).Len() > 0 {
			t.Fatalf("it is %s, and its negation %s (%v)", spell(ev, truth), spell(ev, opposite), err)
		}
	})
}
