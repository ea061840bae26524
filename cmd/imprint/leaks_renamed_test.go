package main

import "testing"

func TestEarlierRowsAreNamedAfterARenaming(t *testing.T) {
	t.Parallel()
	const ranking = `best = { sum = 'n', by = "g", dataset = "people" }`
	for _, file := range []string{"people.csv", "staff.csv"} {
		t.Run(file, func(t *testing.T) {
			f := smallSite(t, "k,n|a,1|b,2", `g = { top = 1, sort = '-n' }`, "f = { sum = 'n' }\n"+ranking,
				"[datasets.people]", `file = "people.csv"`, `key = "who"`, `publish = 'file'`, `license = "CC0-1.0"`, `credit = "Synthetic."`)
			const rows = "who,n\nQuillfeather,3\nOther,2\n"
			f.write("data/r/people.csv", rows)
			f.ok("freeze", "r")
			f.remove("data/r/people.csv")
			f.write("data/r/"+file, rows)
			f.edit(sampleSpec, "people.csv", file)
			f.edit(sampleSpec, "datasets.people", "datasets.staff")
			f.edit(sampleSpec, `g = { top = 1, sort = '-n' }`, "")
			f.edit(sampleSpec, ranking, `all = { sum = 'n', dataset = "staff" }`)
			f.nextVersion(`"best"`)
			f.add(sampleSpec, "data = true")
			f.ok("check")
			f.edit(sampleSpec, `'file'`, `'used'`)
			f.holds(f.exits(exitProblem, "freeze", "r"), "earlier-rows:g")
		})
	}
}
