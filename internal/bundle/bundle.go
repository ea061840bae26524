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
	"github.com/imprint/imprint/internal/cite"
	"github.com/imprint/imprint/internal/config"
	"github.com/imprint/imprint/internal/exhibit"
	"github.com/imprint/imprint/internal/figures"
	"github.com/imprint/imprint/internal/layout"
	"github.com/imprint/imprint/internal/output"
	"github.com/imprint/imprint/internal/recompute"
)

const cellsFile = "tables/cells.csv"

// A Bundle is what goes into the zip file.
type Bundle struct {
	Config      config.Site // with the version's own languages
	Spec        *figures.Spec
	Result      *figures.Result
	MetricsJSON []byte       // Result.Metrics, as the downloads have it
	Work        cite.Work    // in the source language
	Files       output.Files // data and sources as package publish gives them, charts, tables and earlier metrics
	Early       *Early       // may be nil
}

//go:embed readme.tmpl
var readme string

// contents lists all but SHA256SUMS.
func (b Bundle) contents() (output.Files, error) {
	config, err := toml.Marshal(b.Config)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	if err := template.Must(template.New("").Parse(readme)).Execute(&text, b); err != nil {
		return nil, err
	}
	files := output.Files{}
	files.Add("", map[string][]byte{
		layout.ConfigFile: config, "README.txt": text.Bytes(), "CITATION.cff": b.Work.CFF(), layout.PackageFile: b.dataPackage(),
		layout.MetricsFile: b.MetricsJSON, cellsFile: exhibit.AllCells(b.Result.Metrics),
	})
	files.Add("", recompute.Files())
	maps.Copy(files, b.Files)
	return files, nil
}

// SumsLine is a file's line in SHA256SUMS, as sha256sum writes it.
func SumsLine(hash, name string) string { return fmt.Sprintf("%s  %s\n", hash, name) }
