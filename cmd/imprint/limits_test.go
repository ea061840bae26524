//go:build linux

package main

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/imprint/imprint/tools/need"
)

// The kernel ends a run that passes one of these caps.
const (
	capMemory  = 512 << 10 // KiB
	capSeconds = 5         // of CPU time
)

const (
	limitsRows = "data/r/rows.csv"
	limitsSpec = "data/r/report.toml"
	limitsHead = "version = \"1.0\"\ndate = 2026-01-01\nauthors = [\"A\"]\n[dataset]\nfile = \"rows.csv\"\npublish = \"file\"\nlicense = \"CC0\"\ncredit = \"Synthetic.\"\n"
)

type limitsFiles = map[string]string

// limitsSite writes a valid site in which some files are replaced.
func limitsSite(t *testing.T, replaced limitsFiles) string {
	dir, files := t.TempDir(), limitsFiles{
		"imprint.toml": "format = 1\nbase_url = \"https://example.org/\"\npublisher = \"P\"\ncontact = \"p@example.org\"\nlanguages = [\"en\"]\n",
		limitsSpec:     limitsHead + "[figures]\nf = { sum = 'a' }\n",
		limitsRows:     "a,b\n2,3\n",
	}
	maps.Copy(files, replaced)
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// numbered repeats a format in which %[1]d counts from 1 and %[2]d from 0.
func numbered(format string, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i+1, i)
	}
	return text.String()
}

func runCapped(binary string, memory int, args ...string) (code int, output string) {
	script := fmt.Sprintf(`ulimit -d %d && ulimit -t %d && exec "$0" "$@"`, memory, capSeconds)
	command := exec.Command("sh", append([]string{"-c", script, binary}, args...)...)
	command.Env = append(os.Environ(), "GOMAXPROCS=2") // each thread's stack counts as memory
	text, _ := command.CombinedOutput()
	return command.ProcessState.ExitCode(), string(text)
}

