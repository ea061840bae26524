package exhibit

import (
	"maps"
	"slices"

	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/text/prose"
)

// A Quotable is a figure or claim, or the facts, as the preview offers it to an author.
type Quotable struct {
	ID, Name     string // ID is that of its entry in the appendix
	Title, Words rich.Text
	Exhibits     []string // the directives that show it
	Cells        []QuotableCell
	Omitted      int // cells beyond the most that were asked for
}

// A QuotableCell is one reference, and what it shows. One without a value has no Reference.
type QuotableCell struct {
	Label, Value rich.Text
	Reference    string
	Further      []QuotableCell // its other forms, such as its count
}

// Catalogue lists all that the text can refer to, with some of each figure's cells.
func (x Maker) Catalogue(mostCells int) (all []Quotable) {
	m := x.Metrics
	x.Quoted = nil
	for _, e := range x.Appendix().Figures {
		q := Quotable{ID: e.ID, Name: e.Name, Title: e.Title, Words: e.Words}
		if f := e.figure; f == nil {
			verdict := rich.Plain(m.Claims[e.Name].Verdict())
			q.Cells = []QuotableCell{{Value: verdict, Reference: "{{claim " + e.Name + "}}"}}
		} else {
			q.Exhibits, q.Omitted = exhibitsOf(f), max(len(f.Cells)-mostCells, 0)
			for _, cell := range f.Cells[:len(f.Cells)-q.Omitted] {
				q.Cells = append(q.Cells, x.quotableCell(f, cell))
			}
		}
		all = append(all, q)
	}
	return append(all, x.quotableFacts())
}

func exhibitsOf(f *figure) (written []string) {
	kinds := []string{"chart", "table"}
	if len(f.dimensions) == 0 {
		kinds = []string{"highlights"}
	}
	for _, kind := range kinds {
		written = append(written, prose.Directive{Kind: kind, Addresses: []metrics.Address{{f.name}}}.String())
	}
	return written
}

func (x Maker) quotableCell(f *figure, cell metrics.Cell) QuotableCell {
	ref := prose.Ref{Address: cell.Address(f.name)}
	c, ok := x.quotable(ref)
	if !ok {
		c.Value = rich.Plain(cell.String())
	}
	c.Label = x.cellLabel(f, cell)
	for _, ref.Form = range []string{"full", "n", "interval", "p"} {
		if form, ok := x.quotable(ref); ok && form.Value != c.Value {
			c.Further = append(c.Further, form)
		}
	}
	return c
}

// quotable shows a reference as the text would, unless the text cannot have it.
func (x Maker) quotable(ref prose.Ref) (QuotableCell, bool) {
	value, err := x.Reference(x.Metrics, ref)
	if err != nil {
		return QuotableCell{}, false
	}
	return QuotableCell{Value: value.Text, Reference: ref.String()}, true
}

func (x Maker) quotableFacts() Quotable {
	addresses := []metrics.Address{
		{"dataset", "rows"}, {"dataset", "included"}, {"dataset", "excluded"},
		{"report", "version"}, {"report", "date"},
	}
	for _, name := range slices.Sorted(maps.Keys(x.Metrics.Datasets)) {
		addresses = append(addresses, metrics.Address{"dataset", name, "rows"})
	}
	for _, name := range slices.Sorted(maps.Keys(x.Metrics.Facts)) {
		addresses = append(addresses, metrics.Address{"facts", name})
	}
	q := Quotable{ID: "facts"}
	for _, address := range addresses {
		if c, ok := x.quotable(prose.Ref{Address: address}); ok {
			q.Cells = append(q.Cells, c)
		}
	}
	return q
}
