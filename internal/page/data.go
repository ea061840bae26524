package page

import (
	"strconv"

	"github.com/imprint/imprint/internal/cite"
	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/rich"
	"github.com/imprint/imprint/internal/urls"
)

// Bundle identifies a version's zip file. It is zero in a preview, which zips
// only on request.
type Bundle struct {
	Size   int64
	SHA256 string
}

// Data is a page's section on its data.
type Data struct {
	Downloads       string // the folder's address
	Bundle, SHA256  string // the zip file's name and hash
	Size            rich.Text
	File            string // the dataset's name
	Shape           rich.Text
	License, Credit rich.Text
	CreditLang      string // the source language, in which report.toml is written
}

func (p *Report) data(bundle Bundle) Data {
	r, m := p.r, p.manuscript
	count := func(key string, n int) rich.Text {
		text, err := r.Locale.Count(r.Locale.Interface, key, strconv.Itoa(n), r.Locale.Number(strconv.Itoa(n)))
		r.Problems.Add(diag.Pos{}, err)
		return text
	}
	dataset := m.Metrics.Dataset
	return Data{
		Downloads: p.view.Root + urls.Downloads(m.Spec.Report, m.folder()), Bundle: urls.Bundle(m.Spec.Report, m.folder()),
		SHA256: bundle.SHA256, Size: r.fileSize(bundle.Size), File: dataset.Name,
		Shape:   r.say("data.size", "Rows", count("units.rows", dataset.Rows), "Columns", count("units.columns", dataset.Columns)),
		License: r.Locale.Literal(m.Spec.License).Link(cite.LicenseURL(m.Spec.License)), Credit: linked(m.Spec.Credit), CreditLang: m.Source,
	}
}

// fileSize writes a number of bytes with an SI prefix.
func (r *Renderer) fileSize(bytes int64) rich.Text {
	size, unit, decimals := float64(bytes)/1e3, "kB", 0
	for _, larger := range []string{"MB", "GB"} {
		if size >= 999.5 {
			size, unit, decimals = size/1e3, larger, 1
		}
	}
	return r.Locale.Isolate(r.Locale.Decimal(strconv.FormatFloat(size, 'f', decimals, 64), true) + "\u00a0" + unit)
}
