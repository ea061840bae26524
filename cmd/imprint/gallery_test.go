package main

import (
	"flag"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/imprint/imprint/charts"
)

var redraw = flag.Bool("redraw", false, "write the pictures of docs/reference/charts.md anew")

func gallery(t *testing.T) fixture {
	f := emptyFixture(t)
	f.check(os.CopyFS(f.path("."), os.DirFS("../../examples/gallery")))
	return f
}

func TestGalleryHasEveryKindAndRecomputes(t *testing.T) {
	t.Parallel()
	f, repo := gallery(t), fixture{t.Fatalf, "../.."}
	f.ok("freeze", "ferries")
	for _, lang := range []string{"en", "ar"} {
		page, words := f.read("releases/ferries/v1.0/"+lang+"/index.html"), repo.read("locales/"+lang+".toml")
		_, words, _ = strings.Cut(words, "[chart]")
		for _, kind := range charts.KindNames() {
			f.holds(page, `-d">`+regexp.MustCompile(`\n` + kind + ` = "(.*)"`).FindStringSubmatch(words)[1])
		}
	}
	f.unzip(t, "releases/ferries/v1.0/downloads/ferries-v1.0.zip").recompute(t, "python3.9")
}

// Each picture in the manual is the gallery's own, and follows the lines that make it.
func TestManualShowsTheGallery(t *testing.T) {
	t.Parallel()
	f, repo := gallery(t), fixture{t.Fatalf, "../.."}
	f.ok("build", "--drafts")
	spec, prose := f.read("data/ferries/report.toml"), f.read("content/research/ferries/en.md")
	manual := repo.read("docs/reference/charts.md")
	var shown []string
	for _, match := range regexp.MustCompile("(?s)```toml\n([^`]*)```\n\n!\\[[^]]+\\]\\(charts/(\\w+)\\.svg\\)").FindAllStringSubmatch(manual, -1) {
		f.holds(spec, match[1])
		f.holds(match[1], "[figures."+match[2]+"]")
		shown = append(shown, match[2])
		name := "docs/reference/charts/" + match[2] + ".svg"
		drawn := f.read("public/en/research/ferries/draft/charts/" + match[2] + ".svg")
		if *redraw {
			repo.write(name, drawn)
		} else if repo.read(name) != drawn {
			t.Errorf("%s is out of date; run go test ./cmd/imprint -run ManualShows -redraw", name)
		}
	}
	for _, match := range regexp.MustCompile(`\{\{chart (\w+)`).FindAllStringSubmatch(prose, -1) {
		if !slices.Contains(shown, match[1]) {
			t.Errorf("the manual does not show %s", match[1])
		}
	}
}

func TestAScatterPlotHasADotForEachRow(t *testing.T) {
	t.Parallel()
	f := inEnglish(t)
	f.add(sampleSpec, "number = { mean = 'id', by = 'birds' }",
		"masses = { mean = 'mass', by = 'birds', chart = { kind = 'scatter', against = 'number', color = 'place' } }",
		"[groups.birds]", "rows = true", "among = 'mass > 18'", "attributes = ['place']")
	f.edit("locales/r/en.toml", "[figures]", "[figures]\nnumber.title = 'Number'\nmasses.title = 'Mass'")
	f.add(sampleText, "", "{{chart masses}}")
	f.holds(f.ok("figures", "r", "masses"), "masses.5  mean     22.0") // the sixth bird, since the fifth is left out
	f.ok("freeze", "r")
	if dots := strings.Count(f.read("releases/r/v1.0/en/charts/masses.svg"), "<title>"); dots != 7 {
		t.Errorf("the chart has %d dots", dots)
	}
	f.lacks(f.read("releases/r/v1.0/en/charts/masses.svg"), `class="ic-pointer"`)
	f.holds(f.shown(f.read("releases/r/v1.0/en/index.html")), "A category for each row, numbered in the order of the file")
	f.holds(f.unzip(t, "releases/r/v1.0/downloads/r-v1.0.zip").python(t, exitDone), "recomputed")

	f = inEnglish(t)
	f.edit(sampleSpec, `publish = "file"`, `publish = "figures"`)
	f.add(sampleSpec, "masses = { mean = 'mass', by = 'birds' }", "[groups.birds]", "rows = true")
	f.holds(f.exits(exitProblem, "check"), `rows shows single rows, and publish = "figures" withholds`)
}
