package main

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// confidential returns a site whose rows are withheld. Each of its kinds of row is written as "cells*how many".
func confidential(t *testing.T, header string, kinds []string, groups, figures string, settings ...string) fixture {
	f := smallSite(t, repeatedRows(header, kinds...), groups, figures, settings...)
	f.edit(sampleSpec, `publish = "file"`, `publish = "figures"`)
	return f
}

func repeatedRows(header string, kinds ...string) string {
	for _, kind := range kinds {
		cells, times, _ := strings.Cut(kind, "*")
		n, _ := strconv.Atoi(times)
		header += strings.Repeat("\n"+cells, n)
	}
	return header
}

const (
	towns      = `g = { values = "town", order = ["A", "B", "C", "D"] }`
	townCounts = `f = { count = 'True', by = "g" }`
)

var fourTowns = []string{"A,1*40", "B,2*20", "C,3*9", "D,4*2"}

func TestWhatMinCountHides(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		kinds                            []string
		groups, figures, prose, settings string
		cells, stops                     string
	}{
		"the next smallest":    {figures: townCounts, cells: "f.A 40|f.B 20|f.C null|f.D null", prose: "{{dataset.rows}}"},
		"or else the total":    {figures: townCounts, cells: "f.A 40|f.B 20|f.C 9|f.D null"},
		"not what is quoted":   {figures: townCounts, prose: "{{f.C}} of {{dataset.rows}}", cells: "f.A 40|f.B null|f.C 9|f.D null"},
		"a small one, quoted":  {figures: townCounts, prose: "{{f.D}}", stops: "en.md:4: f.D is hidden by min_count: it holds a small count"},
		"two 1s":               {kinds: []string{"A,1*40", "B,2*20", "C,3*1", "D,4*1"}, figures: townCounts, prose: "{{dataset.rows}}", cells: "f.A 40|f.B null|f.C null|f.D null"},
		"a higher limit":       {figures: townCounts, settings: "min_count = 10", prose: "{{dataset.rows}}", cells: "f.A 40|f.B 20|f.C null|f.D null"},
		"a small rest":         {figures: `f = { share = 'town != "D"' }`, cells: "f null"},
		"a mean of few":        {figures: `f = { mean = 'n', by = "g" }`, cells: "f.C 3.0|f.D null"},
		"a calc":               {figures: townCounts + "\n" + `c = { calc = 'f * 2' }`, cells: "c.C 18.0|c.D null"},
		"a sum of 0 and 1":     {kinds: []string{"A,0*40", "A,1*2"}, figures: `f = { sum = 'n' }`, cells: "f null"},
		"their deviation":      {kinds: []string{"A,0*40", "A,1*2"}, figures: `f = { sd = 'n' }`, cells: "f null"},
		"a sum of few":         {kinds: []string{"A,0*40", "A,1*2", "B,2*9"}, groups: byTown, figures: `f = { sum = 'n', by = "g" }`, cells: "f.A null|f.B 18"},
		"a mean with a few 0s": {kinds: []string{"A,0*2", "A,1*9", "A,2*9"}, figures: `f = { mean = 'n' }`, cells: "f 1.4"},
		"0s from a deviation":  {kinds: []string{"A,0*2", "A,1*9", "A,2*9"}, figures: `f = { sd = 'n' }`, cells: "f null"},
		"0s from two figures":  {kinds: []string{"A,0*2", "A,1*9", "A,2*9"}, figures: "top = { share = 'n == 2' }\n" + `f = { mean = 'n' }`, prose: "{{top}}", cells: "f null"},
		"a sum by subtraction": {kinds: []string{"A,0*40", "A,987*1", "B,2*9", "B,3*9"}, groups: byTown, figures: "all = { sum = 'n' }\n" + `f = { sum = 'n', among = 'n > 0', by = "g" }`, cells: "all 1032|f.A null|f.B null"},
		"a number of ids":      {kinds: []string{"A,*40", "A,1*1", "A,2*1", "B,3*1", "B,4*1", "B,5*1", "B,6*1", "B,7*1"}, groups: `g = { values = "n" }`, figures: `f = { size = "g" }` + "\n" + `b = { distinct = 'n', among = 'town == "B"' }`, cells: "f 7|b null"},
		"all but a few":        {figures: "all = { sum = 'n' }\n" + `f = { sum = 'n', among = 'town != "D"' }`, cells: "all 115|f null"},
		"a frequency":          {figures: townCounts, settings: `weight = "n"`, cells: "f.C 27|f.D 8"},
		"rare words":           {kinds: []string{"A,1*40", "Quill,1*3", "Feather,2*3"}, groups: byTown, figures: townCounts, cells: "f.A 40|f.other 6"},
		"a rare word, quoted":  {kinds: []string{"A,1*40", "Quill,1*3", "Feather,2*3"}, groups: byTown, figures: townCounts, prose: "{{f.Quill}}", stops: "fewer than 5 rows is in other"},
		"max":                  {figures: `f = { max = 'n' }`, stops: "one person's own value"},
		"a far percentile":     {figures: `f = { percentile = 'n', at = 99 }`, stops: "fewer than 5 rows beyond it"},
		"a near percentile":    {figures: `f = { percentile = 'n', at = 75 }`, cells: "f 2"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if c.kinds == nil {
				c.kinds = fourTowns
			}
			f := confidential(t, "town,n", c.kinds, usedLines(cmp.Or(c.groups, towns), c.figures), c.figures, c.settings)
			f.writeProse(c.prose)
			if c.stops != "" {
				f.holds(f.exits(exitProblem, "freeze", "r"), c.stops)
				return
			}
			f.holds(f.cells("r"), c.cells)
			f.ok("freeze", "r")
			f.eachPublished(func(file, content string) { f.lacks(content, "Quill") })
			f.ok("verify", sampleZip, "--data", f.path("data/r"))
			f.unzip(t, sampleZip).python(t, exitDone, "--data", f.path("data/r"))
		})
	}
}

