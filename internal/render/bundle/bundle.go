// Package bundle packs one version of a report into a zip file that anyone can
// check offline, and that is itself a site. The same contents give the same bytes.
package bundle

import (
	"bytes"
	_ "embed"
	"fmt"
	"maps"
	"text/template"

	"github.com/pelletier/go-toml/v2"
	"github.com/imprint/imprint/internal/base/outdir"
	"github.com/imprint/imprint/internal/compute/engine"
	"github.com/imprint/imprint/internal/compute/python"
	"github.com/imprint/imprint/internal/compute/spec"
	"github.com/imprint/imprint/internal/project/config"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/render/cite"
	"github.com/imprint/imprint/internal/render/exhibit"
)

const cellsFile = "tables/cells.csv"

// A Bundle is what goes into the zip file.
type Bundle struct {
	Config      config.Config // with the version's own languages
	Spec        *spec.Spec
	Result      *engine.Result
	MetricsJSON []byte       // Result.Metrics, as the downloads have it
	Work        cite.Work    // in the source language
	Files       outdir.Files // data and sources as package publish gives them, charts, tables and earlier metrics
	Early       *Early       // may be nil
}

//go:embed readme.tmpl
var readme string

// contents lists all but SHA256SUMS.
func (b Bundle) contents() (outdir.Files, error) {
	config, err := toml.Marshal(b.Config)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	if err := template.Must(template.New("").Parse(readme)).Execute(&text, b); err != nil {
		return nil, err
	}
	files := outdir.Files{}
	files.Add("", map[string][]byte{
		paths.ConfigFile: config, "README.txt": text.Bytes(), "CITATION.cff": b.Work.CFF(), paths.PackageFile: b.dataPackage(),
		paths.MetricsFile: b.MetricsJSON, cellsFile: exhibit.AllCells(b.Result.Metrics),
	})
	files.Add("", python.Files())
	maps.Copy(files, b.Files)
	return files, nil
}

// SumsLine is a file's line in SHA256SUMS, as sha256sum writes it.
func SumsLine(hash, name string) string { return fmt.Sprintf("%s  %s\n", hash, name) }
