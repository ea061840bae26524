package engine

import (
	"fmt"
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/compute/expr"
	"github.com/imprint/imprint/internal/compute/groups"
)

// lines writes a line for each number from 1 to n, given that number and the one before.
func lines(n int, format string) string {
	var b strings.Builder
	for i := range n {
		b.WriteString(strings.NewReplacer("{i}", fmt.Sprint(i+1), "{before}", fmt.Sprint(i)).Replace(format) + "\n")
	}
	return b.String()
}

func TestMemberLimit(t *testing.T) {
	const spec = "[groups]\ng = { values = 'x' }\n[figures]\nsize = { size = 'g' }\n"
	if m := (report{data: "x\n" + lines(groups.MaxMembers, "{i}"), spec: spec + "f = { split = 'g' }"}).metrics(t); len(m.Figures["f"].Cells) != groups.MaxMembers {
		t.Errorf("%d cells", len(m.Figures["f"].Cells))
	}
	tooMany := "x\n" + lines(groups.MaxMembers+1, "{i}")
	report{data: tooMany, spec: spec}.wantCells(t, "size 10001")
	report{data: tooMany, spec: spec + "f = { split = 'g' }"}.wantProblems(t, "report.toml:9: g has 10001 members, and the limit for this dataset is 10000")
	report{data: "x\n1\n", spec: "[groups.g]\nbins = 'x'\nfrom = [" + lines(groups.MaxMembers+1, "{i},") + "]"}.wantProblems(t, "report.toml:10: the group has more than the limit of 10000 members")
	report{data: "x\n1\n", spec: "[groups]\ng = { top = 10001, sort = 'x' }"}.wantProblems(t, "report.toml:9: top is out of range")
	report{data: "x\n1\n", side: tooMany, spec: "[groups]\ng = { each = 's.csv', when = 'x > 0' }"}.wantProblems(t, "s.csv: the side table has more than the limit of 10000 rows")
}

func TestCellLimit(t *testing.T) {
	report{data: "x\n" + lines(224, "{i}"), spec: "[groups]\ng = { values = 'x' }\n[figures]\nf = { split = ['g', 'g'] }"}.
		wantProblems(t, "report.toml:11: the figure has 50176 cells, and the limit is 50000")
}

func TestDepthAndExpansion(t *testing.T) {
	// Written out, d100 would have 2^100 terms.
	report{data: "x\n1\n", spec: "[define]\nd0 = 'x > 0'\n" + lines(100, "d{i} = 'd{before} and d{before}'") + "[figures]\nf = { count = 'd100' }"}.wantCells(t, "f 1 (1/1)")
	report{data: "x\n1\n", spec: "[define]\nd0 = 'x * 1'\n" + lines(64, "d{i} = 'd{before} + d{before}'") + "[figures]\nf = { sum = 'd64' }"}.wantCells(t, "f 18446744073709551616 (1/1)")
	for name, c := range map[string]struct{ spec, want string }{
		"definitions":  {"[define]\nd0 = 'x > 0'\n" + lines(2*expr.MaxDepth, "d{i} = 'not d{before}'"), "more than the limit of 300 operations deep"},
		"used earlier": {"[define]\n" + lines(2*expr.MaxDepth, "d{before} = 'not d{i}'") + "d600 = 'x > 0'", "more than the limit of 300 operations deep"},
		"groups":       {"[groups]\ng0 = { values = 'x' }\n" + lines(2*expr.MaxDepth, "g{i} = { members = [{ key = 'a', when = 'any(g{before})' }] }"), "more than the limit of 300 operations deep"},
		"figures":      {"[figures]\n" + lines(2*expr.MaxDepth, "f{before} = { ratio = ['f{i}', 'f{i}'] }") + "f600 = { sum = 'x' }", "more than the limit of 300 operations deep"},
		"squares":      {"[define]\nd0 = 'x * 10'\n" + lines(40, "d{i} = 'd{before} * d{before}'") + "[figures]\nf = { sum = 'd40' }", "more than the limit of 1,200 digits"},
		"joins":        {"[define]\nd0 = '\"a\"'\n" + lines(40, "d{i} = 'd{before} + d{before}'"), "the joined text is longer than the limit"},
		"side table":   {"[groups]\ng = { each = 's.csv', when = 'x in [" + strings.Repeat("1, ", 1000) + "]' }", "and the limit is 2097152"},
	} {
		if result, problems := (report{spec: c.spec, data: "x\n1\n", side: "k\n" + lines(1000, "{i}")}).compute(t); result.Complete || !strings.Contains(problems, c.want) {
			t.Errorf("%s: got %.300q, want %q", name, problems, c.want)
		}
	}
}
