package engine

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/compute/spec"
)

func TestCalculatedCellsCountTowardsTheReportsLimit(t *testing.T) {
	const figures = "[groups]\ng = { values = 'x' }\n[figures]\nf = { count = 'x > 0', by = 'g' }\n"
	data := "x\n" + lines(10_000, "{i}")
	report{data: data, spec: figures + lines(40, "c{i} = { calc = 'f' }")}.
		wantProblems(t, "report.toml:36: with c25 the report has 260000 cells, and the limit is 250000")
}

func TestMembersCountForEachOfTheirCells(t *testing.T) {
	const groups = "[groups]\ng = { values = 'x' }\nh = { each = 's.csv', when = 'x == each.k', attributes = ['about'] }\n[figures]\n"
	r := report{data: "x\n" + lines(100, "{i}"), side: "k,about\n1," + strings.Repeat("a", 200_000) + "\n"}
	r.spec = groups + "f = { count = 'x > 0', by = 'h' }"
	r.metrics(t)
	r.spec = groups + "f = { count = 'x > 0', by = ['g', 'h'] }"
	r.wantProblems(t, "report.toml:12: with f the cells' members and their attributes come to more than the limit of 16 MiB")
}

func TestAReleaseIsNotHeldToTheReportsLimits(t *testing.T) {
	const head = "version = '1.0'\ndate = 2026-01-01\nauthors = ['A']\n[dataset]\nfile = 'd.csv'\nlicense = 'CC0'\ncredit = 'Synthetic.'\n"
	const groups = "[groups]\ng = { values = 'x' }\nh = { values = 'y' }\n[figures]\n"
	site := fstest.MapFS{"data/r/d.csv": {Data: []byte("x,y\n" + lines(100, "{i},"+strings.Repeat("a", 200_000)))}}
	compute := func(figure string, in Inputs) *Result {
		var problems diag.List
		site["data/r/report.toml"], in.Site = &fstest.MapFile{Data: []byte(head + groups + figure)}, site
		return Compute(t.Context(), spec.Read(site, "r", &problems), in, &problems)
	}
	const large = "f = { count = 'x > 0', by = ['g', 'h'] }"
	released := compute("other = { count = 'x > 0' }", Inputs{}).Metrics
	if isNew, isFrozen := compute(large, Inputs{}).Complete, compute(large, Inputs{Published: released}).Complete; isNew || !isFrozen {
		t.Errorf("a new version is computed: %v; a release: %v", isNew, isFrozen)
	}
}
