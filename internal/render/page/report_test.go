package page

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/compute/engine"
	reportspec "github.com/imprint/imprint/internal/compute/spec"
	"github.com/imprint/imprint/internal/project/config"
)

func TestAVersionIsAListOfPages(t *testing.T) {
	fsys := fstest.MapFS{
		"data/r/report.toml": {Data: []byte(`version = "1.0"
			date = 2026-01-02
			authors = ["A"]
			dataset = { file = "rows.csv", license = "CC0-1.0", credit = "Synthetic", browse = ["x"] }
			groups.xs = { values = "x" }
			figures.f = { split = "xs" }`)},
		"data/r/rows.csv": {Data: []byte("x\na\na\nb\nc\n")},
		"labels.toml":     {Data: []byte(`figures.f.title = "Letters"`)},
		"front.md":        {Data: []byte("---\ntitle: Front\n---\n## Start {#start}\n\n{{f.a}}\n")},
		"second.md":       {Data: []byte("---\ntitle: Second\n---\n## Start {#start}\n\n{{chart f}}\n")},
	}
	var problems diag.List
	s := reportspec.Read(fsys, "r", &problems)
	result := engine.Compute(t.Context(), s, engine.Inputs{Site: fsys}, &problems)
	setup := NewSetup(fsys, &config.Config{BaseURL: "https://example.org/", Languages: []string{"en"}}, []string{"en"}, &problems)
	m := Manuscript{
		Spec: s, Metrics: result.Metrics, Browsing: Browse(result.Browsed), Files: setup.Files, Labels: setup.Files.Entries("labels.toml", &problems),
		BaseURL: "https://example.org/", Source: "en", Languages: []string{"en"},
		Parts: []Part{{"", setup.Files.Document("front.md", &problems)}, {"second/", setup.Files.Document("second.md", &problems)}},
	}
	var files map[string][]byte
	setup.InLanguages(m.Languages, func(_ int, r *Renderer) { files = r.Report(m).Finish(Bundle{}) })
	if problems.Failed() {
		t.Fatal(&problems)
	}
	for name, wanted := range map[string][]string{
		"index.html":          {"<title>Front", `id="start"`, "50.0%", `href="rows/"`},
		"second/index.html":   {"<title>Second", `id="start"`, `href="charts/f.svg"`, `href="../rows/"`, `href="https://example.org/en/research/r/v1.0/second/"`},
		"second/charts/f.svg": {"Letters"},
		"second/index.md":     {"Second"},
		"second/citation.bib": {"Second", "v1.0/second/"},
		"rows/index.html":     {"Front"},
	} {
		for _, want := range wanted {
			if !strings.Contains(string(files[name]), want) {
				t.Errorf("%s lacks %s", name, want)
			}
		}
	}
}
