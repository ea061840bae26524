package charts

import (
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestOnlyTheAdapterImportsGoChart(t *testing.T) {
	files, err := filepath.Glob("*.go")
	if err != nil {
		t.Fatal(err)
	}
	var importers []string
	for _, name := range files {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			t.Fatal(err)
		}
		for _, spec := range file.Imports {
			if path := spec.Path.Value; strings.Contains(path, "/go-chart") || strings.Contains(path, "/freetype") {
				importers = append(importers, name)
				break
			}
		}
	}
	if want := []string{"gochart.go", "gochart_renderer.go"}; !slices.Equal(importers, want) {
		t.Errorf("go-chart or freetype is imported by %q, want only %q", importers, want)
	}
}