const byTown = `g = { values = "town" }`

// show puts a count back into a metrics.json, as a program that hides too little would have written it.
func (f fixture) show(name, key string, count int) {
	hidden := regexp.MustCompile(`(` + key + `\s*\],\s*)"value": null,\s*"reason": "min_count"`)
	if !hidden.MatchString(f.read(name)) {
		f.fatalf("%s is not hidden in %s", key, name)
	}
	f.write(name, hidden.ReplaceAllString(f.read(name), fmt.Sprintf(`$1"n": %d, "of": %[1]d, "value": "%[1]d"`, count)))
}

func TestTheScriptFindsTooLittleHidden(t *testing.T) {
	t.Parallel()
	f := confidential(t, "town,n", fourTowns, towns, townCounts)
	f.writeProse("{{dataset.rows}}")
	f.ok("freeze", "r")
	for key, count := range map[string]int{`"C"`: 9, `"D"`: 2} {
		bundle := f.unzip(t, sampleZip)
		bundle.show("metrics.json", key, count)
		f.holds(bundle.python(t, exitProblem, "--data", f.path("data/r")), "f.D: a count that min_count hides follows")
	}
}

func (f fixture) nextVersion(covers string) {
	f.edit(sampleSpec, `"1.0"`, `"1.1"`)
	f.add(sampleSpec, "[[errata]]", `id = "e"`, `version = "1.1"`, "covers = ["+covers+"]", "text = true")
	f.add("locales/r/en.toml", "[errata]", `e = "Changed."`)
}

func TestALaterVersionKeepsAnEarlierOnesSecrets(t *testing.T) {
	t.Parallel()
	f := confidential(t, "town,n", fourTowns, towns, townCounts)
	f.writeProse("{{dataset.rows}}")
	f.ok("freeze", "r")
	f.edit(sampleSpec, townCounts, `c = { count = 'town == "C"' }`+"\n"+`a = { count = 'town == "A"' }`)
	f.edit(sampleSpec, towns, "")
	f.nextVersion(`"f"`)
	f.holds(f.cells("r"), "c null|a 40")
	f.ok("freeze", "r")
	f.holds(f.read("releases/r/v1.1/downloads/metrics.json"), `"same_data"`)

	bundle := f.unzip(t, "releases/r/v1.1/downloads/r-v1.1.zip")
	bundle.python(t, exitDone, "--data", f.path("data/r"))
	bundle.show("metrics.json", `\[`, 9)
	f.holds(bundle.python(t, exitProblem, "--data", f.path("data/r")), "with the earlier versions, f.D")
}

