package page

import (
	"html/template"
	"net/url"
	"strings"

	"github.com/imprint/imprint/internal/exhibit"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/prose"
	"github.com/imprint/imprint/internal/release"
	"github.com/imprint/imprint/internal/rich"
)

// Exhibit is what chart.html and listing.html receive.
type Exhibit struct {
	ID           string
	Title, Note  rich.Text
	Table        exhibit.Table
	CSV, SVG     string        // addresses
	Wide, Narrow template.HTML // a chart's drawings
}

// Highlights is what cards.html receives.
type Highlights struct {
	Cards []exhibit.Card
	Scope rich.Text
}

// Widths of the two drawings of each chart; report.css shows the one that fits.
const (
	wideChart   = 700
	narrowChart = 340
)

// directive shows {{chart}}, {{table}} or {{highlights}}.
func (p *Report) directive(d prose.Directive) (template.HTML, error) {
	switch d.Kind {
	case "chart":
		return p.chart(d.Addresses[0])
	case "table":
		listing, err := p.x.Listing(d.Addresses)
		if err != nil {
			return "", err
		}
		return p.r.block("listing.html", p.exhibit("table-", listing)), nil
	}
	var cards []exhibit.Card
	for _, address := range d.Addresses {
		card, err := p.x.Card(address)
		if err != nil {
			return "", err
		}
		cards = append(cards, card)
	}
	// The scope follows the first cards or, in a report without any, the introduction.
	scope := p.view.Scope
	p.view.Scope = rich.Text{}
	return p.r.block("cards.html", Highlights{cards, scope}), nil
}

func (p *Report) exhibit(prefix string, l *exhibit.Listing) Exhibit {
	return Exhibit{
		ID: p.ids.Claim(prefix + l.Name), Title: l.Table.Caption, Note: l.Note, Table: l.Table,
		CSV: p.store("tables/", l.Name, ".csv", l.CSV),
	}
}

func (p *Report) chart(address metrics.Address) (template.HTML, error) {
	plot, err := p.x.Plot(address)
	if err != nil {
		return "", err
	}
	e := p.exhibit("chart-", &plot.Listing)
	e.Title, plot.Chart.ID = plot.Title, "chart-"+plot.Name
	plot.Chart.Notes = []string{plot.Note.Marked, p.x.Pair(p.r.say("data.credit"), p.x.Literal(p.manuscript.Spec.Credit)).Marked, p.origin().Marked}
	file, err := plot.Chart.Standalone(p.r.theme.files["chart.css"])
	if err != nil {
		return "", err
	}
	e.SVG = p.store("charts/", plot.Name, ".svg", []byte(file))
	draw := func(layout string, width int) template.HTML {
		plot.Chart.ID = "_" + e.ID + layout // no heading's id can start with _
		svg, _ := plot.Chart.Inline(width)  // Standalone has met any error
		return template.HTML(svg)
	}
	e.Wide, e.Narrow = draw("-w", wideChart), draw("-n", narrowChart)
	return p.r.block("chart.html", e), nil
}

// origin tells who published a chart that has left its page, and where.
func (p *Report) origin() rich.Text {
	m := p.manuscript
	if m.Draft {
		return p.x.Literal(m.Publisher)
	}
	return rich.Join(p.x.Literal(m.Publisher), rich.Plain(" · "), p.x.Isolate(m.BaseURL+m.path(p.x.Lang)))
}

// store keeps a file beside the page, and returns its address. A table of many
// figures would have a name that file systems refuse, so that is cut short.
func (p *Report) store(folder, name, extension string, data []byte) string {
	const longest = 120
	if len(name) > longest {
		name = strings.ToValidUTF8(name[:longest-9], "") + "." + release.Sum([]byte(name))[:8]
	}
	p.Files[folder+name+extension] = data
	return folder + url.PathEscape(name) + extension
}
