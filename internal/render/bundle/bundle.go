// Package bundle packs one version of a report into a zip file that anyone can check offline, and that is itself a
// site. The same contents give the same bytes. Start with Bundle.Zip, then Verifier.Verify in verify.go.
package bundle

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"maps"
	"strings"
	"text/template"

	"github.com/pelletier/go-toml/v2"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/outdir"
	"github.com/imprint/imprint/internal/base/source"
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
	Config        config.Config // with the version's own languages
	Result        *engine.Result
	Datasets      []*spec.Dataset // for their licences and credits
	MetricsJSON   []byte          // Result.Metrics, as the downloads have it
	Work          cite.Work       // in the source language
	Files         outdir.Files    // data and sources in their published forms, charts, tables and earlier metrics
	Precompressed Precompressed   // may be nil
}

//go:embed readme.tmpl
var readme string

// contents lists all the files but SHA256SUMS.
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
		paths.ConfigFile: config, "README.txt": text.Bytes(), "CITATION.cff": b.Work.CFF(),
		paths.PackageFile: b.dataPackage(), paths.MetricsFile: b.MetricsJSON,
		cellsFile: exhibit.AllCells(b.Result.Metrics),
	})
	files.Add("", python.Files())
	maps.Copy(files, b.Files)
	return files, nil
}

// Zip packs the bundle. It fails if a source is no longer what the figures and
// pages were made from, or if Verify would refuse the result unread.
func (b Bundle) Zip(ctx context.Context) ([]byte, error) {
	files, err := b.contents()
	if err != nil {
		return nil, err
	}
	m := b.Result.Metrics
	p := newPacker(m.Date)
	if b.Precompressed != nil {
		p.precompressed = b.Precompressed()
	}
	var sums strings.Builder
	hashes := map[string]string{} // that the CSV files had when the figures were computed
	for name, file := range m.Files() {
		bundled, _ := file.Bundled()
		hashes[paths.DataFile(m.Report, name)] = bundled.SHA256
	}
	for _, name := range files.Names() {
		hash, err := p.add(ctx, name, files[name])
		if errors.As(err, new(diag.Problem)) { // already worded for the user
			return nil, err
		} else if err != nil {
			return nil, source.Unreadable(name, err)
		}
		if read, ok := hashes[name]; ok && read != hash {
			return nil, source.ChangedMeanwhile(name)
		}
		sums.WriteString(SumsLine(hash, name))
	}
	if _, err := p.add(ctx, paths.SumsFile, outdir.File{Data: []byte(sums.String())}); err != nil {
		return nil, err
	}
	archive, err := p.finish()
	if err == nil {
		err = checkEntries(archive.File, int64(p.data.Len()))
	}
	if err != nil {
		return nil, diag.At(diag.Pos{File: paths.SpecFile(m.Report)},
			"imprint verify would refuse this report's bundle (%v); rename the file or, if it is too large, aggregate its rows and set weight",
			err)
	}
	return p.data.Bytes(), nil
}

// SumsLine is a file's line in SHA256SUMS, as sha256sum writes it.
func SumsLine(hash, name string) string { return fmt.Sprintf("%s  %s\n", hash, name) }
