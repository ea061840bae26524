package main

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/tools/need"
)

// publication returns a site with one report of ../shared/publications.
func publication(t *testing.T, report string) fixture {
	f, shared := emptyFixture(t), need.SharedPath(t, "publications")
	for _, dir := range []string{"data/", "locales/", "content/research/"} {
		f.check(os.CopyFS(f.path(dir+report), os.DirFS(shared+"/"+dir+report)))
	}
	f.write("imprint.toml", f.read(shared+"/imprint.toml"))
	need.Upgrade(t, f.dir)
	return f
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
			var m metrics.Metrics
			f.check(json.Unmarshal([]byte(f.read(downloads+"metrics.json")), &m))
			got := map[string][]string{}
			for name, figure := range m.Figures {
				for _, c := range figure.Cells {
					got[name+" "+strings.Join(c.Key, "|")] = []string{printed(c.N), printed(c.Of), printed(c.Value), c.Low, c.High}
				}
			}
			for row := range strings.Lines(string(need.SharedFile(t, "publications/expected.tsv"))) {
				want := strings.Split(row, "\t")
				if want[0] != report {
					continue
				}
				cells--
				address := want[1] + " " + want[2]
				if got[address] == nil {
					t.Fatalf("there is no cell %s", address)
				}
				for i, field := range got[address] {
					if field != cmp.Or(want[3+i], field) { // a blank is not checked
						t.Errorf("%s has n, of, value and bounds %q, want %q", address, got[address], want[3:8])
					}
				}
			}
			if cells != 0 {
				t.Errorf("expected.tsv has %d cells fewer than it should", cells)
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
