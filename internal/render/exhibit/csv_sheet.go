package exhibit

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strconv"
	"strings"

	"github.com/imprint/imprint/internal/metrics"
)

var numberColumns = []string{"value", "n", "of", "low", "high"}

// A sheet is a CSV file that is meant to be opened in a spreadsheet.
type sheet struct {
	rows     [][]string
	numbers  int // how many of the numberColumns it has
	version  string
	optional []optionalColumn
}

// An optionalColumn is one that a sheet has only if one of its cells needs it.
type optionalColumn struct {
	name string
	none string // what it holds for a cell that does not
	of   func(metrics.Cell) string
}

func optionalColumns(m *metrics.Metrics) []optionalColumn {
	return []optionalColumn{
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
		s.numbers = len(numberColumns)
	}
	s.rows = [][]string{slices.Concat(guard(head), numberColumns[:s.numbers], []string{"unit", "version"})}
	for _, e := range optionalColumns(m) {
		needs := func(cell metrics.Cell) bool { return e.of(cell) != e.none }
		if slices.ContainsFunc(figures, func(f *metrics.Figure) bool { return slices.ContainsFunc(f.Cells, needs) }) {
			s.extend(e)
		}
	}
	return s
}

func (s *sheet) extend(e optionalColumn) {
	s.optional, s.rows[0] = append(s.optional, e), append(s.rows[0], e.name)
}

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
	for _, e := range s.optional {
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
