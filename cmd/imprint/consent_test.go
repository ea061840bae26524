package main

import "testing"

func TestConsentInAJoinedTableIsChecked(t *testing.T) {
	t.Parallel()
	for _, choices := range [][2]string{{"used", "used"}, {"used", "figures"}, {"file", "used"}, {"file", "figures"}} {
		t.Run(choices[0]+" "+choices[1], func(t *testing.T) {
			f := publishedAs(t, choices[0], "id,n|1,1|2,2|3,4", "", `f = { sum = 'n', among = 'p.site == "a"' }`,
				`[tables."side.csv"]`, `as = "p"`, `join = { id = "id" }`, `publish = "`+choices[1]+`"`)
			f.write("data/r/side.csv", "id,site,consent\n1,a,yes\n2,b,yes\n3,a,no\n4,a,no\n")
			f.holds(f.exits(exitProblem, "freeze", "r"), "personal-column:p.consent", "keep only the former with where")
			f.edit(sampleRows, "3,4\n", "") // the side table's refusals then belong to no published row
			f.ok("freeze", "r")
		})
	}
}

func TestConsentIsCheckedAcrossAStack(t *testing.T) {
	t.Parallel()
	f := publishedAs(t, "used", "consent,n|yes,1|yes,2", "", `f = { sum = 'n' }`)
	f.edit(sampleSpec, `file = "rows.csv"`, `file = ["rows.csv", "more.csv"]`)
	f.write("data/r/more.csv", "consent,n\nno,4\nno,9\n")
	f.holds(f.exits(exitProblem, "freeze", "r"), "personal-column:consent")
}

func TestAColumnOnConsentThatCannotBeReadIsNamed(t *testing.T) {
	t.Parallel()
	f := publishedAs(t, "used", "consent,consent,n|yes,yes,1|yes,no,2", "", `f = { sum = 'n' }`)
	f.holds(f.exits(exitProblem, "freeze", "r"), "personal-column:consent")
}
