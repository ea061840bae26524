package main

import "testing"

// The stored site has a cell of each kind that formats 1 and 2 got wrong.
func TestAMendedFaultKeepsItsReleaseAndAsksForAnErratum(t *testing.T) {
	t.Parallel()
	f := copyStored(t, "mended", map[string]string{
		"one": "0fe48c7b73bd7ccebddcc8dc8360baacc808210dcb6bacb02598fa027e9d5c87",
		"r":   "db0959c77d186b50bfbf4d8c46878b611f98b203ed52b1e457531565e0f54740",
	})
	f.ok("check")
	f.ok("build")
	for report, changes := range map[string][]string{
		"one": {"agree: 33 (1/3) -> 25 (1/4)"},
		"r":   {"change.Feb: -35.0 -> 10.0", "kinds: 3 (4/4) -> 2 (4/4)", "before: 33.0 -> 33.3"},
	} {
		f.servesUnchanged(storedRelease{report, "v1.0", []string{"en"}})
		spec := "data/" + report + "/report.toml"
		f.edit(spec, `version = "1.0"`, `version = "1.1"`)
		f.edit(spec, "[dataset]", "[dataset]\npublish = \"file\"")
		f.holds(f.exits(exitProblem, "freeze", report), append(changes, "[no-erratum]")...)
	}
}