// A program with the race detector would not start under the caps, so TestLimits then builds another.
func TestLimits(t *testing.T) {
	t.Parallel()
	binary := "imprint"
	if info, _ := debug.ReadBuildInfo(); slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		binary = filepath.Join(t.TempDir(), "imprint")
		outputOf(t, ".", nil, "go", "build", "-o", binary, ".")
	}
	t.Run("caps", func(t *testing.T) {
		site := limitsSite(t, nil)
		if code, output := runCapped(binary, capMemory, "-C", site, "figures", "r"); code != exitDone {
			t.Errorf("a valid site fails under the caps: %s", output)
		}
		if code, _ := runCapped(binary, 1<<10, "-C", site, "figures", "r"); code == exitDone {
			need.Missing(t, "this kernel does not enforce a cap on memory")
		}
	})
	t.Run("refusals", func(t *testing.T) { testRefusals(t, binary) })
	t.Run("a whole report", func(t *testing.T) { testReportLimits(t, binary) })
	t.Run("claims of other programs' files", func(t *testing.T) {
		const most = "\xff\xff\xff\x7f"
		spss, _ := os.ReadFile("testdata/poll.sav")
		stata, _ := os.ReadFile("testdata/poll.dta")
		rows := bytes.Index(stata, []byte("<N>")) + 3
		for name, file := range map[string]string{
			"rows.sav":       string(spss[:80]) + most + string(spss[84:]),
			"record.sav":     string(spss[:176]) + "\x07\x00\x00\x00\x0d\x00\x00\x00" + most + most,
			"rows.dta":       string(stata[:rows]) + most + string(stata[rows+4:]),
			"footer.parquet": "PAR1\x00" + most + "PAR1",
			"list.parquet":   "PAR1\x29\xfc\xff\xff\xff\xff\x07\x07\x00\x00\x00PAR1",
		} {
			site := limitsSite(t, limitsFiles{name: file})
			if code, output := runCapped(binary, capMemory, "-C", site, "import", name); code != exitProblem || !strings.Contains(output, "damaged") {
				t.Errorf("%s: exit code %d: %.500s", name, code, output)
			}
		}
	})
	t.Run("Markdown size", func(t *testing.T) {
		site := limitsSite(t, limitsFiles{"content/research/r/en.md": strings.Repeat("*a ", 2<<20)})
		if code, output := runCapped(binary, capMemory, "-C", site, "build", "--drafts"); code != exitProblem || !strings.Contains(output, "en.md: the file is larger than the limit of 4 MiB") {
			t.Errorf("exit code %d: %.500s", code, output)
		}
	})
	t.Run("many members", func(t *testing.T) { // a set of rows for each would take 750 MB
		site := limitsSite(t, limitsFiles{
			limitsSpec: limitsHead + "[groups]\nx = { values = 'a' }\n[figures]\nf = { split = 'x' }\ng = { mean = 'b', by = 'x' }\nh = { count = 'any(x)' }",
			limitsRows: "a,b\n" + strings.Repeat(numbered("%d,%d\n", 6000), 167),
		})
		code, output := runCapped(binary, capMemory, "-C", site, "figures", "r")
		if code != exitDone || !strings.Contains(output, "0.0 (167/1002000)") || !strings.Contains(output, "5999.0 (167/167)") {
			t.Errorf("exit code %d: %.500s", code, output)
		}
	})
	t.Run("interrupt", func(t *testing.T) { testInterrupt(t, binary) })
	t.Run("expansion", func(t *testing.T) { // written out, d60 has 2⁶⁰ terms
		site := limitsSite(t, limitsFiles{limitsSpec: limitsHead + "[define]\nd0 = 'a > 1'\n" + numbered("d%[1]d = 'd%[2]d and d%[2]d'\n", 60) + "[figures]\nf = { share = 'd60' }"})
		if code, output := runCapped(binary, capMemory, "-C", site, "figures", "r"); code != exitDone || !strings.Contains(output, "100.0 (1/1)") {
			t.Errorf("exit code %d: %.500s", code, output)
		}
	})
}

