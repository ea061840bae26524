package main

import (
	"strings"
	"testing"
)

// This file tests which releases min_count reckons with.

// withSecondReport freezes r, which hides C and D beside their total, and adds a report of the same file that counts C.
func withSecondReport(t *testing.T) fixture {
	f := confidential(t, "town,n", fourTowns, towns, townCounts)
	f.writeProse("{{dataset.rows}}")
	f.ok("freeze", "r")
	f.write("data/s/people.csv", f.read(sampleRows))
	f.write("data/s/report.toml", strings.NewReplacer("rows.csv", "people.csv", towns, "", townCounts, `c = { count = 'town == "C"' }`).Replace(f.read(sampleSpec)))
	f.add("content/research/s/en.md", "---", "title: S", "---")
	return f
}

func TestAnotherReportsReleaseCountsWhateverBecameOfItsFile(t *testing.T) {
	t.Parallel()
	site := withSecondReport(t)
	for name, change := range map[string]func(f fixture){
		"kept":                   func(f fixture) {},
		"absent":                 func(f fixture) { f.remove(sampleRows) },
		"absent with its secret": func(f fixture) { f.remove("data/r") },
		"replaced":               func(f fixture) { f.write(sampleRows, repeatedRows("town,n", "A,1*300")) },
	} {
		t.Run(name, func(t *testing.T) {
			f := site.copy(t)
			change(f)
			f.holds(f.cells("s"), "c null")
		})
	}
	site.remove("data/r")
	site.write("data/s/people.csv", repeatedRows("town,n", "A,1*50", "C,3*9"))
	site.holds(site.cells("s"), "c 9")
	site.ok("freeze", "s")
}

func TestAReleaseThatCannotBeReadIsNamed(t *testing.T) {
	t.Parallel()
	site := withSecondReport(t)
	for _, damaged := range []string{sampleLog, sampleZip, "releases/r/v1.0/downloads/metrics.json"} {
		t.Run(damaged, func(t *testing.T) {
			f := site.copy(t)
			f.write(damaged, "damaged\n")
			f.holds(f.exits(exitProblem, "freeze", "s"), "released-count:r")
		})
	}
}
