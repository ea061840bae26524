package page

import (
	"cmp"
	"html/template"
	"net/url"
	"strings"

	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/render/exhibit"
	"github.com/imprint/imprint/internal/store/release"
	"github.com/imprint/imprint/internal/text/prose"
)

// Exhibit is what chart.html and listing.html receive.
type Exhibit struct {
	ID           string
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
func (s *partPage) directive(d prose.Directive) (template.HTML, error) {
	switch d.Kind {
	case "chart":
		return s.chart(d.Addresses[0])
	case "table":
		listing, err := s.x.Listing(d.Addresses)
		if err != nil {
			return "", err
		}
		return s.r.block("listing.html", s.exhibit("table-", listing)), nil
	}
	var cards []exhibit.Card
	for _, address := range d.Addresses {
		card, err := s.x.Card(address)
		if err != nil {
			return "", err
		}
		cards = append(cards, card)
	}
	s.headline = cmp.Or(s.headline, &cards[0])
	// The scope follows the first cards or, in a report without any, the introduction.
	scope := s.shared.Scope
	s.shared.Scope = rich.Text{}
	return s.r.block("cards.html", Highlights{cards, scope}), nil
}

func (s *partPage) exhibit(prefix string, l *exhibit.Listing) Exhibit {
	return Exhibit{
		ID: s.ids.Claim(prefix + l.Name), Title: l.Table.Caption, Note: l.Note, Table: l.Table,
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

// store keeps a file beside the page, and returns its address.
func (s *partPage) store(folder, name, extension string, data []byte) string {
	name = shortened(name)
	s.Files[s.Folder+folder+name+extension] = data
	return folder + url.PathEscape(name) + extension
}
