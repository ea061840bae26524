package main

import (
	"strings"
	"testing"
)

func TestAReleaseThatCannotBeComputedAgainIsNamed(t *testing.T) {
	t.Parallel()
	renameColumn := func(f fixture, file string) {
		f.edit(file, "town,", "place,")
		f.edit(sampleSpec, `values = "town"`, `values = "place"`)
		f.nextVersion(`"f"`)
	}
	t.Run("its number of rows is withheld", func(t *testing.T) {
		f := confidential(t, "town,n", fourTowns, towns, townCounts)
		f.ok("freeze", "r")
		f.lacks(f.read("releases/r/v1.0/downloads/metrics.json"), `"rows": 71`)
		renameColumn(f, sampleRows)
		f.holds(f.ok("figures", "r"), "released-count:r:1.0")
	})
	t.Run("a further dataset", func(t *testing.T) {
		f := smallSite(t, "k,n|a,1|b,2", towns, strings.Replace(townCounts, " }", `, dataset = "people" }`, 1)+"\nall = { sum = 'n' }",
			"[datasets.people]", `file = "people.csv"`, `publish = "figures"`, `license = "CC0-1.0"`, `credit = "Synthetic."`)
		f.write("data/r/people.csv", repeatedRows("town,n", fourTowns...))
		f.writeProse("{{dataset.people.rows}}")
		f.ok("freeze", "r")
		f.add(sampleRows, "c,4")
		renameColumn(f, "data/r/people.csv")
		f.holds(f.ok("figures", "r"), "released-count:r:1.0")
		f.write("data/r/people.csv", repeatedRows("place,n", "A,1*40", "B,1*30", "C,1*20", "D,1*10"))
		f.lacks(f.ok("figures", "r"), "released-count")
	})
}
