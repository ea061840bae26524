package exhibit

import (
	"bytes"
	"encoding/csv"
	"maps"
	"slices"
	"strconv"
	"strings"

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
	s.extend(extra{name: "source", of: func(metrics.Cell) string { return x.Address }})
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
		return []*dimension{f.dimensions[1], f.dimensions[0]}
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

// A sheet is a CSV file that is meant to be opened in a spreadsheet.
type sheet struct {
	rows    [][]string
	numbers int // columns
	version string
	extras  []extra
}

// An extra is a column that a sheet has only if one of its cells needs it.
type extra struct {
	name string
	none string // what it holds for a cell that does not
	of   func(metrics.Cell) string
}

func extras(m *metrics.Metrics) []extra {
	return []extra{
		{"partial", "false", func(cell metrics.Cell) string { return strconv.FormatBool(cell.Partial) }},
		{"weighted_by", "", func(cell metrics.Cell) string {
			if survey := m.Dataset.Survey; cell.Weighted && survey != nil {
				return survey.Weight
			}
			return ""
		}},
		{"reason", "", func(cell metrics.Cell) string { return string(cell.Reason) }},
	}
}

func newSheet(m *metrics.Metrics, head []string, intervals bool, figures []*metrics.Figure) *sheet {
	s := &sheet{numbers: 3, version: m.Version.Folder()} // with its v, or 1.10 would become 1.1
	if intervals {
		s.numbers = 5
	}
	s.rows = [][]string{slices.Concat(guard(head), []string{"value", "n", "of", "low", "high"}[:s.numbers], []string{"unit", "version"})}
	for _, e := range extras(m) {
		needs := func(cell metrics.Cell) bool { return e.of(cell) != e.none }
		if slices.ContainsFunc(figures, func(f *metrics.Figure) bool { return slices.ContainsFunc(f.Cells, needs) }) {
			s.extend(e)
		}
	}
	return s
}

func (s *sheet) extend(e extra) { s.extras, s.rows[0] = append(s.extras, e), append(s.rows[0], e.name) }

func (s *sheet) add(texts []string, f *metrics.Figure, cell metrics.Cell) {
	numbers := []string{"", "", "", cell.Low, cell.High}
	if cell.Value != nil {
		numbers[0] = *cell.Value
	}
	for i, count := range []*int64{cell.N, cell.Of} {
		if count != nil {
			numbers[1+i] = strconv.FormatInt(*count, 10)
		}
	}
	unit := f.Definition.Unit
	switch cell.Kind {
	case metrics.Percent:
		unit = "percent"
	case metrics.Points:
		unit = "points"
	}
	after := []string{unit, s.version}
	for _, e := range s.extras {
		after = append(after, e.of(cell))
	}
	s.rows = append(s.rows, slices.Concat(guard(texts), numbers[:s.numbers], guard(after)))
}

// guard keeps a spreadsheet from running a text as a formula.
func guard(texts []string) []string {
	for i, text := range texts {
		if strings.IndexAny(strings.TrimSpace(text), "=+-@＝＋－＠") == 0 {
			texts[i] = "'" + text
		}
	}
	return texts
}

// bytes starts with a BOM, without which Excel does not read UTF-8.
func (s *sheet) bytes() []byte {
	b := bytes.NewBufferString("\ufeff")
	csv.NewWriter(b).WriteAll(s.rows) // a buffer cannot fail
	return b.Bytes()
}
