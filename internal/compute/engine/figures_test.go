package engine

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/compute/spec"
	"github.com/imprint/imprint/internal/metrics"
)

// head takes lines 1 to 7 of a report.toml, and leaves [dataset] open.
const head = "version = \"1.0\"\ndate = 2026-01-02\nauthors = [\"A\"]\n[dataset]\nfile = \"d.csv\"\nlicense = \"CC0-1.0\"\ncredit = \"Synthetic.\"\n"

// A report is head followed by spec, with the dataset d.csv and the side table s.csv.
// It may accept one warning, on its first line.
type report struct{ spec, data, side, accept string }

func (r report) compute(t *testing.T) (*Result, string) {
	t.Helper()
	head := head
	if r.accept != "" {
		head = fmt.Sprintf("accept = [%q]\n%s", r.accept, head)
	}
	return computeIn(t, fstest.MapFS{
		"data/r/report.toml": {Data: []byte(head + r.spec)}, "data/r/d.csv": {Data: []byte(r.data)}, "data/r/s.csv": {Data: []byte(r.side)},
	}, "r")
}

func computeIn(t *testing.T, fsys fs.FS, name string) (*Result, string) {
	t.Helper()
	problems := new(diag.List)
	spec := spec.Read(fsys, name, problems)
	if spec == nil {
		t.Fatal(problems)
	}
	result := Compute(t.Context(), spec, Inputs{Site: fsys}, problems)
	return result, strings.ReplaceAll(problems.String(), "data/r/", "")
}

// metrics requires that the report have neither errors nor warnings.
func (r report) metrics(t *testing.T) *metrics.Metrics {
	t.Helper()
	result, problems := r.compute(t)
	if problems != "" || !result.Complete {
		t.Fatalf("complete: %t\n%s", result.Complete, problems)
	}
	return result.Metrics
}

// wantCells requires exactly these cells, one a line.
func (r report) wantCells(t *testing.T, want string) *metrics.Metrics {
	t.Helper()
	m := r.metrics(t)
	if got, want := listCells(m), strings.TrimSpace(strings.ReplaceAll(want, "\t", "")); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	return m
}

// wantProblems requires one problem for each text, in order, that starts with it.
func (r report) wantProblems(t *testing.T, want ...string) *Result {
	t.Helper()
	result, problems := r.compute(t)
	got := strings.Split(strings.TrimSpace(problems), "\n")
	if len(got) != len(want) {
		t.Fatalf("got %d problems, want %d:\n%.5000s", len(got), len(want), problems)
	}
	for i := range got {
		if !strings.HasPrefix(got[i], want[i]) {
			t.Errorf("got  %s\nwant %s", got[i], want[i])
		}
	}
	return result
}

func listCells(m *metrics.Metrics) string {
	var lines []string
	for _, name := range m.Order {
		for _, cell := range m.Figures[name].Cells {
			lines = append(lines, fmt.Sprint(cell.Address(name), " ", cell))
		}
	}
	return strings.Join(lines, "\n")
}

// answers is a dataset whose column q holds each answer a number of times.
func answers(counts map[string]int) string {
	data := "person,q\n"
	for answer, n := range counts {
		data += strings.Repeat("p,"+answer+"\n", n)
	}
	return data
}