func TestALateMemberUncoversNoEarlierSecret(t *testing.T) {
	t.Parallel()
	kinds := []string{"A,1*2", "B,1*60", "B,2*60", "C,1*20", "C,2*20", "E,1*40", "E,2*40"}
	figures := townCounts + "\nall = { count = 'True' }\n" + `ages = { count = 'True', by = "h" }`
	f := confidential(t, "town,n", kinds, `g = { values = "town", order = ["A", "B", "C", "D", "E"] }`+"\n"+`h = { values = "n" }`, figures, `unseen = ["D"]`)
	f.holds(f.cells("r"), "f.A null|f.B 120|f.C null|f.D 0")
	f.ok("freeze", "r")
	f.write(sampleRows, repeatedRows("town,n", append(kinds, "D,1*6", "D,2*6")...))
	f.nextVersion(`"f", "all", "ages"`)
	f.holds(f.cells("r"), "f.A null|f.B 120|f.C null")
}

func TestACountThatWasReleasedIsNamedAndNotRepeated(t *testing.T) {
	t.Parallel()
	f := confidential(t, "town,n", []string{"A,1*4000", "B,1*2000", "C,1*911", "D,1*77"}, towns, townCounts)
	f.writeProse("{{dataset.rows}}")
	f.ok("freeze", "r")
	f.edit(sampleSpec, "publish =", "min_count = 100\npublish =")
	f.nextVersion(`"f"`)
	f.holds(f.exits(exitProblem, "freeze", "r"), "its f.D tells a count that min_count now hides", "released-count:r:1.0")
	f.accept(`"released-count:r:1.0"`)
	f.writeProse("{{table f}}")
	f.add("locales/r/en.toml", "[figures]", `f = { title = "Towns" }`)
	f.add(sampleSpec, "hide_old = true")
	f.ok("freeze", "r")
	f.ok("withdraw", "r", "1.0", "--reason", "A small count.", "--remove")
	f.ok("build")
	f.eachPublished(func(file, content string) { f.lacks(content, `"77"`, ": 77,", ">77<", ",77,") })
}

func TestAChangeOfAFewRowsIsNamed(t *testing.T) {
	t.Parallel()
	for added, isNamed := range map[int]bool{1: true, 4: true, 5: false} {
		f := confidential(t, "town,n", fourTowns[:3], byTown, townCounts)
		f.ok("freeze", "r")
		f.write(sampleRows, f.read(sampleRows)+strings.Repeat("B,2\n", added))
		f.nextVersion(`"f"`)
		if said := f.ok("figures", "r"); strings.Contains(said, "small-change:f") != isNamed {
			t.Errorf("with %d more rows: %s", added, said)
		}
	}
}

func TestTooManyCountsToProtectAreRefused(t *testing.T) {
	t.Parallel()
	var kinds, figures []string
	for i := range 220 {
		kinds = append(kinds, fmt.Sprintf("t%d,%[1]d*5", i))
	}
	for i := range 6 {
		figures = append(figures, fmt.Sprintf(`f%d = { count = 'True', by = ["g", "h"] }`, i))
	}
	f := confidential(t, "town,n", kinds, byTown+"\n"+`h = { values = "n" }`, strings.Join(figures, "\n"))
	f.holds(f.exits(exitProblem, "figures", "r"), "min_count would have 290400 counts of rows.csv to protect, and the limit is 250000")
}

func TestTheStarterFreezesWithItsRowsWithheld(t *testing.T) {
	t.Parallel()
	f := emptyFixture(t)
	f.ok("init", ".", "--publish", "figures")
	f.holds(f.ok("freeze", "commute"), "min_count hides the others")
}
