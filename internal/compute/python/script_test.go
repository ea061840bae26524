package python

import (
	"encoding/xml"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/compute/expr"
)

func smallBundle(t *testing.T) files {
	return files{
		"README.md":    "A synthetic bundle.\n",
		"data/r/d.csv": "id,t,x\na,=1+1,1\nb,</svg>,2\nc,</svg>,-3\n",
		"data/r/report.toml": specHead + `key = "id"
			require = ['x < 9']
			[groups]
			kind = { values = "t" }
			first = { top = 1, sort = 'x' }
			[figures]
			positive = { share = 'x > 0', interval = true }
			sums = { sum = 'x', by = "kind" }`,
	}.publish(t)
}

var usual = []string{"recompute.py", "--input", ".", "--output", "../rebuilt"}

func TestOutput(t *testing.T) {
	t.Parallel()
	withPythons(t, func(t *testing.T, python string) {
		f := smallBundle(t)
		dir := f.unpack(t)
		if output, code := run(t, python, dir, usual...); code != 0 || !strings.Contains(output, "every cell agrees (3 recomputed)") {
			t.Fatalf("exit %d:\n%s", code, output)
		}
		for name, want := range map[string]string{
			"metrics.json": f["metrics.json"], "tables/positive.csv": "n,of,value,low,high\n2,3,66.7,20.8,93.9\n", "tables/sums.csv": "kind,n,of,value\n</svg>,2,2,-1\n'=1+1,1,1,1\n",
		} {
			if got := rebuilt(dir, name); got != want {
				t.Errorf("%s: got %q, want %q", name, got, want)
			}
		}
		var chart struct {
			Labels []string `xml:"text"`
		}
		if err := xml.Unmarshal([]byte(rebuilt(dir, "charts/sums.svg")), &chart); err != nil || len(chart.Labels) != 2 || chart.Labels[0] != `sums."</svg>": -1 (2/2)` {
			t.Errorf("the chart's labels are %q (%v)", chart.Labels, err)
		}
	})
}

func TestTampering(t *testing.T) {
	t.Parallel()
	original, bundles := smallBundle(t), map[string]files{}
	for _, c := range []struct {
		file, old, edit string
		rehash          bool
		want            string
	}{
		{"README.md", "A", "The", false, "README.md: the file has changed"},
		{"notes.txt", "", "new", false, "notes.txt: the file is not listed"},
		{"SHA256SUMS", "README.md", "gone.md", false, "gone.md: the file is missing"},
		{"SHA256SUMS", "README.md", "../bundle/README.md", false, "the path leaves the bundle"},
		{"metrics.json", `"66.7"`, `"66.8"`, true, "positive: published 66.8 (2/3) [20.8, 93.9], recomputed 66.7 (2/3)"},
		{"metrics.json", `"unknown": 0`, `"unknown": 1`, true, "positive: published 1 unknown rows, recomputed 0"},
		{"metrics.json", `"key": "c"`, `"key": "a"`, true, "first: the group's members are not the published ones"},
		{"metrics.json", `"x > 0"`, `"print(x)"`, true, `reports do not have the function "print"`},
		{"metrics.json", `"share"`, `"mode"`, true, `positive: cannot be recomputed: reports do not have the measure "mode"`},
		{"metrics.json", `"form": "top"`, `"form": "last"`, true, `first: cannot be recomputed: reports do not have the group form "last"`},
		{"metrics.json", `"form": "values"`, `"form": "kinds"`, true, `sums: cannot be recomputed: reports do not have the group form "kinds"`},
		{"metrics.json", `"sums": {`, `"POSITIVE": {`, true, `"POSITIVE" is defined twice`},
		{"data/r/d.csv", "-3", "-4", true, `sums."</svg>": published -1 (2/2), recomputed -2 (2/2)`},
		{"data/r/d.csv", "-3", "9", true, `data/r/d.csv:4: the row fails require "x < 9"`},
		{"data/r/d.csv", "b,", "A,", true, `data/r/d.csv:3: the key "id" is repeated`},
	} {
		f := maps.Clone(original)
		f[c.file] = strings.Replace(f[c.file], c.old, c.edit, 1)
		if c.rehash {
			f.rehash()
		}
		bundles[c.want] = f
	}
	withPythons(t, func(t *testing.T, python string) {
		runAll(t, python, bundles, func(want, output, _ string) {
			if !strings.Contains(output, "\nexit 1") || !strings.Contains(output, want) || strings.Contains(output, "OK.") {
				t.Errorf("want exit 1 and %s, got\n%s", want, output)
			}
		})
		changedRow := bundles[`sums."</svg>": published -1 (2/2), recomputed -2 (2/2)`].unpack(t)
		if output, code := run(t, python, changedRow, usual...); code != 1 || !strings.Contains(rebuilt(changedRow, "tables/sums.csv"), "2,2,-2") {
			t.Errorf("want exit 1 and the recomputed table, got %d:\n%s", code, output)
		}
	})
}

