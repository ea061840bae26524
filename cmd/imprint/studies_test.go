package main

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

func TestLungAtMinCountZero(t *testing.T) {
	t.Parallel()
	f := sharedReport(t, "studies", "lung")
	f.edit("data/lung/report.toml", `publish = "figures"`, "publish = \"figures\"\nmin_count = 0")
	if hidden := hasCells(t, f.ok("figures", "lung", "--json"), expectedCells(t, "studies", "lung", 23)); hidden != nil {
		t.Errorf("%q are hidden", hidden)
	}
}

func TestLung(t *testing.T) {
	t.Parallel()
	const release = "releases/lung/v1.0/"
	f := sharedReport(t, "studies", "lung")
	f.holds(f.ok("figures", "lung"), "it holds a small count", "it would give away by_county_and_race.adams.o", "fewer than 20 events")
	f.holds(f.ok("freeze", "lung"), "no row of cases.csv", "min_count hides the others")
	hidden := hasCells(t, f.read(release+"downloads/metrics.json"), expectedCells(t, "studies", "lung", 23))
	if want := []string{"adjusted cameron", "adjusted sullivan", "crude sullivan", "rare adams"}; !slices.Equal(hidden, want) {
		t.Errorf("%q are hidden, want %q", hidden, want)
	}
	f.holds(f.shown(f.read(release+"en/index.html")), "Hidden to protect individuals: it involves fewer than 5 people")

	f.ok("build")
	cases, census := f.read("data/lung/cases.csv"), f.read("data/lung/population.csv")
	private := map[string]bool{sha256Hex(cases): true}
	for _, row := range strings.Fields(cases)[1:] {
		private[row] = true
	}
	words := slices.Collect(maps.Keys(private))
	f.eachPublished(func(name, content string) {
		if content != census { // whose rows start as those of the cases do
			f.lacks(name+content, words...)
		}
	})

	bundle := release + "downloads/lung-v1.0.zip"
	f.holds(f.ok("verify", bundle, "--data", f.path("data/lung")), "415 cells recomputed")
	f.holds(f.unzip(t, bundle).python(t, exitDone, "--data", f.path("data/lung")), "415 recomputed", "No hidden count follows")
}

// The study is read without its chapters, and without its figure of three groups.
func TestHaskellFigures(t *testing.T) {
	t.Parallel()
	const spec = "data/haskell/report.toml"
	f, want := sharedReport(t, "studies", "haskell"), expectedCells(t, "studies", "haskell", 38)
	f.edit(spec, "chapters =", `accept = ["look-alike:s2q1:HVR PPA", "look-alike:s0q10:Coq, agda", "look-alike:s0q10:Scheme!"] #`)
	f.edit(spec, "feelings =", "# feelings =")
	maps.DeleteFunc(want, func(address string, _ []string) bool { return strings.HasPrefix(address, "feelings ") })
	if hidden := hasCells(t, f.ok("figures", "haskell", "--json"), want); hidden != nil {
		t.Errorf("%q are hidden", hidden)
	}
}
