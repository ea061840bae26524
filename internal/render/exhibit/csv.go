package exhibit

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/imprint/imprint/internal/metrics"
)

// A csvRow is a cell, after the texts that say which cell it is.
type csvRow struct {
	texts []string
	metrics.Cell
	figure *metrics.Figure
}

// csv writes a row for each cell, in the page's order: its address, its members in
// words, its numbers as metrics.json has them, and the address of the page.
func (x Maker) csv(figures []*figure) []byte {
	var dimensions []*dimension // of all the figures, each once
	for _, f := range figures {
		for _, d := range turned(f, f.dimensions) {
			if len(figures) == 1 || !slices.ContainsFunc(dimensions, d.sameGroup) {
				dimensions = append(dimensions, d)
			}
		}
	}
	head := []string{"cell", "title"}
	for _, cell := range x.stubHead(dimensions) {
		head = append(head, cell.Text.String())
	}
	var rows []csvRow
	for _, f := range figures {
		own := turned(f, f.dimensions)
		for _, cell := range f.inOrder(figures[0]) {
			texts := []string{cell.Address(f.name).String(), f.title.String()}
			for _, d := range dimensions {
				i := slices.Index(own, d)
				if i < 0 {
					i = slices.IndexFunc(own, d.sameGroup)
				}
				if i < 0 {
					texts = append(texts, make([]string, 1+len(d.attributes))...)
					continue
				}
				plain := *d
				plain.shapeNames, plain.letters = nil, nil // so that the column can be joined on
				for _, part := range stub([]*dimension{&plain}, cell.Key[i:]) {
					texts = append(texts, part.Text.String())
				}
			}
			rows = append(rows, csvRow{texts, cell, f.Figure})
		}
	}
	return encodeCSV(x.Metrics, head, rows, slices.ContainsFunc(figures, hasInterval), x.Address)
}

// inOrder lists the cells in the order of a table's rows. Leader is that table's first figure.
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
	var rows []csvRow
	for _, name := range m.Order {
		f := m.Figures[name]
		for _, cell := range f.Cells {
			rows = append(rows, csvRow{[]string{cell.Address(name).String(), f.Measure}, cell, f})
		}
	}
	return encodeCSV(m, []string{"cell", "measure"}, rows, true, "")
}

// encodeCSV writes a file for a spreadsheet. Head names the rows' texts. Source, unless it is empty, is a last column.
func encodeCSV(m *metrics.Metrics, head []string, rows []csvRow, intervals bool, source string) []byte {
	records := [][]string{guard(head...)}
	for _, r := range rows {
		records = append(records, guard(r.texts...))
	}
	add := func(name string, field func(csvRow) string) {
		records[0] = append(records[0], name)
		for i, r := range rows {
			records[i+1] = append(records[i+1], field(r))
		}
	}
	add("value", func(r csvRow) string { return orEmpty(r.Value) })
	add("n", func(r csvRow) string { return orEmpty(r.N) })
	add("of", func(r csvRow) string { return orEmpty(r.Of) })
	if intervals {
		add("low", func(r csvRow) string { return r.Low })
		add("high", func(r csvRow) string { return r.High })
	}
	units := map[metrics.Kind]string{metrics.Percent: "percent", metrics.Points: "points"}
	add("unit", func(r csvRow) string { return guard(cmp.Or(units[r.Kind], r.figure.Definition.Unit))[0] })
	add("version", func(csvRow) string { return m.Version.Folder() }) // with its v, or 1.10 would become 1.1
	if slices.ContainsFunc(rows, func(r csvRow) bool { return r.Partial }) {
		add("partial", func(r csvRow) string { return strconv.FormatBool(r.Partial) })
	}
	if slices.ContainsFunc(rows, func(r csvRow) bool { return r.Weighted }) {
		add("weighted_by", func(r csvRow) string {
			if survey := m.SurveyOf(r.figure); r.Weighted && survey != nil {
				return guard(survey.Weight)[0]
			}
			return ""
		})
	}
	if slices.ContainsFunc(rows, func(r csvRow) bool { return r.Rows == metrics.Events }) {
		add("per", func(r csvRow) string { return r.figure.Definition.Per })
	}
	if slices.ContainsFunc(rows, func(r csvRow) bool { return r.Standardized }) {
		add("standardized_by", func(r csvRow) string { return r.figure.Definition.Standardize })
	}
	if source != "" && slices.ContainsFunc(rows, func(r csvRow) bool { return r.figure.IsModel() }) {
		add("measure", func(r csvRow) string { return r.figure.Measure })
	}
	if slices.ContainsFunc(rows, func(r csvRow) bool { return r.P != "" }) {
		add("p", func(r csvRow) string { return r.P })
	}
	if slices.ContainsFunc(rows, func(r csvRow) bool { return r.Degrees != nil }) {
		add("df", func(r csvRow) string { return strings.Join(r.Degrees, "|") })
	}
	if slices.ContainsFunc(rows, func(r csvRow) bool { return r.Above != nil }) {
		add("above", func(r csvRow) string { return guard(strings.Join(r.Above, "|"))[0] })
	}
	if slices.ContainsFunc(rows, func(r csvRow) bool { return r.Reason != "" }) {
		add("reason", func(r csvRow) string { return string(r.Reason) })
	}
	if source != "" {
		add("source", func(csvRow) string { return source })
	}
	b := bytes.NewBufferString("\ufeff") // without a BOM, Excel does not read UTF-8
	csv.NewWriter(b).WriteAll(records)   // a buffer cannot fail
	return b.Bytes()
}

func orEmpty[T any](value *T) string {
	if value == nil {
		return ""
	}
	return fmt.Sprint(*value)
}

// guard keeps a spreadsheet from running texts as formulas.
func guard(texts ...string) []string {
	for i, text := range texts {
		if strings.IndexAny(strings.TrimSpace(text), "=+-@＝＋－＠") == 0 {
			texts[i] = "'" + text
		}
	}
	return texts
}
