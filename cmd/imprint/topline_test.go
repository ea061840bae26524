package main

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/imprint/imprint/tools/need"
)

// drafted runs init on a shared file, and returns the site, what init said, and the ids of the warnings that are not
// about placeholders.
func drafted(t *testing.T, file string, flags ...string) (f fixture, said string, warnings []string) {
	f = emptyFixture(t)
	said = f.ok(append([]string{"init", ".", "--data", need.SharedPath(t, file), "--publish", "used", "--name", "r"}, flags...)...)
	for _, match := range regexp.MustCompile(`warning: .*\["(.*)"\] at the top|warning: `).FindAllStringSubmatch(f.exits(exitProblem, "check"), -1) {
		if !strings.HasPrefix(match[1], "placeholder:") {
			warnings = append(warnings, match[1])
		}
	}
	t.Logf("%d lines of report.toml, and the warnings %q", strings.Count(f.read(sampleSpec), "\n"), warnings)
	return f, said, warnings
}

func leftOut(said string) (columns []string) {
	for _, match := range regexp.MustCompile(`no figure for "(.*?)"`).FindAllStringSubmatch(said, -1) {
		columns = append(columns, match[1])
	}
	return columns
}

func TestInitDraftsTheHaskellSurvey(t *testing.T) {
	t.Parallel()
	f, said, warnings := drafted(t, "studies/data/haskell/2022.csv")
	if want := []string{"look-alike:s8q1:Hackernews", "look-alike:s7q1:No!"}; !slices.Equal(warnings, want) {
		t.Errorf("the warnings are %q", warnings)
	}
	if columns := leftOut(said); !slices.Equal(columns, []string{"s9q0", "s9q1"}) { // which are free text
		t.Errorf("%q are left out", columns)
	}
	f.holds(f.read(sampleSpec), `s6q_items = { columns = "s6q*" }`, `s2q5c_items == "true"`, `"s2q0" = { separator = "," }`)
	figures := f.ok("figures", "r")
	f.lacks(figures, "n/a", "GHC,")
	f.holds(figures, "(566/991)") // ghcup, among those who named an installer
	f.ok("build", "--drafts")
	f.pagesAreLight(t, "public/en/research/r/draft", 12)
}

func TestInitDraftsTheNonVotersPoll(t *testing.T) {
	t.Parallel()
	const file = "publications/data/non-voters/nonvoters_data.csv"
	f, said, warnings := drafted(t, file)
	if columns := leftOut(said); warnings != nil || !slices.Equal(columns, []string{"RespId", "Q1"}) {
		t.Errorf("the warnings are %q, and %q are left out", warnings, columns)
	}
	f.lacks(f.ok("figures", "r"), ".-1 ", ".NA ")
	// The publication's own report.toml defines these two by hand.
	want := map[string][]string{}
	for address, cell := range expectedCells(t, "publications", "non-voters", 32) {
		for own, draft := range map[string]string{"trusted ": "q8_split ", "why ": "q29_split "} {
			if keys, ok := strings.CutPrefix(address, own); ok {
				want[draft+keys] = cell
			}
		}
	}
	if len(want) == 0 {
		t.Fatal("no cell is compared")
	}
	hasCells(t, f.ok("figures", "r", "--json"), want)

	f, _, _ = drafted(t, file, "--missing", "-1")
	f.holds(f.read(sampleSpec), `missing = ["-1", "NA"]`)
}
