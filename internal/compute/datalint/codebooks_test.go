package datalint_test

import (
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/compute/engine"
	"github.com/imprint/imprint/internal/compute/spec"
)

func TestCodebooks(t *testing.T) {
	const (
		declares = "[columns]\n\"Q\" = { description = \"\ufffd\", missing = [\"8..9\", \"99\"] } # 99: Refused\n"
		weighted = "[dataset]\nsurvey = { weight = \"w\" }\n"
		joined   = "[tables.'s.csv']\nas = 's'\njoin = { k = 'k' }\n"
	)
	mean, split := figure("mean = 'q'"), byQ+figure("split = 'g'")
	for _, c := range []struct{ file, book, spec, want string }{
		{"d", declares, mean, "d.csv:4 missing-code:q:9:as-number|d.csv:5 missing-code:q:99:as-number"},
		{"d", "\ufeff" + strings.ReplaceAll(declares, "\n", "\r\n"), split, "d.csv:4 missing-code:q:9|d.csv:5 missing-code:q:99"},
		{"d", declares, "missing = ['9']\n" + byQ + figure("split = 'g', blanks = 'exclude'") + "m = { mean = 'q' }\n" + "[columns]\nq = { missing = ['99'] }", ""},
		{"d", declares, "[columns]\nq = { missing = ['9'] }\n" + byQ + figure("count = 'True', by = 'g'") + "m = { mean = 'q' }",
			"d.csv:5 missing-code:q:99|d.csv:5 missing-code:q:99:as-number"},
		{"d", declares, figure("mean = 'q', among = 'q < 8'"), ""},
		{"d", declares, figure("mean = 'w'"), ""},
		{"d", declares, "where = 'q > 10'\n" + figure("mean = 'w'"), "d.csv:5 missing-code:q:99:as-number"},
		{"e", declares, "STACK" + figure("count = 'q == 1'"), "e.csv:3 missing-code:q:9"},
		{"s", declares, joined + figure("count = 's.q == 1'"), "d.csv:3 missing-code:s.q:8"},
		{"s", declares, joined + figure("count = 'q == 1'"), ""},
		{"d", weighted, figure("count = 'True'"), "d.codebook.toml unused-weight:w"},
		{"d", weighted, "weight = 'w'\n" + figure("count = 'True'"), ""},
		{"d", weighted, "survey = { weight = 'w' }\n" + figure("count = 'True'"), ""},
		{"d", strings.ReplaceAll(weighted, `"w"`, `"one"`), figure("count = 'True'"), ""},
		{"d", strings.ReplaceAll(weighted, `"w"`, `"gone"`), figure("count = 'True'"), ""},
		{"d", "[columns\n", figure("count = 'True'"), "d.codebook.toml error"},
		{"d", "a = " + strings.Repeat("[", 20<<20), figure("count = 'True'"), "d.codebook.toml error"},
	} {
		text := head + c.spec
		if rest, isStacked := strings.CutPrefix(c.spec, "STACK"); isStacked {
			text = strings.Replace(head, `"d.csv"`, `["d.csv", "e.csv"]`, 1) + rest
		}
		fsys := fstest.MapFS{
			"data/r/report.toml":                  {Data: []byte(text)},
			"data/r/d.csv":                        {Data: []byte("k,q,w,one\na,1,1,1\nb,2,2,1\na,9,2,1\na,99,1,1\n")},
			"data/r/e.csv":                        {Data: []byte("k,q,w,one\na,1,1,1\nb,9,3,1\n")},
			"data/r/s.csv":                        {Data: []byte("k,q\na,1\nb,8\n")},
			"data/r/" + c.file + ".codebook.toml": {Data: []byte(c.book)},
		}
		var problems diag.List
		engine.Compute(t.Context(), spec.Read(fsys, "r", &problems), engine.Inputs{Site: fsys}, &problems)
		var got []string
		for _, p := range problems.All() {
			found := "error"
			if p.Level != diag.Error {
				found = p.ID.String()
			}
			got = append(got, path.Base(p.Pos.String())+" "+found)
		}
		slices.Sort(got)
		if strings.Join(got, "|") != c.want {
			t.Errorf("%.100s\n%s\n got %s\nwant %s\n%v", c.book, c.spec, strings.Join(got, "|"), c.want, &problems)
		}
	}
}
