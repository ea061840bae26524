package exhibit

import (
	"fmt"

	"github.com/imprint/imprint/charts"
	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/compute/chartplan"
	"github.com/imprint/imprint/internal/metrics"
)

// A Plot is {{chart NAME}}: a chart and the table of its numbers.
type Plot struct {
	Listing
	Title    rich.Text    // the figure's finding, or else its title
	Subtitle rich.Text    // its title, under a finding
	Chart    charts.Chart // without an ID
	Folded   bool         // the table opens on request
	OnPhones bool         // and only there: on a wide screen and on paper it is open
}

const (
	longTable = 20  // the most rows of a chart's table that is open by default
	maxPanels = 250 // each is fitted to the values of all
)

// Plot makes a figure's chart.
func (x Maker) Plot(address metrics.Address) (*Plot, error) {
	f, err := x.wholeFigure(address)
	if err != nil {
		return nil, err
	}
	if len(f.Cells) == 0 {
		return nil, fmt.Errorf("%s has nothing to draw, because no row is in its base; check its among", f.name)
	}
	x.neverCounts = f.Chart.Counts != nil
	roles, figures := chartplan.RolesOf(x.Metrics, f.Figure), []*figure{f}
	if roles.Kind.Scatters {
		across, err := x.titled(f.Chart.Against)
		if err != nil {
			return nil, err
		}
		figures = append(figures, across)
	}
	d := x.drawing(roles, figures...)
	if f.Chart.Panels && len(d.columns) > maxPanels {
		return nil, fmt.Errorf("%s would have %d panels, and the limit is %d; narrow it with among, or put the other group along the axis with x", f.name, len(d.columns), maxPanels)
	}
	if roles.Kind.Scatters && len(d.marked) == 0 {
		return nil, fmt.Errorf("%s has nothing to draw, because no member has a value in both it and %s, above 0 on a logarithmic axis; check their among, or remove log", f.name, f.Chart.Against)
	}
	p := &Plot{Title: f.title, Chart: d.chart(), Listing: Listing{Name: f.name, Table: d.table(), Note: d.note(), CSV: x.csv(figures)}}
	if finding := x.Labels.Get("figures", f.name, "finding"); !finding.IsZero() {
		p.Title, p.Subtitle, p.Chart.Title = finding, f.title, finding.Marked
	}
	p.Table.Caption = x.Say("chart.data", "Title", f.title)
	p.OnPhones = f.Chart.Table == "folded-on-phones"
	p.Folded = f.Chart.Table == "folded" || p.OnPhones || f.Chart.Table == "" && len(p.Table.Body) > longTable
	return p, nil
}

// table has every cell, in the chart's order and with the chart's axis down the side.
func (d drawing) table() Table {
	if d.across != nil {
		return d.x.grid(d.figures(), len(d.dimensions), true)
	}
	return d.x.table(d.figure, true)
}
