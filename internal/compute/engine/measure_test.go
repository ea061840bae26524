package engine

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestShareRounding(t *testing.T) {
	for _, c := range []struct {
		n, of int
		want  string
	}{
		{23, 80, "28.8 (23/80) [20.0, 39.5]"}, {1, 16, "6.3 (1/16) [1.1, 28.3]"}, {261, 891, "29.3 (261/891) [26.4, 32.4]"},
		{0, 10, "0.0 (0/10) [0.0, 27.8]"}, {10, 10, "100.0 (10/10) [72.2, 100.0]"},
	} {
		report{data: answers(map[string]int{"1": c.n, "0": c.of - c.n}), spec: "[figures]\nf = { share = 'q == 1', interval = true }"}.wantCells(t, "f "+c.want)
	}
}

func TestStatistics(t *testing.T) {
	m := report{data: "k,x\na,0.1\na,0.2\nb,-2\nb,-3\nb,\nc,\n", spec: `[groups]
		g = { values = "k" }
		[figures]
		sum = { sum = 'x', by = "g" }
		mean = { mean = 'x', by = "g" }
		whole = { mean = 'x', among = 'x < 0', decimals = 0 }
		no_sign = { max = '-x', among = 'x > 0', decimals = 0 }
		even = { median = 'x' }
		odd = { median = 'x', among = 'x > -3' }
		least = { min = 'x * 1e3' }
		empty = { share = 'True', among = 'False' }
		none = { count = 'True', among = 'False' }`,
	}.wantCells(t, `
		sum.a 0.3 (2/2)
		sum.b -5 (2/3)
		sum.c null (0/1)
		mean.a 0.2 (2/2)
		mean.b -2.5 (2/3)
		mean.c null (0/1)
		whole -3 (2/2)
		no_sign >-1 (2/2)
		even -0.95 (4/6)
		odd 0.1 (3/3)
		least -3000 (4/6)
		empty null (0/0)
		none 0 (0/0)`)
	if m.Figures["sum"].Unknown != 2 || m.Figures["whole"].Unknown != 2 {
		t.Errorf("unknown rows: %d and %d, want 2 and 2", m.Figures["sum"].Unknown, m.Figures["whole"].Unknown)
	}
}

func TestDerived(t *testing.T) {
	r := report{data: "x\n1\n2\n3\n", spec: `[figures]
		gap = { difference = ["two", "one"] }
		one = { share = 'x == 1' }
		two = { share = 'x > 1' }
		zero = { share = 'x > 3' }
		times = { ratio = ["two", "one"] }
		never = { ratio = ["one", "zero"] }
		lead = { difference = ["zero", "two"] }
		gaps = { difference = ["gap", "lead"] }
		change = { ratio = ["gap", "two"] }
		rows = { count = 'True' }
	`}
	// The rounded shares would give 33.4.
	m := r.wantCells(t, "gap 33.3\none 33.3 (1/3)\ntwo 66.7 (2/3)\nzero 0.0 (0/3)\ntimes 2.00\nnever null\nlead -66.7\ngaps 100.0\nchange 0.50\nrows 3 (3/3)")
	for name, f := range m.Figures {
		if f.Points != (f.Measure == "difference") {
			t.Errorf("%s: points is %t", name, f.Points)
		}
	}
	for _, mixed := range []string{`difference = ["one", "rows"]`, `difference = ["gap", "rows"]`, `difference = ["one", "gap"]`, `ratio = ["rows", "gap"]`} {
		report{data: r.data, spec: r.spec + "bad = {" + mixed + "}"}.wantProblems(t, "report.toml:19: the cells mix percentages")
	}
}

