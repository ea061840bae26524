package main

import "testing"

func twoTowns(t *testing.T, figures string) fixture {
	rows := repeatedRows("town,ill", "A,1*40", "A,0*20", "B,1*25", "B,0*35")
	return smallSite(t, rows, `g = { values = "town" }`, figures)
}

func TestLettersNeedAnErratumOnlyWhenTheyChange(t *testing.T) {
	t.Parallel()
	f := twoTowns(t, `f = { share = 'ill == 1', by = "g" }`)
	f.ok("freeze", "r")
	f.edit(sampleSpec, `"1.0"`, `"1.1"`)
	f.edit(sampleSpec, `by = "g"`, `by = "g", compare = true`)
	f.ok("freeze", "r")

	f.edit(sampleSpec, `"1.1"`, `"1.2"`)
	f.edit(sampleSpec, ", compare = true", "")
	f.holds(f.exits(exitProblem, "freeze", "r"), "66.7 (40/60) above B -> 66.7 (40/60)")
	f.add(sampleSpec, "[[errata]]", `id = "e"`, `version = "1.2"`, `covers = ["f"]`)
	f.add("locales/r/en.toml", "[errata]", `e = "The letters went."`)
	f.ok("freeze", "r")
	f.holds(f.shown(f.read("releases/r/v1.2/en/index.html")), "Higher than: B")
}

// Reports had such names before margin and p were forms of a reference.
func TestAClaimOrUnitMayBeNamedLikeAForm(t *testing.T) {
	t.Parallel()
	f := twoTowns(t, "f = { count = 'ill == 1' }\n[claims]\nmargin = 'f > 1'")
	f.add("locales/r/en.toml", "[units.p]", `one = "{{.Count}} penny"`, `other = "{{.Count}} pence"`)
	f.writeProse("It costs {{f p}}.{{claim margin}}")
	f.ok("freeze", "r")
	page := f.read("releases/r/v1.0/en/index.html")
	f.holds(f.shown(page), "65 pence")
	f.holds(page, `href="#claim-margin"`)
}
