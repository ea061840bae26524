package main

import "testing"

func TestAnAddressOutsideTheColumnsIsNamed(t *testing.T) {
	t.Parallel()
	const rows = "Exported by ann@clinic.example.org||k,n|a,1|b,2"
	f := smallSite(t, rows, "", `f = { sum = 'n' }`, "header_line = 3")
	f.holds(f.exits(exitProblem, "freeze", "r"), "rows.csv:1: warning", "e-mail address", "personal-column")
	publishedAs(t, "used", rows, "", `f = { sum = 'n' }`, "header_line = 3").ok("freeze", "r")
	f = smallSite(t, "k,ann@clinic.example.org,n|a,x,1|b,y,2", "", `f = { sum = 'n' }`)
	f.holds(f.exits(exitProblem, "freeze", "r"), "rows.csv:1: warning", "e-mail address")
}