func TestSkippedQuestion(t *testing.T) {
	data := answers(map[string]int{"yes": 427, "no": 427, "": 186})
	const named = "[define]\nagrees = 'q == \"yes\"'\n[groups]\nanswer = { values = \"q\" }\n[figures]\n"
	for _, measure := range []string{"count = 'agrees'", "share = 'not agrees'", `split = "agrees"`, `split = "answer"`} {
		result, problems := report{data: data, spec: named + "f = {" + measure + "}"}.compute(t)
		for _, want := range []string{"report.toml:13: f", "unknown for 186 of the 1040 rows", "first at d.csv:", `blanks = "exclude"`} {
			if !strings.Contains(problems, want) || result.Metrics.Figures["f"] != nil || result.Complete {
				t.Errorf("%s: got %q, want an error with %q", measure, problems, want)
			}
		}
	}
	m := report{data: data, spec: named + `
		out = { share = 'agrees', blanks = "exclude" }
		as_no = { share = 'agrees', blanks = "no" }
		negated = { share = 'not agrees', blanks = "no" }
		halves = { split = "agrees", blanks = "no" }
		values = { split = "answer", blanks = "no" }
		among = { count = 'True', among = 'not agrees' }
		by = { count = 'True', by = "agrees" }`,
	}.wantCells(t, `
		out 50.0 (427/854)
		as_no 41.1 (427/1040)
		negated 41.1 (427/1040)
		halves.yes 41.1 (427/1040)
		halves.no 58.9 (613/1040)
		values.no 41.1 (427/1040)
		values.yes 41.1 (427/1040)
		among 427 (427/427)
		by.yes 427 (427/427)
		by.no 427 (427/427)`)
	for name, f := range m.Figures {
		if f.Unknown != 186 {
			t.Errorf("%s: %d unknown rows, want 186", name, f.Unknown)
		}
	}
}

func TestUnknownInGroups(t *testing.T) {
	report{data: "a,b\n1,1\n1,\n0,\n0,0\n0,1\n", spec: `[define]
		p = 'a == 1'
		q = 'b == 1'
		[groups]
		g = { members = [{ key = "a", when = 'p' }, { key = "b", when = 'q' }] }
		[figures]
		own = { split = "g", blanks = "exclude" }
		any = { count = 'any(g)', blanks = "exclude" }
		all = { count = 'all(g)', blanks = "exclude" }
		count = { sum = 'count(g)' }
		pair = { split = ["p", "q"], blanks = "exclude" }
		given = { split = "q", by = "p", blanks = "exclude" }`,
	}.wantCells(t, `
		own.a 40.0 (2/5)
		own.b 66.7 (2/3)
		any 3 (3/4)
		all 1 (1/4)
		count 3 (3/5)
		pair.yes.yes 33.3 (1/3)
		pair.yes.no 0.0 (0/3)
		pair.no.yes 33.3 (1/3)
		pair.no.no 33.3 (1/3)
		given.yes.yes 100.0 (1/1)
		given.yes.no 0.0 (0/1)
		given.no.yes 50.0 (1/2)
		given.no.no 50.0 (1/2)`)
}

func TestGroupForms(t *testing.T) {
	m := report{data: "id,t,x\nd,straße,10\nc,STRASSE,9\nb,zed,9\na,Zed,100\ne,zed,\n", side: "name,low,site\nsome,9,https://example.org/\nmany,50,\n", spec: `key = "id"
		[groups]
		texts = { values = "t" }
		numbers = { values = "x" }
		ordered = { values = "t", order = ["ZED", "Straße"] }
		bands = { bins = 'x', from = [-0.0, 10, 100] }
		first = { top = 3, sort = 'x', attributes = ["t"] }
		levels = { each = "s.csv", when = 'x > each.low', attributes = ["low"], links = { low = "site" } }
		halves = { bins = 'count(levels) * 1.5', from = [0] }
		[figures]
		texts = { count = 'True', by = "texts" }
		in_base = { size = "texts", among = 'x < 10' }
		numbers = { count = 'True', by = "numbers" }
		ordered = { count = 'True', by = "ordered" }
		bands = { count = 'True', by = "bands" }
		first = { max = 'x', by = "first" }
		levels = { count = 'True', by = "levels" }`,
	}.wantCells(t, `
		texts.STRASSE 2 (2/2)
		texts.zed 3 (3/3)
		in_base 2
		numbers.9 2 (2/2)
		numbers.10 1 (1/1)
		numbers.100 1 (1/1)
		ordered.ZED 3 (3/3)
		ordered.Straße 2 (2/2)
		bands.0 2 (2/2)
		bands.10 1 (1/1)
		bands.100 1 (1/1)
		first.c 9 (1/1)
		first.b 9 (1/1)
		first.d 10 (1/1)
		levels.some 2 (2/2)
		levels.many 1 (1/1)`)
	level := m.Groups["levels"].Members[0]
	if level.Attributes["low"] != "9" || level.Links["low"] != "https://example.org/" || m.Groups["first"].Members[0].Attributes["t"] != "STRASSE" {
		t.Errorf("attributes: %v and %v", level, m.Groups["first"].Members)
	}
	if !m.Groups["bands"].Whole || m.Groups["halves"].Whole {
		t.Error("only bands has whole values")
	}
}

