package page

import (
	"cmp"
	"context"
	"errors"
	"html/template"
	"net/url"
	"strings"

	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/render/exhibit"
	"github.com/imprint/imprint/internal/store/release"
	"github.com/imprint/imprint/internal/text/prose"
)

// Exhibit is what chart.html and listing.html receive.
type Exhibit struct {
	ID           string
	Number       rich.Text // such as "Chart 2.1"
	Title, Note  rich.Text
	Subtitle     rich.Text // the figure's title, if Title is its finding
	Table        exhibit.Table
	CSV, SVG     string        // addresses
	Wide, Narrow template.HTML // a chart's drawings
	Folded       bool          // its table opens on request
	OnPhones     bool          // its table is folded only on phones
	FileName     string        // to save its files under, without an extension
}

// Highlights is what cards.html receives.
type Highlights struct {
	Cards []exhibit.Card
	Scope rich.Text
}

// directive shows {{chart}}, {{table}} or {{highlights}}.
func (s *partPage) directive(ctx context.Context, written prose.Directive) (template.HTML, error) {
	if written.Kind == "highlights" {
		return s.highlights(written)
	}
	expanded, err := written.Expand(s.manuscript.Metrics.Order)
	var all strings.Builder
	for _, d := range expanded {
		show, n := s.chart, s.numbered[s.shown]
		if d.Kind == "table" {
			show = s.table
		}
		s.shown++
		if ctx.Err() == nil {
			html, fault := show(d.Addresses, n)
			all.WriteString(string(html))
			err = errors.Join(err, fault)
		}
	}
	return template.HTML(all.String()), err
}

func (s *partPage) table(addresses []metrics.Address, n numbered) (template.HTML, error) {
	listing, err := s.x.Listing(addresses)
	if err != nil {
		return "", err
	}
	return s.r.block("listing.html", s.exhibit(listing, n)), nil
}

func (s *partPage) highlights(d prose.Directive) (template.HTML, error) {
	var cards []exhibit.Card
	for _, address := range d.Addresses {
		card, err := s.x.Card(address)
		if err != nil {
			return "", err
		}
		cards = append(cards, card)
	}
	s.headline = cmp.Or(s.headline, &cards[0])
	// The scope follows the first cards or, on a page without any, the introduction.
	scope := s.view.Scope
	s.view.Scope = rich.Text{}
	return s.r.block("cards.html", Highlights{cards, scope}), nil
}

func (s *partPage) exhibit(l *exhibit.Listing, n numbered) Exhibit {
	return Exhibit{
		ID: n.id, Number: s.r.nameOf(n), Title: l.Table.Caption, Note: l.Note, Table: l.Table,
		CSV: s.store("tables/", l.Name, ".csv", l.CSV), FileName: s.shared.FileName + "-" + shortened(l.Name),
	}
}

// shortened cuts the name of a table of many figures, which file systems would refuse.
func shortened(name string) string {
	const longest = 120
	if len(name) > longest {
		return strings.ToValidUTF8(name[:longest-9], "") + "." + release.Sum([]byte(name))[:8]
	}
	return name
}

// store keeps a file beside the front page, and returns its address.
func (s *partPage) store(folder, name, extension string, data []byte) string {
	name = shortened(name)
	s.Files[folder+name+extension] = data
	return s.upToFront() + folder + url.PathEscape(name) + extension
}
