package datalint_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/tools/need"
)

// everyColumn defines figures over each column of a file: a sum, a mean and a
// share of each numeric one, and the size of the group of each other one's values.
func everyColumn(t *testing.T, data []byte, missing string) string {
	table, err := dataset.Read(t.Context(), fstest.MapFS{"d.csv": {Data: data}}, "d.csv", dataset.Options{All: true, Missing: []string{missing}})
	if err != nil {
		t.Fatal(err)
	}
	spec := fmt.Sprintf("missing = [%q]\n", missing)
	for i, name := range table.Header {
		if _, err := table.Numbers(table.Column(name)); err != nil {
			spec += fmt.Sprintf("[groups.g%d]\nvalues = %q\n[figures.size%[1]d]\nsize = 'g%[1]d'\n", i, name)
			continue
		}
		spec += fmt.Sprintf("[figures.sum%d]\nsum = '%s'\n[figures.mean%[1]d]\nmean = '%[2]s'\ndecimals = 3\n[figures.share%[1]d]\nshare = '%[2]s > 2'\nblanks = 'no'\n", i, rowexpr.Spell(name))
	}
	return spec
}

// Files as their makers published them, with every column in a figure. What is
// found is all there: totals among the countries, and the poll's -1 for a refusal.
func TestRealFilesDrawOnlyTrueWarnings(t *testing.T) {
	for _, c := range []struct{ file, missing, want string }{
		{"penguins/penguins.csv", "NA", ""},
		{"publications/data/strikes/birdstrikes.csv", "", ""},
		{"publications/data/cholesterol/nhanes.csv", "", ""},
		{"publications/data/co2/iso.csv", "", ""},
		{"publications/data/co2/owid-co2-data.csv", "", "total-row:Africa total-row:Asia total-row:Asia (excl. China & India) total-row:EU-27 total-row:EU-28 " +
			"total-row:Europe total-row:Europe (excl. EU-27) total-row:Europe (excl. EU-28) total-row:North America total-row:North America (excl. USA) " +
			"total-row:OECD total-row:Oceania total-row:South America total-row:World"},
		{"publications/data/non-voters/nonvoters_data.csv", "NA", "no-answer-code:<any>:-1"},
	} {
		data := need.SharedFile(t, c.file)
		_, problems := compute(t, string(data), head+everyColumn(t, data, c.missing))
		var found []string
		for _, p := range problems {
			t.Log(p)
			found = append(found, p.ID.String())
		}
		if got := strings.Join(slices.Compact(slices.Sorted(slices.Values(found))), " "); got != c.want {
			t.Errorf("%s: got %s, want %s", c.file, got, c.want)
		}
	}
}
