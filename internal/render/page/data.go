package page

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"

	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/urls"
	"github.com/imprint/imprint/internal/render/cite"
	"github.com/imprint/imprint/internal/render/exhibit"
)

// Bundle identifies a version's zip file. It has no size or hash in a
// preview, which zips only on request.
type Bundle struct {
	Size    int64
	SHA256  string
	Dataset string // the name of the dataset's own file beside it; may be empty
}

// Data is a page's section on its data.
type Data struct {
	Downloads       string // the folder's address
	Bundle, SHA256  string // the zip file's name and hash
	Size            rich.Text
	File            string // the dataset's name
	Shape           rich.Text
	License, Credit rich.Text
	CreditLang      string    // the source language, in which report.toml is written, unless the credit is translated
	Dataset         string    // the address of its own file, in Downloads; empty if that is too large
	Prefix          string    // for the names under which the downloads are saved
	Rows            string    // the address of the page of rows; may be empty
	Extract         rich.Text // the rows and columns of the dataset's extract; empty unless Dataset is one
	Partial         bool      // the bundle has only the used part of some file
	Withheld        bool      // the bundle has no row of some file that recomputing needs
}

func (s *partPage) data(bundle Bundle) Data {
	r, m := s.r, s.manuscript
	size := func(rows, columns int) rich.Text {
		return r.say("data.size", "Rows", s.x.Counted("units.rows", int64(rows)),
			"Columns", s.x.Counted("units.columns", int64(columns)))
	}
	report, dataset, license := m.Spec.Report, m.Metrics.Dataset, m.Spec.Dataset.License
	d := Data{
		Downloads: s.view.Root + urls.Downloads(report, m.folder()), Bundle: urls.Bundle(report, m.folder()),
		SHA256: bundle.SHA256, Size: r.fileSize(bundle.Size), File: dataset.Name,
		Shape: size(dataset.Rows, dataset.Columns), License: r.Locale.Literal(license).Link(cite.LicenseURL(license)),
		Credit: linked(m.Spec.Dataset.Credit), CreditLang: m.Source,
		Dataset: url.PathEscape(bundle.Dataset), Prefix: m.savedAs() + "-",
		Partial:  m.Metrics.FilesPublishedAs(metrics.UsedPart) != nil,
		Withheld: m.Metrics.FilesPublishedAs(metrics.FiguresOnly) != nil,
	}
	if x := dataset.Extract; x != nil {
		d.Extract = size(x.Rows, x.Columns)
	}
	if credit := s.x.Labels.Get("credit"); !credit.IsZero() {
		d.Credit, d.CreditLang = credit, r.Locale.Lang
	}
	if m.Browsing != nil {
		d.Rows = s.toFront() + urls.Rows
	}
	return d
}

// dataDay gives the day of the data, with its label: the fact that as_of names or else
// the days that the groups of periods cover, if they agree. It may be empty.
func (p *Report) dataDay() exhibit.Term {
	r, m := p.r, p.manuscript
	if fact, ok := m.Metrics.Facts[m.Spec.AsOf]; ok && m.Spec.AsOf != "" {
		label := cmp.Or(p.x.Labels.Get("names", m.Spec.AsOf), r.say("report.as_of"))
		return exhibit.Term{Label: label, Value: p.x.Fact(fact).In("time", "datetime", fact.Value)}
	}
	var days []string
	for _, g := range m.Metrics.Groups {
		if len(g.Days) == 2 && days != nil && !slices.Equal(days, g.Days) {
			return exhibit.Term{}
		} else if len(g.Days) == 2 {
			days = g.Days
		}
	}
	if days == nil {
		return exhibit.Term{}
	}
	span := r.say("report.days", "From", r.Locale.Date(days[0]), "To", r.Locale.Date(days[1]))
	return exhibit.Term{Label: r.say("report.covers"), Value: span}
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
