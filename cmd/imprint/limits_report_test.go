//go:build linux

package main

import (
	"strings"
	"testing"
)

// Each of these would run out of memory, or meet the cap on time, without a limit on the whole report.
func testReportLimits(t *testing.T, binary string) {
	const (
		groups = "[groups]\nx = { values = 'a' }\ny = { values = 'b' }\n[figures]\n"
		text   = "content/research/r/en.md"
		labels = "locales/r/en.toml"
	)
	grid, long := "a,b\n"+numbered("%d,%d\n", 223), strings.Repeat("word ", 192_000)+"z"
	small := limitsFiles{limitsSpec: limitsHead + groups + "f = { split = ['x', 'y'] }", limitsRows: "a,b\n" + numbered("%d,%d\n", 100)}
	shown := func(prose, title string) limitsFiles {
		return limitsFiles{
			limitsSpec: small[limitsSpec], limitsRows: small[limitsRows],
			text: "---\ntitle: T\n---\n" + prose, labels: "figures.f.title = '" + title + "'\n",
		}
	}
	for _, c := range []struct {
		name, want string
		files      limitsFiles
	}{
		{"figures", "report.toml:18: with f6 the report has 298374 cells, and the limit is 250000", limitsFiles{
			limitsSpec: limitsHead + groups + numbered("f%[1]d = { count = 'a > %[2]d', by = ['x', 'y'] }\n", 30), limitsRows: grid,
		}},
		{"members", "report.toml:13: with f the cells' members and their attributes come to more than the limit of 16 MiB", limitsFiles{
			limitsSpec: limitsHead + groups + "f = { split = 'x' }", limitsRows: "a,b\n" + numbered("%d "+long+",%d\n", 40),
		}},
		{"charts", "en.md: the report's charts and tables show 3000000 cells, and the limit is 100000", shown(strings.Repeat("{{chart f}}\n\n", 300), "F")},
		{"a title", `en.toml:1: the labels, counted for each cell that shows them, come to more than the limit of 64 MiB; shorten "figures.f.title"`, shown("{{table f}}\n", long[:10_000])},
	} {
		t.Run(c.name, func(t *testing.T) {
			if c.files[text] == "" {
				c.files[text] = "---\ntitle: T\n---\nText.\n"
			}
			code, output := runCapped(binary, 2*capMemory, "-C", limitsSite(t, c.files), "build", "--drafts")
			if code != exitProblem || !strings.Contains(output, c.want) || strings.Count(output, "the limit") != 1 {
				t.Errorf("exit code %d, want %q once:\n%.500s", code, c.want, output)
			}
		})
	}
	site := limitsSite(t, shown("{{table f}}\n\n{{table f}}\n", long[:1000]))
	if code, output := runCapped(binary, 2*capMemory, "-C", site, "build", "--drafts"); code != exitDone {
		t.Errorf("a large report within the limits: exit code %d: %.500s", code, output)
	}
}