func TestOutputInsideInput(t *testing.T) {
	t.Parallel()
	withPythons(t, func(t *testing.T, python string) {
		f := smallBundle(t)
		dir := f.unpack(t)
		if err := os.Symlink(dir, filepath.Join(dir, "../link")); err != nil {
			t.Fatal(err)
		}
		for _, inside := range []string{".", "new/deeper", "../link/new"} {
			if output, code := run(t, python, dir, "recompute.py", "--input", ".", "--output", inside); code != 2 || !strings.Contains(output, "--output is inside the input") {
				t.Errorf("%s: exit %d:\n%s", inside, code, output)
			}
		}
		f.requireNothingAdded(t, dir)
	})
}

func TestFromAnotherFolder(t *testing.T) {
	t.Parallel()
	withPythons(t, func(t *testing.T, python string) {
		f := smallBundle(t)
		dir := f.unpack(t)
		output, code := run(t, python, filepath.Dir(dir), "bundle/recompute.py", "--input", "bundle", "--output", "rebuilt")
		if code != 0 || rebuilt(dir, "metrics.json") != f["metrics.json"] {
			t.Errorf("exit %d:\n%s", code, output)
		}
		f.requireNothingAdded(t, dir)
	})
}

func TestFilesAreTheSources(t *testing.T) {
	t.Parallel()
	var want []string
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(name, ".py") {
			want = append(want, name)
		}
		return err
	})
	slices.Sort(want)
	if got := slices.Sorted(maps.Keys(Files())); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, want %q (%v)", got, want, err)
	}
}

// Random reports seldom or never reach these corners.
func TestCorners(t *testing.T) {
	t.Parallel()
	chain := "[define]\nd0 = 'x > 0'\n"
	for i := range expr.MaxDepth/2 - 2 {
		chain += fmt.Sprintf("d%d = 'not d%d'\n", i+1, i)
	}
	count := func(condition string) string { return fmt.Sprintf("[figures]\nf = { count = %q }", condition) }
	bundles := map[string]files{}
	for name, spec := range map[string]string{
		"deepest brackets":      count(strings.Repeat("(not ", expr.MaxNesting) + "x > 1" + strings.Repeat(")", expr.MaxNesting)),
		"deepest operations":    count(strings.Repeat("-", expr.MaxDepth-2) + "x > 1"),
		"longest list":          count("x in [" + strings.Repeat("2,", expr.MaxLength/2-4) + "]"),
		"longest chain":         chain + count(fmt.Sprint("d", expr.MaxDepth/2-2)),
		"longest number":        "[figures]\nf = { sum = 'x * 1e-400 * 1e-400 * 1e-400' }",
		"strings":               count(`t in [r"\a", "\x41", "\101", "\u00e9", '''é` + "\n" + `é''', "a\` + "\n" + `"] and x > 0.5`),
		"line ends":             count("x > 1 and # é\r\n t != 'é' and \\\n x < 2.5 and\r x > 0.5"),
		"names that NFKC joins": "[define]\n'Ｚ' = 'x > 1'\nZ = 'x > 2'\n" + count("Ｚ and not Z"),
		"names of functions":    "[define]\ncount = 'x > 1'\nB = 'x > 2'\n" + count("count(b) > 0"),
		"definitions as names":  "[define]\nname = '\"t\"'\nkey = '\"yes\"'\nword = '\"a\"'\nb = 'x > 1'\n" + count(`column(name) == word + "" and b[key]`),
		"difference of points":  "[figures]\na = { share = 'x > 1' }\nb = { difference = ['a', 'a'] }\nc = { difference = ['b', 'b'] }\nd = { ratio = ['b', 'a'] }",
		"unused bins":           "[groups]\ng = { bins = 'x', from = [2] }",
		"size with a stray row": "[groups]\ng = { bins = 'x', from = [2] }\nh = { members = [{ key = 'a', when = 'x > 1' }] }\n[figures]\nf = { size = 'g', by = 'h' }",
		"whole halves":          "[groups]\ng = { members = [{ key = 'a', when = 'True' }, { key = 'b', when = 'True' }] }\nh = { bins = 'count(g) * 0.5', from = [0] }",
	} {
		bundles[name] = files{"data/r/d.csv": "t,x\na,1\nA,2\né,3\n", "data/r/report.toml": specHead + spec}.publish(t)
	}
	agree(t, bundles)
}
