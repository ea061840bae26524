package exhibit

import (
	"maps"
	"slices"

	"github.com/imprint/imprint/internal/metrics"
)

// csv writes a row for each cell, in the page's order: its address, its members in
// words, its numbers as metrics.json has them, and the address of the page.
func (x Maker) csv(figures []*figure) []byte {
	var dimensions []*dimension // of all the figures, each once
	for _, f := range figures {
		for _, d := range f.ownDimensions() {
			if len(figures) == 1 || !slices.ContainsFunc(dimensions, d.sameGroup) {
				dimensions = append(dimensions, d)
			}
		}
	}
	head := []string{"cell", "title"}
	for _, cell := range x.stubHead(dimensions, true) {
		head = append(head, cell.Text.String())
	}
	var all []*metrics.Figure
	for _, f := range figures {
		all = append(all, f.Figure)
	}
	s := newSheet(x.Metrics, head, slices.ContainsFunc(figures, hasInterval), all)
	s.extend(optionalColumn{name: "source", of: func(metrics.Cell) string { return x.Address }})
	for _, f := range figures {
		own := f.ownDimensions()
		for _, cell := range f.inOrder(figures[0]) {
			texts := []string{cell.Address(f.name).String(), f.title.String()}
			for _, d := range dimensions {
				i := slices.Index(own, d)
				if i < 0 {
					i = slices.IndexFunc(own, d.sameGroup)
				}
				if i < 0 {
					texts = append(texts, make([]string, 1+len(d.attributes()))...)
					continue
				}
				plain := *d
				plain.shapeNames = nil // so that the column can be joined on
				for _, part := range stub([]*dimension{&plain}, cell.Key[i:], true) {
					texts = append(texts, part.Text.String())
				}
			}
			s.add(texts, f.Figure, cell)
		}
	}
	return s.bytes()
}

// ownDimensions lists the dimensions in the order of the cells' own keys.
func (f *figure) ownDimensions() []*dimension {
	if f.transposed {
		return reversed(f.dimensions)
	}
	return f.dimensions
}

// inOrder lists the cells as a table reads whose rows are those of the figure that leads it.
func (f *figure) inOrder(leader *figure) (cells []metrics.Cell) {
	shown := []*figure{f}
	if slices.EqualFunc(f.dimensions, leader.dimensions, (*dimension).sameGroup) {
		shown = []*figure{leader, f}
	}
	for _, keys := range rowKeys(shown, len(f.dimensions)) {
		if cell, ok := f.Cell(keys); ok {
			cells = append(cells, cell)
		}
	}
	return cells
}

func (d *dimension) sameGroup(other *dimension) bool { return d.name == other.name }

// AllCells writes every cell of a report as CSV, in no language.
func AllCells(m *metrics.Metrics) []byte {
	s := newSheet(m, []string{"cell", "measure"}, true, slices.Collect(maps.Values(m.Figures)))
	for _, name := range m.Order {
		for _, cell := range m.Figures[name].Cells {
			s.add([]string{cell.Address(name).String(), m.Figures[name].Measure}, m.Figures[name], cell)
		}
	}
	return s.bytes()
}
