package exhibit

import (
	"maps"
	"slices"
	"strconv"

	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/text/numbers"
)

// This file tells the appendix how the rows were chosen, joined and read.

// excluded says how many rows the dataset's where leaves out, if it has one.
func (x Maker) excluded() []rich.Text {
	d := x.Metrics.Dataset
	if d.Excluded == nil {
		return nil
	}
	return []rich.Text{x.Say("appendix.excluded", "Condition", rich.Code("where").Link("#"+numbers.WhereID),
		"Count", x.Number(strconv.Itoa(*d.Excluded)), "Rows", x.Number(strconv.Itoa(d.Rows)))}
}

func (p phraser) readingEntries() (entries []Entry) {
	m := p.Metrics
	if d := m.Dataset; d.Excluded != nil {
		entries = append(entries, Entry{
			ID: numbers.WhereID, Name: "where", Title: p.Say("appendix.where"), Settings: []string{metrics.OneLine(d.Where)}, Words: p.means(d.Where),
			Values: []Term{{p.Say("appendix.kept"), p.Number(strconv.Itoa(d.Rows - *d.Excluded))}, {p.Say("appendix.left_out"), p.Number(strconv.Itoa(*d.Excluded))}},
		})
	}
	for _, file := range slices.Sorted(maps.Keys(m.Joins)) {
		j := m.Joins[file]
		e := Entry{ID: "join-" + j.As, Name: file, Title: p.Say("appendix.join"), Settings: j.Settings().Lines()}
		if j.UnmatchedRows > 0 {
			e.Unknown = p.Say("appendix.unmatched", "Count", p.Number(strconv.Itoa(j.UnmatchedRows)))
		}
		entries = append(entries, e)
	}
	for _, key := range slices.Sorted(maps.Keys(m.Columns)) {
		entries = append(entries, Entry{ID: "column-" + numbers.FactID(key), Name: key, Title: p.Say("appendix.column"), Settings: m.Columns[key].Settings().Lines()})
	}
	return entries
}
