package page

import (
	"html/template"
	"strings"

	"github.com/imprint/imprint/charts"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/render/exhibit"
)

// Widths of the two drawings of each chart; report.css shows the one that fits.
const (
	wideChart   = 700
	narrowChart = 340
)

func (s *partPage) chart(addresses []metrics.Address, n numbered) (template.HTML, error) {
	plot, err := s.x.Plot(addresses[0])
	if err != nil {
		return "", err
	}
	e := s.exhibit(&plot.Listing, n)
	e.Title, e.Subtitle, e.Folded, e.OnPhones = plot.Title, plot.Subtitle, plot.Folded, plot.OnPhones
	c := &plot.Chart
	c.ID, c.Logo = "chart-"+plot.Name, string(s.r.theme.logo)
	if !plot.Subtitle.IsZero() {
		c.Notes = []string{plot.Subtitle.Marked}
	}
	credit := s.creditOf(plot.Name)
	c.Notes = append(c.Notes, plot.Note.Marked, s.x.Pair(s.r.say("data.credit"), credit).Marked, s.origin().Marked)
	file, err := c.Standalone(s.r.theme.chartStyle)
	if err != nil {
		return "", err
	}
	e.SVG = s.store("charts/", plot.Name, ".svg", []byte(file))
	// No heading's id can start with _. The folder keeps two chapters' drawings apart in the PDF file.
	draw := func(layout string, width int) charts.Picture {
		c.ID = "_" + strings.Replace(s.folder, "/", "_", 1) + e.ID + layout
		picture, _ := c.Draw(width) // Standalone has met any error
		return picture
	}
	wide, narrow := draw("-w", wideChart), draw("-n", narrowChart)
	e.Wide, e.Narrow = template.HTML(wide.SVG), template.HTML(narrow.SVG)
	s.remarkOnChart(plot, wide.Kind, narrow.Kind)
	return s.r.block("chart.html", e), nil
}

// remarkOnChart tells the author of a chart that is not of the kind that was meant, or holds too much to read.
func (p *Report) remarkOnChart(plot *exhibit.Plot, wide, narrow string) {
	c, pos, problems := plot.Chart, p.manuscript.Spec.Pos("figures."+plot.Name), &p.r.Problems
	if wide != c.Kind || narrow != c.Kind {
		where := map[bool]string{true: " on a phone"}[wide == c.Kind]
		problems.Flag(diag.DrawnAsBars.Of(plot.Name), pos,
			`the labels of %s do not fit its %s, so it is drawn as bars%s; shorten them, set counts = false or a limit in its chart if it lacks those, or choose kind = "bars"`,
			plot.Name, c.Kind, where)
	}
	if c.IsEmpty() {
		problems.Flag(diag.EmptyChart.Of(plot.Name), pos,
			"the chart of %s has no value to draw; see why with imprint figures, and merge small members or leave the chart out",
			plot.Name)
	}
	kind, _ := charts.KindNamed(wide)
	if count, what := c.Excess(kind); count > 0 {
		remedies := []string{"merge small members into one", "put another group along the axis with x"}
		if what == "rows" || kind.Positions {
			remedies = append(remedies, "draw fewer with sort and limit")
		}
		if kind.Panels && !c.Panels && len(c.Series) > 1 {
			remedies = append(remedies, "set panels = true")
		}
		problems.Flag(diag.CrowdedChart.Of(plot.Name), pos,
			"the chart of %s has %d %s, which is more than a reader can take in; %s",
			plot.Name, count, what, strings.Join(remedies, ", or "))
	}
}

// origin tells who published a chart that has left its page, and where.
func (p *Report) origin() rich.Text {
	m := p.manuscript
	if m.Draft {
		return p.x.Literal(m.Publisher)
	}
	return rich.Join(p.x.Literal(m.Publisher), rich.Dot, p.x.Isolate(m.BaseURL+m.path(p.x.Lang)))
}