func testRefusals(t *testing.T, binary string) {
	repeat := strings.Repeat
	rows := func(text string) limitsFiles { return limitsFiles{limitsRows: text} }
	spec := func(text string) limitsFiles { return limitsFiles{limitsSpec: limitsHead + text} }
	sum := func(definitions, expression string) limitsFiles {
		return spec("[define]\n" + definitions + "[figures]\nf = { sum = '" + expression + "' }")
	}
	with := func(files limitsFiles, name, text string) limitsFiles { files[name] = text; return files }
	const (
		values = "[groups]\nx = { values = 'a' }\ny = { values = 'b' }\n[figures]\n"
		each   = "[groups.x]\neach = 'side.csv'\nwhen = 'a == each.k%s'\n[figures]\nf = { split = 'x' }"
	)
	for _, c := range []struct {
		name, want string
		files      limitsFiles
	}{
		{"cell", "rows.csv:2: the cell", rows("a\n" + repeat("1", 2<<20))},
		{"line", "rows.csv:3: the row is longer", rows("a\n1\n" + repeat("1", 20<<20))},
		{"header", "rows.csv:1: the row is longer", rows(repeat("語", 4<<20))},
		{"open quote", "rows.csv:2: the row is longer", rows("a\n\"" + repeat("1\n", 10<<20))},
		{"columns", "rows.csv:1: the row has more", rows("a" + repeat(",", 7<<20))},
		{"cells of a row", "rows.csv:2: the row has more", rows("a\n" + repeat(",", 7<<20))},
		{"quoted cells of a row", "rows.csv:2: the row has more", rows("a\n" + repeat(`"",`, 2<<20))},
		{"TOML size", "report.toml: the file is larger", spec(repeat("# comment\n", 1<<19))},
		{"TOML keys", "keys and list items", spec(numbered("k%[1]d=%[2]d\n", 200000))},
		{"TOML list", "keys and list items", spec("x = [" + repeat("1,", 1<<20) + "]")},
		{"TOML brackets", "report.toml:9: ", spec("x = " + repeat("[", 1<<20) + repeat("]", 1<<20))},
		{"TOML inline tables", "nested deeper", spec("x = " + repeat("{a=", 5000) + "1" + repeat("}", 5000))},
		{"TOML dotted key", "nested deeper", spec(repeat("a.", 1<<20) + "a = 1")},
		{"TOML long key", "the key is longer", spec(repeat("a", 1<<20) + " = [" + repeat("1,", 30000) + "]")},
		{"listed members", "10000 members", spec("[groups.x]\nmembers = [" + numbered("{key='%d',when='a>%d'},", 10001) + "]\n[figures]\nf = { split = 'x' }")},
		{"values", "x has 50000 members", with(spec(values+"f = { split = 'x' }"), limitsRows, "a,b\n"+numbered("%d,%d\n", 50000))},
		{"side table", "10000 rows", with(spec(fmt.Sprintf(each, "")), "data/r/side.csv", "k,v\n"+numbered("%d,%d\n", 50000))},
		{"cells of a figure", "25000000 cells", with(spec(values+"f = { split = ['x', 'y'] }"), limitsRows, "a,b\n"+numbered("%d,%d\n", 5000))},
		{"expression length", "expression is longer", sum("", repeat("a+", 1<<20)+"a")},
		{"expression brackets", "brackets", sum("", repeat("(", 51)+"a"+repeat(")", 51))},
		{"expression depth", "operations deep", sum("", repeat("-", 400)+"a")},
		{"definition depth", "operations deep", sum("d0 = 'a'\n"+numbered("d%d = 'd%d + 1'\n", 5000), "d5000")},
		{"growing number", "1,200 digits", sum("d0 = 'a'\n"+numbered("d%[1]d = 'd%[2]d * d%[2]d'\n", 60), "d60")},
		{"growing text", "joined text", sum("d0 = '\"x\"'\n"+numbered("d%[1]d = 'd%[2]d + d%[2]d'\n", 60), "column(d60)")},
		{"expansion by a side table", "written out", with(spec(fmt.Sprintf(each, " or a in ["+repeat("1,", 9000)+"]")), "data/r/side.csv", "k,v\n"+numbered("%d,%d\n", 9000))},
	} {
		t.Run(c.name, func(t *testing.T) {
			code, output := runCapped(binary, capMemory, "-C", limitsSite(t, c.files), "figures", "r")
			namesLimit := strings.Contains(output, "limit") || strings.Contains(output, "maximum")
			if code != exitProblem || !strings.Contains(output, c.want) || !namesLimit || len(output) > 4000 {
				t.Errorf("exit code %d and %d bytes of output, want %q and the limit:\n%.500s", code, len(output), c.want, output)
			}
		})
	}
}

func testInterrupt(t *testing.T, binary string) {
	site := limitsSite(t, limitsFiles{limitsRows: "a\n" + strings.Repeat("1\n", 32<<20)})
	var output bytes.Buffer
	command := exec.CommandContext(t.Context(), binary, "-C", site, "figures", "r")
	command.Stdout, command.Stderr = &output, &output
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	isDataset := func(link string) bool { target, _ := os.Readlink(link); return strings.HasSuffix(target, limitsRows) }
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(time.Millisecond) {
		if open, _ := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", command.Process.Pid)); slices.ContainsFunc(open, isDataset) {
			break
		} else if time.Now().After(deadline) {
			t.Fatal("the dataset was never seen open")
		}
	}
	command.Process.Signal(os.Interrupt)
	command.Wait()
	if code := command.ProcessState.ExitCode(); code != exitInterrupted || output.String() != "imprint: interrupted\n" {
		t.Errorf("exit code %d: %s", code, &output)
	}
}
