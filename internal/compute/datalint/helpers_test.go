package datalint_test

import (
	"path"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	reportspec "github.com/imprint/imprint/internal/compute/spec"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/compute/engine"
)

// These tests go through package engine, as a report does.

// head takes lines 1 to 7 of a report.toml, and leaves [dataset] open.
const head = "version = \"1.0\"\ndate = 2026-01-02\nauthors = [\"A\"]\n[dataset]\nfile = \"d.csv\"\nlicense = \"CC0-1.0\"\ncredit = \"Synthetic.\"\n"

func compute(t *testing.T, data, spec string) (*engine.Result, []diag.Problem) {
	t.Helper()
	fsys := fstest.MapFS{"data/r/report.toml": {Data: []byte(spec)}, "data/r/d.csv": {Data: []byte(data)}}
	var problems diag.List
	read := reportspec.Read(fsys, "r", &problems)
	if read == nil {
		t.Fatal(&problems)
	}
	return engine.Compute(t.Context(), read, engine.Inputs{Site: fsys}, &problems), problems.All()
}

// A trial is a dataset, with | for each line end, the rest of its report.toml,
// and the findings as "file:line id", with | between them. An innocent twin has none.
type trial struct{ data, spec, want string }

// try also holds that accepting the ids that are printed leaves no finding.
func try(t *testing.T, trials []trial) {
	t.Helper()
	for _, c := range trials {
		data := strings.ReplaceAll(c.data, "|", "\n") + "\n"
		_, problems := compute(t, data, head+c.spec)
		var got, accept []string
		for _, p := range problems {
			found := "error"
			if p.Level != diag.Error {
				found = p.ID.String()
				accept = append(accept, regexp.MustCompile(`accept = \[(".*")\] at`).FindStringSubmatch(p.Error())[1])
			}
			got = append(got, path.Base(p.Pos.String())+" "+found)
		}
		if strings.Join(got, "|") != c.want {
			t.Errorf("%.200s\n%s\n got %s\nwant %s\n%v", c.data, c.spec, strings.Join(got, "|"), c.want, problems)
		} else if accept != nil {
			_, left := compute(t, data, "accept = ["+strings.Join(accept, ", ")+"]\n"+head+c.spec)
			if len(left) != len(problems)-len(accept) {
				t.Errorf("%.200s: accepting %s leaves %v", c.data, accept, left)
			}
		}
	}
}

// figure defines f on line 9.
func figure(settings string) string {
	return "[figures]\nf = { " + settings + " }\n"
}

const byQ = "[groups.g]\nvalues = 'q'\n"

// cells is a dataset whose column q holds the cells, which are given between bars.
func cells(list string) string { return "id,q|r,\"" + strings.ReplaceAll(list, "|", "\"|r,\"") + "\"" }
