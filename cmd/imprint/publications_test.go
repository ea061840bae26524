package main

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/tools/need"
)

// sharedReport returns a site with one report of a site in ../shared.
func sharedReport(t *testing.T, site, report string) fixture {
	f, shared := emptyFixture(t), need.SharedPath(t, site)
	for _, dir := range []string{"data/", "locales/", "content/research/"} {
		f.check(os.CopyFS(f.path(dir+report), os.DirFS(shared+"/"+dir+report)))
	}
	f.write("imprint.toml", f.read(shared+"/imprint.toml"))
	return f
}

func publication(t *testing.T, report string) fixture {
	f := sharedReport(t, "publications", report)
	need.Upgrade(t, f.dir)
	return f
}

// expectedCells returns the n, of, value, bounds and any p and letters that a site in ../shared expects, by "figure key|key".
func expectedCells(t *testing.T, site, report string, cells int) map[string][]string {
	want := map[string][]string{}
	for row := range strings.Lines(string(need.SharedFile(t, site+"/expected.tsv"))) {
		if fields := strings.Split(row, "\t"); fields[0] == report {
			want[fields[1]+" "+fields[2]] = fields[3:min(len(fields)-1, 10)]
		}
	}
	if len(want) != cells {
		t.Fatalf("expected.tsv has %d cells of %s, not %d", len(want), report, cells)
	}
	return want
}

// hasCells compares a metrics.json with expectedCells. It passes over those that min_count hides, and lists them.
func hasCells(t *testing.T, metricsJSON string, want map[string][]string) (hidden []string) {
	var m metrics.Metrics
	noError(t, json.Unmarshal([]byte(metricsJSON), &m))
	cells := map[string]metrics.Cell{}
	for name, figure := range m.Figures {
		for _, c := range figure.Cells {
			cells[name+" "+strings.Join(c.Key, "|")] = c
		}
	}
	for _, address := range slices.Sorted(maps.Keys(want)) {
		c, found := cells[address]
		got := []string{printed(c.N), printed(c.Of), printed(c.Value), c.Low, c.High, c.P, cmp.Or(strings.Join(c.Above, "|"), "none")}
		got = got[:len(want[address])]
		agrees := func(got, want string) bool { return got == cmp.Or(want, got) } // a blank is not checked
		if c.Reason == metrics.SmallCount {
			hidden = append(hidden, address)
		} else if !found || !slices.EqualFunc(got, want[address], agrees) {
			t.Errorf("%s has n, of, value, bounds, p and letters %q, want %q", address, got, want[address])
		}
	}
	return hidden
}

func printed[T any](value *T) string {
	if value == nil {
		return "null"
	}
	return fmt.Sprint(*value)
}

// The expected cells were computed with R, from the files as their makers published them.
func TestPublications(t *testing.T) {
	t.Parallel()
	for report, cells := range map[string]int{"co2": 29, "strikes": 27, "non-voters": 32, "cholesterol": 23} {
		t.Run(report, func(t *testing.T) {
			t.Parallel()
			f := publication(t, report)
			f.holds(f.ok("check"), "No problems")
			f.ok("freeze", report)
			downloads := "releases/" + report + "/v1.0/downloads/"
			if hasCells(t, f.read(downloads+"metrics.json"), expectedCells(t, "publications", report, cells)) != nil {
				t.Error("cells are hidden")
			}
			var page bytes.Buffer
			packer := gzip.NewWriter(&page)
			fmt.Fprint(packer, f.read("releases/"+report+"/v1.0/en/index.html"))
			f.check(packer.Close())
			if page.Len() > 200_000 {
				t.Errorf("the page is %d bytes gzipped", page.Len())
			}
			bundle := downloads + report + "-v1.0.zip"
			f.holds(f.ok("verify", bundle), "cells recomputed")
			unpacked := f.unzip(t, bundle)
			unpacked.recompute(t, "python3.9")
			need.Program(t, "frictionless")
			f.holds(unpacked.outside("frictionless", "validate", "datapackage.json"), " VALID")
		})
	}
}
