package exhibit

import (
	"maps"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/compute/engine"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/text/numbers"
)

// This file leads from numbers to the rows that they count.

// A Counted is a number whose rows can be browsed. Each way to some rows has the sets that all hold those.
type Counted struct {
	ID      string // where the appendix has the number
	Ways    map[string][]*engine.Runs
	Columns []string // those that decide it

	figure string // empty for the rows that where keeps
	cell   int    // its index in the figure
}

// waysToRows is for Entry.Rows. The receiver may be nil.
func (b *Browsed) waysToRows(name string, f *metrics.Figure) string {
	switch {
	case b == nil || b.Traces[name] == nil:
		return ""
	case f.Rows == metrics.MatchingRows || f.Rows == metrics.ValuedRows && slices.ContainsFunc(f.Cells, lacksRows):
		return "count base"
	}
	return "count"
}

// waysToKept is the same for the entry of a dataset's where.
func (b *Browsed) waysToKept(s *metrics.Source) string {
	switch {
	case b == nil || b.Source.Name != s.Name || s.Dataset.Where == "":
		return ""
	case b.Excluded.Len() == 0: // as in an extract
		return "count"
	}
	return "count rest"
}

// addCounted lists every number that leads to rows.
func (b *Browsed) addCounted(m *metrics.Metrics) {
	add := func(c Counted, ways string) {
		maps.DeleteFunc(c.Ways, func(way string, _ []*engine.Runs) bool { return !strings.Contains(ways, way) })
		if ways != "" {
			b.Counted = append(b.Counted, c)
		}
	}
	add(Counted{
		ID:   numbers.DatasetID(b.Source.Name, "where"),
		Ways: map[string][]*engine.Runs{"count": {engine.RunsOf(rowexpr.Select(b.Kept))}, "rest": {b.Outside}},
	}, b.waysToKept(b.Source))
	for _, name := range m.Order {
		f, trace := m.Figures[name], b.Traces[name]
		if f == nil || trace == nil {
			continue
		}
		ways := b.waysToRows(name, f)
		for i, cell := range f.Cells {
			rows := trace.Cells[metrics.Address(cell.Key).Key()]
			add(Counted{
				ID: numbers.CellID(name, cell.Key), Columns: trace.Columns, figure: name, cell: i,
				Ways: map[string][]*engine.Runs{
					"count": append(slices.Clip(rows.By), rows.N), "base": append(slices.Clip(rows.By), rows.Of),
				},
			}, ways)
		}
	}
}

// CountedCaptions words each of Browsed.Counted.
func (x Maker) CountedCaptions() (captions []rich.Text) {
	var f *figure
	for _, c := range x.Browsed.Counted {
		if c.figure == "" {
			captions = append(captions, x.Say("appendix.where"))
			continue
		}
		if f == nil || f.name != c.figure {
			f, _ = x.figure(c.figure) // addCounted has found it
		}
		cell := f.Cells[c.cell]
		captions = append(captions, x.Pair(rich.JoinWith(rich.Dot, f.title, x.cellLabel(f, cell)), x.full(f, cell)))
	}
	return captions
}

// WeightOfRows says that a browsed row may count more than once, if so.
func (x Maker) WeightOfRows() rich.Text {
	return rich.Plain(x.weightNote(x.Browsed.Source).Marked) // without its link
}