func TestWholeLooksAtRowsEvenInAnUnusedGroup(t *testing.T) {
	m := report{data: "x,w\n2,1\n0.5,0\n", spec: `weight = "w"
		[groups]
		twice = { members = [{ key = "a", when = 'x > 0' }, { key = "b", when = 'x > 0' }] }
		halves = { bins = 'count(twice) * 0.5', from = [0] }
		plain = { bins = 'x', from = [0] }`,
	}.metrics(t)
	if !m.Groups["halves"].Whole || !m.Groups["plain"].Whole {
		t.Error("every value that a counted row has is whole")
	}
}

func TestWeightEqualsExpandedRows(t *testing.T) {
	spec := "[define]\nbig = 'x > 2'\n[groups]\ng = { values = \"t\" }\nb = { bins = 'x', from = [-9, 2] }\n[figures]\n"
	for i, measure := range []string{
		`count = 'big', blanks = "no"`, `share = 'big', blanks = "exclude", interval = true`, `split = "b", blanks = "exclude"`,
		`sum = 'x'`, `mean = 'x'`, `median = 'x'`, `min = 'x'`, `max = 'x'`, `size = "g"`,
	} {
		spec += fmt.Sprintf("f%d = { %s }\nby%[1]d = { %[2]s, by = \"g\", among = 'x != 1' }\n", i, measure)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 50 {
		weighted, expanded := "t,x,w\na,4,1\n", "t,x,w\na,4,1\n"
		for range random.IntN(12) {
			row := []string{"a", "A", "b", "B", "c", ""}[random.IntN(6)] + "," + []string{"1", "2.5", "3", "-6", "40", ""}[random.IntN(6)]
			weight := random.IntN(5)
			weighted, expanded = weighted+fmt.Sprintln(row+",", weight), expanded+strings.Repeat(row+",1\n", weight)
		}
		want := report{data: expanded, spec: spec, accept: "blank-members:t"}.metrics(t)
		got := report{data: weighted, spec: "weight = \"w\"\n" + spec, accept: "blank-members:t"}.wantCells(t, listCells(want))
		for name := range want.Figures {
			if got.Figures[name].Unknown != want.Figures[name].Unknown {
				t.Errorf("%s: unknown rows differ for\n%s", name, weighted)
			}
		}
	}
}

func TestWeightRange(t *testing.T) {
	const spec = "weight = \"w\"\n[figures]\nf = { share = 'x == 1' }"
	report{data: "x,w\n1,9007199254740991\n2,1\n", spec: spec}.wantCells(t, "f 100.0 (9007199254740991/9007199254740992)")
	for _, weight := range []string{"", "-1", "9007199254740991", "1e30"} {
		report{data: "x,w\n1,2\n2," + weight + "\n", spec: spec}.wantProblems(t, fmt.Sprintf("d.csv:3: the weight %q is not usable", weight))
	}
	report{data: "x,w\n1,2\n2,0.7516\n", spec: spec}.wantProblems(t, `d.csv:3: the weight "0.7516" is not a whole number, so this looks like a survey's weight`)
}
