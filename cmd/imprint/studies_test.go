package main

import (
	"bytes"
	"compress/gzip"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/tools/need"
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

func TestHaskell(t *testing.T) {
	t.Parallel()
	const release = "releases/haskell/v1.0/"
	f := sharedReport(t, "studies", "haskell")
	f.ok("freeze", "haskell")
	if hidden := hasCells(t, f.read(release+"downloads/metrics.json"), expectedCells(t, "studies", "haskell", 38)); hidden != nil {
		t.Errorf("%q are hidden", hidden)
	}
	f.holds(f.read(release+"en/index.html"), `<a href="tools/#chart-installs">Chart 2.1</a>`)
	f.holds(f.read(release+"en/usage/index.html"), "Chart 1.3 · </span>Other languages")
	f.pagesAreLight(t, release+"en", 5)

	bundle := release + "downloads/haskell-v1.0.zip"
	f.holds(f.ok("verify", bundle), "cells recomputed")
	f.holds(f.unzip(t, bundle).python(t, exitDone), "recomputed")
}

// pagesAreLight fails unless a folder has so many pages, and each is at most 50 KB gzipped.
func (f fixture) pagesAreLight(t *testing.T, folder string, want int) {
	pages := 0
	for name, page := range f.tree(folder) {
		if !strings.HasSuffix(name, "index.html") {
			continue
		}
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		io.WriteString(w, page)
		noError(t, w.Close())
		t.Log(name, packed.Len())
		pages++
		if packed.Len() > 50_000 {
			t.Errorf("%s is %d bytes gzipped", name, packed.Len())
		}
	}
	if pages != want {
		t.Errorf("%s has %d pages, want %d", folder, pages, want)
	}
}

func TestMasculinity(t *testing.T) {
	t.Parallel()
	const release = "releases/masculinity/v1.0/"
	f := sharedReport(t, "studies", "masculinity")
	f.ok("freeze", "masculinity")
	figures := f.read(release + "downloads/metrics.json")
	hasCells(t, figures, expectedCells(t, "studies", "masculinity", 68))
	hasCells(t, figures, makersCrosstabs(t, figures))
	f.holds(f.shown(f.read(release+"en/index.html")), "A letter after a value means", "Odds ratio (weighted)", "Effective sample size")

	bundle := release + "downloads/masculinity-v1.0.zip"
	f.holds(f.ok("verify", bundle, "--data", f.path("data/masculinity")), "258 cells recomputed")
	f.holds(f.unzip(t, bundle).python(t, exitDone, "--data", f.path("data/masculinity")), "258 recomputed")
}

// makersCrosstabs reads the percentages of the maker's own table that the study defines, as expectedCells does.
// It compares those of pressure itself.
func makersCrosstabs(t *testing.T, figures string) map[string][]string {
	lines, err := csv.NewReader(bytes.NewReader(need.SharedFile(t, "studies/masculinity-crosstabs.csv"))).ReadAll()
	noError(t, err)
	var m metrics.Metrics
	noError(t, json.Unmarshal([]byte(figures), &m))
	want := map[string][]string{}
	for column, member := range m.Figures["pressure"].Cells {
		key := member.Key[0]
		printed := func(line int) string { return strings.TrimSuffix(lines[line-1][2+column], "%") }
		add := func(address string, line int) { want[address] = []string{"", "", printed(line)} }
		for line := 4; line <= 8; line++ {
			add("feel "+key+"|"+lines[line-1][1], line)
		}
		for i, source := range "125346" {
			add(fmt.Sprintf("sources q0004_000%c|%s", source, key), 16+i)
		}
		for i := range 12 {
			line := 27 + i + i/6
			add(fmt.Sprintf("habits q0007_000%d|%s|%s", 1+i/6, key, lines[line-1][1]), line)
		}
		if exact, _ := new(big.Rat).SetString(member.Unrounded); exact.FloatString(0) != printed(23) { // the study has one more decimal
			t.Errorf("pressure is %s for %s, and its maker printed %s", *member.Value, key, printed(23))
		}
	}
	if len(want) != 230 {
		t.Fatalf("%d cells are compared", len(want))
	}
	return want
}
